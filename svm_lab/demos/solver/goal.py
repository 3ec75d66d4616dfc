"""The optimum in grey, behind a solver that is still on its way there."""

from svm_lab.demos.descriptions import on_marks
from svm_lab.pictures.picture import Mark, Picture
from svm_lab.scene import plot, sources
from svm_lab.scene.fitting import Fit, Fitted
from svm_lab.scene.layers import Plot
from svm_lab.scene.scene import Scene
from svm_lab.text.language import tr
from svm_lab.text.messages import Message, plural


def goal(scene: Scene, optimum: Fitted, legend: str = "") -> Mark:
    return Plot(scene, optimum, plot.CELLS).f.line(0, "ghost", legend or tr("the optimum"))


def short_of_goal(fit: Fit, optimum: Fitted) -> Message | None:
    """Say how far the boundary is from the grey one, by the points that lie between them."""
    if not isinstance(fit, Fitted):
        return None
    sentence = plural(
        "smo.goal",
        "Grey is the optimum, which puts {count} point on the other side.",
        "Grey is the optimum, which puts {count} points on the other side.",
        count=int((fit.wrong != optimum.wrong).sum()),
    )
    return on_marks("ghost", sentence)


def goal_alone(scene: Scene, fit: Fit) -> Picture:
    """Draw only the optimum, for a drag in a step whose way there is too slow to follow."""
    if not isinstance(fit, Fitted):
        return plot.picture(scene, fit)
    points = sources.with_layers(scene, *scene.view.neutral_layers)
    return plot.picture(points, fit, under=[goal(scene, fit)], about=tr("Grey is the optimum."))
