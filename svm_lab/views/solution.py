"""The solution in detail: every point's part in it, and the certificate."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svm_lab.scenes.fitting import Fit, Fitted
from svm_lab.scenes.scene import Scene
from svm_lab.views import captions
from svm_lab.views.wording import number, settled

ROLES = {
    "inactive": "not a support vector",
    "free": "free support vector",
    "bound": "support vector at C",
}


def point_table(fit: Fitted) -> pd.DataFrame:
    columns = {
        "x₁": fit.X[:, 0],
        "x₂": fit.X[:, 1],
        "y": fit.signs,
        "α": fit.svc.alpha_,
        "y·f": fit.svc.margins_.round(9),
        "ξ": fit.slack,
        "role": [{"bound": "at C"}.get(role, role) for role in fit.roles],
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(fit.X) + 1, name="point"))


def certificate(fit: Fitted) -> dict[str, str]:
    svc, proof = fit.svc, fit.svc.certificate_
    rows = {}
    if svc.w_norm_ is not None:
        rows["½‖w‖²"] = number(svc.w_norm_**2 / 2, 6)
        rows["C Σξ"] = number(svc.C * fit.slack.sum() if fit.slack.any() else 0, 6)
    return rows | {
        "Primal objective": number(proof.primal, 10),
        "Dual objective": number(proof.dual, 10),
        "Relative duality gap": number(proof.gap, 2),
        "Largest KKT violation": number(proof.kkt_violation, 2),
        "b": number(round(svc.intercept_, 9), 6),
        "SMO steps": f"{svc.n_iter_:,}",
    }


def verdict(fit: Fitted) -> str:
    if not fit.svc.converged_:
        return "Not certified: rounding keeps the gap above 10⁻⁸, or makes it unreliable."
    if fit.svc.w_norm_ is None:
        return (
            "The KKT conditions hold. This kernel is indefinite, so the optimum may be a local one."
        )
    return "Converged. The optimum lies between the dual and the primal objective, and they agree."


def about_point(scene: Scene, fit: Fit, index: int) -> str:
    x, y, k = scene.data.points[index]
    lines = [
        f"Point {index + 1}, {captions.class_names(scene)[k]}, at ({number(x, 8)}, {number(y, 8)})"
    ]
    if isinstance(fit, Fitted):
        alpha, margin, slack = fit.svc.alpha_[index], fit.svc.margins_[index], fit.slack[index]
        lines.append(f"α = {number(alpha)}, y·f = {settled(margin)}, ξ = {settled(slack)}")
        lines.append(ROLES[fit.roles[index]] + (", misclassified" if fit.wrong[index] else ""))
    return "\n".join(lines)


def about_place(fit: Fit, x: float, y: float) -> str:
    place = f"({number(x, 8)}, {number(y, 8)})"
    if not isinstance(fit, Fitted):
        return place
    return f"f = {settled(fit.grid(np.array([x]), np.array([y])).item())} at {place}"


@dataclass(frozen=True)
class Hover:
    """What a plane says about what is under the pointer."""

    scene: Scene
    fit: Fit
    in_own_words: Callable[[float, float], str] | None = None

    def text(self, x: float, y: float, point: int | None) -> str:
        if point is not None and 0 <= point < len(self.scene.data.points):
            return about_point(self.scene, self.fit, point)
        return self.in_own_words(x, y) if self.in_own_words else about_place(self.fit, x, y)
