"""Ready demonstrations. Their names are public, and a test checks each one's sentence."""

from dataclasses import dataclass

from svm_core.generators import Generator
from svm_lab.scenes import sources
from svm_lab.scenes.comparison import Axis, Comparison
from svm_lab.scenes.document import State
from svm_lab.scenes.scene import Data, LayerName, Learner, Scene, View

NOTES = "Figures of the notes"
BELIEFS = "Beliefs to refute"
GROUPS = {
    NOTES: "Reconstructions, with our own coordinates, of the figures in Hal Daumé III's "
    "*Support Vector Machines for Natural Language Processing* (2004).",
    BELIEFS: "What students often think, each with a scene that shows otherwise.",
}


@dataclass(frozen=True)
class Preset:
    group: str
    title: str
    notice: str
    state: State


Places = list[tuple[float, float]]


def _placed(negative: Places, positive: Places) -> Data:
    return Data(sources.labelled(negative + positive, [-1] * len(negative) + [1] * len(positive)))


def _scene(data: Data, learner: Learner, *extra: LayerName) -> Scene:
    return sources.with_data(Scene(data, learner, View(layers=View().layers + extra)), data)


def _in_first_quadrant(data: Data, learner: Learner, *extra: LayerName, width: float = 8) -> Scene:
    range = (-width / 8, 7 * width / 8, -width / 8, 5 * width / 8)
    return Scene(data, learner, View(range, View().layers + extra))


def _three_kernels(data: Data, C: float = 10) -> Comparison:
    kernels = Axis("kernel", ("linear", "polynomial", "rbf"))
    return Comparison(_scene(data, Learner(C=C, gamma=1, degree=2)), kernels, rows=None)


HARD_LINE = Learner("linear", C=100, hard=True)
LOW: Places = [(-2.6, -0.4), (-2, -1.8), (-1.8, 0.6), (-1, -0.8), (-0.4, -2.2), (0.2, -1.4)]
HIGH: Places = [(-0.2, 1.8), (0.6, 0.6), (1.2, 2.2), (1.8, 1), (2.2, -0.6), (2.8, 1.6)]
SEPARABLE = _placed(LOW, HIGH)
ONE_STRAY = _placed(
    [(-3, -0.2), (-2.2, -1.4), (-2.2, 0.7), (-0.75, -0.25), (0.6, -2.1), (-0.6, -2.2), (0.5, 0.1)],
    [(-1, 2), (0.6, 2.4), (1.6, 1.4), (2, -1), (3, 0.2), (3, 2)],
)
BY_HAND = _placed([(0, 0)], [(2, 0), (0, 1), (3, 2)])  # w = (1, 2), b = −1
TIGHT_XOR = sources.generated(Generator("four-blobs", 80, variance=0.2, separation=2, seed=3))
LOOSE_XOR = sources.generated(Generator("four-blobs", 100, variance=1, separation=2, seed=12))
OVERLAPPING = sources.generated(Generator("blobs", 60, variance=0.6, separation=2.4, seed=4))

PRESETS = {
    "figure-1-separable": Preset(
        NOTES,
        "Figure 1, left: separable",
        "Many lines split these points. The SVM takes the one with the widest margin.",
        _scene(SEPARABLE, HARD_LINE),
    ),
    "figure-1-inseparable": Preset(
        NOTES,
        "Figure 1, right: not separable",
        "No line splits these: the convex hulls overlap, and the diamond lies in both.",
        _scene(_placed([*LOW, (1.4, 1.4)], [*HIGH, (-1.4, -0.2)]), HARD_LINE),
    ),
    "figure-2-margin": Preset(
        NOTES,
        "Figure 2: the width",
        "The margins lie 4 and 2.4 from the origin. The difference, 1.6, is 2/‖w‖.",
        _in_first_quadrant(
            _placed(
                [(-0.6, 3.45), (3.2, 0.6), (3.4, -0.5)],
                [(3.4, 2.45), (4, 3.8), (5.6, 2.6), (6.2, 4)],
            ),
            HARD_LINE,
            "geometry",
        ),
    ),
    "figure-3-slack": Preset(
        NOTES,
        "Figure 3: slack",
        "One point lies on the wrong side. It alone pays, with a slack ξ above 1.",
        _scene(ONE_STRAY, Learner("linear", C=1), "slack"),
    ),
    "two-points": Preset(
        NOTES,
        "Two points, three kernels",
        "All three draw the same straight boundary, although two of them could bend it.",
        _three_kernels(_placed([(-1, -0.5)], [(1, 0.5)])),
    ),
    "four-points": Preset(
        NOTES,
        "Four points, three kernels",
        "The boundaries agree, but the RBF's margins close into loops around the points.",
        _three_kernels(_placed([(-1, -0.5), (-1.2, 0.6)], [(1, -0.5), (1.2, 0.6)])),
    ),
    "no-line-fits": Preset(
        NOTES,
        "No line fits, three kernels",
        "The line makes errors. The quadratic and RBF kernels make none, in very different ways.",
        _three_kernels(
            _placed([(-2, -1), (-1.6, 1), (1.8, 1.2)], [(-0.2, -0.8), (0.2, 0.8), (1.6, -1.2)])
        ),
    ),
    "gaussians-kernels": Preset(
        NOTES,
        "Variance 0.2, three kernels",
        "The line gets over a fifth of the points wrong; the other two kernels, under 5%.",
        _three_kernels(TIGHT_XOR, C=1),
    ),
    "gaussians-gamma": Preset(
        NOTES,
        "Variance 0.2, RBF along γ",
        "As γ grows, the margins draw tighter around the four clusters.",
        Comparison(_scene(TIGHT_XOR, Learner(C=10)), Axis("gamma", (0.5, 1, 2)), rows=None),
    ),
    "gaussians-c": Preset(
        NOTES,
        "Variance 1, quadratic along C",
        "The shape hardly changes, but f gets steeper. "
        "C must be positive, so 0.25 stands in for the notes' C = 0.",
        Comparison(
            _scene(LOOSE_XOR, Learner("polynomial", gamma=0.1)),
            Axis("C", (0.25, 1, 4, 16)),
            rows=None,
        ),
    ),
    "gaussians-grid": Preset(
        NOTES,
        "Variance 1, RBF over C and γ",
        "From top left to bottom right the training errors fall away, but the true error rises.",
        Comparison(
            _scene(LOOSE_XOR, Learner()), Axis("C", (0.25, 1, 4, 16)), Axis("gamma", (0.5, 2, 8))
        ),
    ),
    "three-roles": Preset(
        BELIEFS,
        "“Support vectors lie on the margin”",
        "Only the free ones do. Those with α = C lie inside it, or even on the wrong side.",
        _scene(OVERLAPPING, Learner("linear", C=1), "slack"),
    ),
    "larger-c": Preset(
        BELIEFS,
        "“A larger C gives more support vectors”",
        "Here it gives fewer at every step, because the margin narrows and holds fewer points.",
        Comparison(_scene(OVERLAPPING, Learner("linear")), Axis("C", (0.01, 0.1, 10)), rows=None),
    ),
    "c-does-nothing": Preset(
        BELIEFS,
        "“C does nothing, so it is broken”",
        "C is the price of slack, and here there is none. "
        "Raising C changes nothing; lowering it to 0.1 moves the line.",
        _scene(SEPARABLE, Learner("linear", C=10), "slack"),
    ),
    "gamma-is-no-width": Preset(
        BELIEFS,
        "“γ is a width”",
        "The width is σ = 1/√(2γ), the ring's radius. Raise γ from 0.5 to 2 and the ring halves.",
        _scene(
            _placed([(-2.4, -1), (-2, 1.4), (2.6, -1.2)], [(0.4, 0)]),
            Learner(C=10, gamma=0.5),
            "reach",
        ),
    ),
    "two-margins": Preset(
        BELIEFS,
        "“Functional and geometric margin are one”",
        "Both points have y·f = 1, yet they are 2 from the boundary. "
        "Drag one: only the distance changes.",
        _scene(_placed([(-1.6, -1.2)], [(1.6, 1.2)]), HARD_LINE, "geometry"),
    ),
    "wrong-scale": Preset(
        BELIEFS,
        "“My w differs, so my line is wrong”",
        "w = (2, 4), b = −2 draws this very line. "
        "Only w = (1, 2), b = −1 gives the nearest points y·f = 1.",
        _in_first_quadrant(BY_HAND, HARD_LINE, width=4),
    ),
    "overfitting": Preset(
        BELIEFS,
        "“SVMs do not overfit”",
        "With γ = 20 the training error is 0, and the true error is over twice the best possible.",
        _scene(OVERLAPPING, Learner(C=100, gamma=20), "bayes"),
    ),
}
