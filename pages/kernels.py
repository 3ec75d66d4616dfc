"""Kernels: feature spaces, the trick that avoids them, and Mercer's condition."""

from svm_lab.scenes.lessons import KernelsLesson
from svm_lab.ui import lesson

LINE = r"""
On a line, a linear machine is a single threshold, which fails if one class lies on both
sides of the other.

Give each point a second feature, $\Phi(x) = (x, x^2)$, and use a straight line. Back on the
original line it can make two cuts.

Drag a point, and watch it travel along the parabola.
"""
SPACE = """
The same idea, one dimension up. A third feature lifts the plane onto a curved surface, and a
flat plane cuts it.

The boundary in the plane is the shadow of that cut. Drag the 3-D view to turn it, until you see
the plane edge on.
"""
TRICK = r"""
The machine needs only dot products of features. A **kernel** computes them without the features:

$$
K(u, v) = \Phi(u) \cdot \Phi(v)
$$

So the kernel is not the mapping. Drag $u$ and $v$: where $\Phi$ exists, the two ways agree.

:small[Daumé's α and β are coef0 and γ here.]
"""
COUNT = r"""
The polynomial kernel of degree $p$ stands for every product of up to $p$ coordinates. With $d$
inputs, the number of those grows like $d^p / p!$.

The kernel's work grows like $d$, whatever the degree. The RBF kernel has infinitely many features,
and costs no more.
"""
BUMPS = r"""
With the RBF kernel, $f$ is a sum of bumps: a hill on each positive support vector, a pit on each
negative one. The boundary is the shoreline.

$$
K(u, v) = e^{-\gamma \lVert u - v \rVert^2}
$$

:small[Daumé's notes call γ the size of the bumps. That size is σ = 1/√(2γ).]
"""
GRAM = r"""
The **Gram matrix** $K_{ij} = K(x_i, x_j)$ is all that the solver ever sees of the points.

**Mercer's condition:** a symmetric function is a dot product in some space exactly when none of its
Gram matrices has a negative eigenvalue.
"""

lesson.show(
    KernelsLesson,
    "Kernels",
    {"line": LINE, "space": SPACE, "trick": TRICK, "count": COUNT, "bumps": BUMPS, "gram": GRAM},
)
