"""What machines ask of their parameters."""

import math
from numbers import Real

from svm_core.errors import InvalidInput


def finite_C(C: float) -> float:
    if not isinstance(C, Real) or not 0 < C < math.inf:
        raise InvalidInput(f"C must be a positive, finite number, not {C!r}.")
    return float(C)


def positive_C(C: float) -> float:
    if not isinstance(C, Real) or not C > 0:
        raise InvalidInput(f"C must be a positive number (inf for a hard margin), not {C!r}.")
    return float(C)


def share_nu(nu: float) -> float:
    if not isinstance(nu, Real) or not 0 < nu <= 1:
        raise InvalidInput(f"nu must be above 0 and at most 1, not {nu!r}.")
    return float(nu)


def tube_epsilon(epsilon: float) -> float:
    if not isinstance(epsilon, Real) or not 0 <= epsilon < math.inf:
        raise InvalidInput(f"epsilon must be a number, 0 or more, not {epsilon!r}.")
    return float(epsilon)


def one_of(name: str, value: object, *choices: str) -> None:
    if not (isinstance(value, str) and value in choices):
        listed = " or ".join(f'"{choice}"' for choice in choices)
        raise InvalidInput(f"{name}={value!r} is not implemented: {name} must be {listed}.")
