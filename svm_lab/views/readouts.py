"""The numbers beside the picture, and the sentence that says what they mean."""

from dataclasses import dataclass
from functools import lru_cache

from svm_core import Linear
from svm_core.generators import Generator
from svm_lab.scenes.fitting import Fit, Fitted, Unfitted
from svm_lab.scenes.scene import Scene
from svm_lab.views import bounds, captions
from svm_lab.views.wording import counted, number, percent, settled, vector


@dataclass(frozen=True)
class Readout:
    label: str
    value: str = "—"
    detail: str = ""
    opens: str = ""  # the explanation that a click asks for


@dataclass(frozen=True)
class Note:
    text: str
    warning: bool = False


_bayes_error = lru_cache(maxsize=32)(Generator.bayes_error)


def numbers(scene: Scene, fit: Fit, truth: float | None) -> list[Readout]:
    labels = ("Training error", "True error", "Margin width", "Support vectors")
    if not isinstance(fit, Fitted):
        return [Readout(label) for label in labels]
    errors, n = int(fit.wrong.sum()), len(fit.X)
    support, at_C = len(fit.svc.support_), int(fit.svc.at_bound_.sum())
    values = (
        (percent(errors / n), f"{errors:,} of {n:,}"),
        _truth(scene, truth),
        _width(fit),
        (f"{support:,}", f"{support - at_C:,} free, {at_C:,} at C"),
    )
    return [Readout(label, *value) for label, value in zip(labels, values, strict=True)]


def vc_bounds(fit: Fit) -> list[Readout]:
    if not isinstance(fit, Fitted):
        return [Readout(kind.title, opens=name) for name, kind in bounds.BOUNDS.items()]
    return [
        Readout(kind.title, *bounds.headline(kind.compute(fit)), opens=name)
        for name, kind in bounds.BOUNDS.items()
    ]


def _truth(scene: Scene, truth: float | None) -> tuple[str, str]:
    if truth is None or not scene.data.generator:
        return "—", "needs a generator"
    return percent(truth), f"best possible {percent(_bayes_error(scene.data.generator.density))}"


def _width(fit: Fitted) -> tuple[str, str]:
    if fit.svc.width_ is None:
        return "—", bounds.NO_FEATURE_SPACE if fit.svc.w_norm_ is None else "undefined: w = 0"
    in_plane = isinstance(fit.svc.kernel, Linear)
    return number(fit.svc.width_), "2/‖w‖" if in_plane else "in feature space"


def footnote(scene: Scene, fit: Fit) -> str:
    """Facts in small print: the line's equation, and where the points come from."""
    facts = []
    if isinstance(fit, Fitted) and isinstance(fit.svc.kernel, Linear):
        facts.append(f"w = {vector(fit.svc.coef_)}, b = {settled(fit.svc.intercept_)}.")
    facts.append(captions.source(scene.data) + captions.whose_truth(scene.data))
    return " ".join(facts).strip()


def note(scene: Scene, fit: Fit, truth: float | None) -> Note:
    """The one thing most worth saying about this state."""
    if isinstance(fit, Fitted):
        return warning(fit) or Note(_remark(scene, fit, truth))
    return obstacle(scene, fit, "Switch the hard margin off, or try another kernel.")


def obstacle(scene: Scene, fit: Unfitted, advice: str) -> Note:
    """Why there is no machine. `advice` is for when a hard margin is to blame."""
    if fit.reason == "empty":
        return Note("Click or tap the plane to place a point.")
    if fit.reason == "not two classes":
        return Note("This page needs two classes. Press Clear, or choose other data.", warning=True)
    if fit.reason == "one class":
        missing = captions.class_names(scene)[1 - fit.classes[0]]
        return Note(f"A boundary needs both classes. Choose {missing} above, and add a point.")
    if fit.reason == "no optimum":
        why = "This kernel matrix has a negative eigenvalue, and a hard margin has no optimum."
    elif isinstance(fit.kernel, Linear):
        why = "Not separable: the convex hulls of the classes meet. The diamond lies in both."
    else:
        why = (
            "Not separable: in feature space the class hulls meet, or are too close to tell apart."
        )
    return Note(f"{why} {advice}", warning=True)


def warning(fit: Fitted) -> Note | None:
    svc = fit.svc
    if not fit.trusted:
        text = (
            f"Not converged (gap {number(svc.duality_gap_, 1)}): numbers this large drown in "
            "rounding. Lower C, γ or the degree, or scale the points down."
        )
    elif svc.w_norm_ is None:
        text = (
            "This kernel matrix has a negative eigenvalue, so no feature space exists: "
            "no width, no bound, and the solution may be a poor, local one."
        )
    elif svc.w_norm_ == 0:
        text = "w = 0: no boundary of this kernel is worth its cost, so f is the constant b."
    else:
        return None
    return Note(text, warning=True)


def _remark(scene: Scene, fit: Fitted, truth: float | None) -> str:
    svc, n, training = fit.svc, len(fit.X), fit.wrong.mean()
    generator = scene.data.generator
    if (
        truth
        and generator
        and truth > max(training, _bayes_error(generator.density)) + 0.08
        and training < 0.1
    ):
        return (
            f"Overfitting: {percent(training)} wrong on these points, but {percent(truth)} on "
            "new ones from the generator."
        )
    if not svc.converged_:
        return (
            f"Rounding limits this fit: it is certified to a gap of {number(svc.duality_gap_, 1)}."
        )
    if scene.learner.hard:
        return "Hard margin: no point may enter it, and every support vector lies on its edge."
    if not svc.at_bound_.any():
        return (
            "No α is at C and no point has slack, so a larger C changes nothing. "
            f"The boundary starts to move below C = {number(svc.alpha_.max())}."
        )
    if len(svc.support_) > 0.9 * n and svc.at_bound_.mean() > 0.8:
        return "Nearly every α is at C: the margin has swallowed the data. Try a larger C or γ."
    if "free" not in fit.roles:
        return "No support vector is free, so b is not pinned down: it is the middle of its range."
    if len(svc.support_) == n:
        return "Every point is a support vector: each one has a say in the boundary."
    inactive = counted(n - len(svc.support_), "point")
    return f"Only the support vectors matter. Delete the other {inactive} and nothing moves."
