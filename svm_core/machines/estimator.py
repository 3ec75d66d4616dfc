"""scikit-learn's protocol for parameters and tags, so that its searches and pipelines can use a
machine. Nothing here needs scikit-learn until scikit-learn itself calls.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any, ClassVar, Self

from svm_core.errors import InvalidInput
from svm_core.kernels.given import Precomputed


class Estimator:
    """A dataclass whose fields are its parameters. What `fit` learns has a name that ends in _."""

    _estimator_type: ClassVar[str | None] = None
    kernel: Any

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also the kernel's, such as `kernel__gamma`."""
        return _parameters(self, deep)

    def set_params(self, **changes: Any) -> Self:
        """A kernel is immutable, so a change within it makes a new one."""
        vars(self).update(_changed(self, changes))
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        kind = self._estimator_type
        return Tags(
            estimator_type=kind,
            target_tags=TargetTags(required=kind != "outlier_detector"),
            classifier_tags=ClassifierTags() if kind == "classifier" else None,
            regressor_tags=RegressorTags() if kind == "regressor" else None,
            # Of a pairwise X, cross-validation takes the training columns as well as the rows.
            input_tags=InputTags(sparse=True, pairwise=isinstance(self.kernel, Precomputed)),
        )


def _parameters(owner: Any, deep: bool) -> dict[str, Any]:
    own = {each.name: getattr(owner, each.name) for each in fields(owner) if each.init}
    for name, part in list(own.items()) if deep else ():
        if is_dataclass(part) and not isinstance(part, type):
            own |= {f"{name}__{key}": value for key, value in _parameters(part, deep).items()}
    return own


def _changed(owner: Any, changes: dict[str, Any]) -> dict[str, Any]:
    """The new values of its own fields."""
    known = _parameters(owner, deep=False) if is_dataclass(owner) else {}
    own, within = dict[str, Any](), dict[str, dict[str, Any]]()
    for path, value in changes.items():
        name, nested, rest = path.partition("__")
        if name not in known:
            every = ", ".join(_parameters(owner, deep=True) if known else ["none"])
            raise InvalidInput(f"{owner!r} has no parameter {name!r}. It has: {every}.")
        if nested:
            within.setdefault(name, {})[rest] = value
        else:
            own[name] = value
    for name, inner in within.items():
        part = own.get(name, known[name])
        own[name] = replace(part, **_changed(part, inner))
    return own
