"""Texts as bags of words."""

import re
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from scipy import sparse

from svm_core import RBF, SVC, InformationDiffusion, InvalidInput, Kernel, Linear
from svm_core.arrays import Rows, Vector
from svm_core.machines import schemes
from svm_lab.language.corpora import Corpus
from svm_lab.language.verdicts import Report, Verdict, accuracy, verdict
from svm_lab.scenes import rivals

Weighting: TypeAlias = Literal["tf", "tf-idf", "normalised tf"]
WORD = r"\w+"
KERNELS: dict[str, Kernel] = {
    "Linear": Linear(),
    "RBF": RBF(0.5),
    "Diffusion": InformationDiffusion(1.0),
}


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(WORD, text.lower()))


def vectoriser(weighting: Weighting, texts: list[str]) -> Any:
    """The vocabulary and the idf come from these texts alone."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow to load

    if not any(map(words, texts)):
        raise InvalidInput("The texts have no words.")
    norm = None if weighting == "tf" else "l2"
    return TfidfVectorizer(analyzer=words, use_idf=weighting == "tf-idf", norm=norm).fit(texts)


def _fold_rows(corpus: Corpus, weighting: Weighting, train: Any) -> Rows:
    return vectoriser(weighting, [corpus.texts[k] for k in train]).transform(corpus.texts)


def cross_validate(
    corpus: Corpus, weighting: Weighting, kernel: Kernel, C: float, report: Report
) -> Vector:
    scores: list[float] = []
    for train, test in (folds := corpus.folds()):
        X = _fold_rows(corpus, weighting, train)
        scores.append(accuracy(kernel(X, X), kernel.is_mercer, C, corpus, train, test))
        report(len(scores) / len(folds))
    return np.array(scores)


def rivals_on(corpus: Corpus, weighting: Weighting, report: Report) -> dict[str, Vector]:
    """On the same folds and the same features as the SVM."""
    scores: dict[str, list[float]] = {rival.title: [] for rival in rivals.RIVALS.values()}
    for train, test in (folds := corpus.folds()):
        X = _fold_rows(corpus, weighting, train)
        for name, rival in rivals.RIVALS.items():
            model = rivals.fitted(name, X[train], corpus.labels[train])
            scores[rival.title].append(
                float(np.mean(rivals.predictions(model, X[test]) == corpus.labels[test]))
            )
            report(sum(map(len, scores.values())) / (len(folds) * len(scores)))
    return {title: np.array(each) for title, each in scores.items()}


@dataclass(frozen=True, eq=False)
class TextRun:
    vectoriser: Any
    X: Rows
    svc: SVC
    folds: Vector

    @classmethod
    def train(
        cls, corpus: Corpus, weighting: Weighting, kernel: Kernel, C: float, report: Report
    ) -> "TextRun":
        folds, fitted = (
            cross_validate(corpus, weighting, kernel, C, report),
            vectoriser(weighting, corpus.texts),
        )
        X = sparse.csr_array(fitted.transform(corpus.texts))
        return cls(fitted, X, SVC(kernel, C).fit(X, corpus.labels), folds)

    def explain(self, text: str) -> tuple[Verdict, dict[str, float]]:
        """Also each known word's pull towards the winner. For the linear kernel that is its term
        in w·x; for the others, how far f falls without it.
        """
        kernel, x = self.svc.kernel, sparse.csr_array(self.vectoriser.transform([text]))
        told = verdict(self.svc, kernel(x, self.X[self.svc.support_])[0])
        known, support = (
            self.vectoriser.get_feature_names_out()[x.indices].tolist(),
            self.X[told.support],
        )
        if isinstance(kernel, Linear) or not known:
            pulls = x.data * (told.weights @ support)[x.indices]
        else:
            without = [" ".join(w for w in words(text) if w != word) for word in known]
            pulls = (
                told.terms.sum()
                - kernel(self.vectoriser.transform(without), support) @ told.weights
            )
        return told, dict(zip(known, pulls.tolist(), strict=True))

    def strongest(self, label: str) -> dict[str, float]:
        """How far each word, as a document by itself, moves the class's machines on average."""
        svc, terms = self.svc, self.vectoriser.get_feature_names_out().tolist()
        own, pairs = svc.classes_.tolist().index(label), schemes.duels("ava", len(svc.classes_))
        towards = np.array([(positive == own) - (negative == own) for negative, positive in pairs])
        weights = svc.machine_weights_ @ towards / np.abs(towards).sum()
        alone = sparse.eye_array(len(terms), format="csr")
        pulls = svc.kernel.expand(self.X[svc.support_], weights, alone)
        return {terms[k]: float(pulls[k]) for k in np.argsort(-pulls)[:12]}
