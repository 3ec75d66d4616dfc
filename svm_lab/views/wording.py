"""Numbers and settings in words."""

import math

from svm_lab.scenes.scene import KERNELS, Learner

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """`digits` significant figures with a real minus sign; whole numbers are never rounded."""
    if math.isinf(value):
        return "∞"
    if value and not 1e-3 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{str(int(exponent)).translate(_RAISED)}".removeprefix("1×")
    elif abs(value) >= 10**digits - 0.5:
        text = f"{value:.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def settled(value: float) -> str:
    """A value on the scale of f, where anything below 10⁻⁹ is only rounding."""
    return number(round(value, 9))


def percent(share: float) -> str:
    return f"{100 * share:.1f}%".replace(".0%", "%")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def symbol(name: str) -> str:
    return "γ" if name == "gamma" else name


def setting(name: str, value: float) -> str:
    if name == "C" and math.isinf(value):
        return "hard margin"
    return f"{symbol(name)} = {number(value, 6)}"


def settings(learner: Learner, without: tuple[str, ...] = ()) -> str:
    """Such as "RBF kernel, γ = 0.5, C = 1"."""
    values = learner.kernel_parameters() | {"C": learner.effective_C}
    words = [setting(name, value) for name, value in values.items() if name not in without]
    return ", ".join([f"{KERNELS[learner.kernel].title} kernel", *words])
