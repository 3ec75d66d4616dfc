"""Beyond two classes: more classes, weights, probabilities, regression and ranking."""

from svm_lab.scenes.lessons import BeyondLesson
from svm_lab.ui import lesson

CLASSES = """
An SVM splits two classes. For $k$ of them, **all vs all** trains a machine for each of the
$k(k-1)/2$ pairs, and lets them vote. **One vs all** trains $k$, and takes the largest $f$.

Place up to six classes. Step through the machines to see each alone.
"""
WEIGHTS = """
When a class is rare, the cheapest machine may simply give it up.

A **class weight** multiplies $C$ for that class's points, so their slack costs more. The boundary
then trades one kind of error for the other.
"""
PLATT = r"""
$f$ is a score, not a probability. **Platt's method** fits a sigmoid to it:

$$
p(+1 \mid x) = \frac{1}{1 + e^{A f(x) + B}}
$$

It uses held-out values of $f$, since the training points crowd at $\pm 1$. If $p$ is reliable,
about 70% of the points given 0.7 are positive.
"""
REGRESSION = r"""
Turn the margin inside out: now the points should lie **within** a tube of $\pm\varepsilon$
around $f$, and $f$ should be as flat as that allows.

A point outside pays $C$ for each unit of distance. Only points on the tube's edge, or beyond it,
are support vectors.
"""
RANKING = r"""
To rank, ask that a better item score at least 1 above a worse one:

$$
w \cdot (x_\text{better} - x_\text{worse}) \ge 1 - \xi
$$

That is an ordinary SVM on the differences of pairs.
"""

lesson.show(
    BeyondLesson,
    "Beyond two classes",
    {
        "classes": CLASSES,
        "weights": WEIGHTS,
        "platt": PLATT,
        "regression": REGRESSION,
        "ranking": RANKING,
    },
)
