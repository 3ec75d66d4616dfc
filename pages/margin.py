"""Margin: from a line of one's own to the dual."""

from svm_lab.scenes.lessons import MarginLesson
from svm_lab.ui import lesson

LINE = """
When many lines split the points, which would you trust with a new one?

Drag the two diamonds. The shaded band is as wide as it can be without swallowing a point.
The **maximum-margin** line is the one with the widest band.
"""
WIDTH = r"""
The boundary is $w \cdot x + b = 0$, and $w$ is perpendicular to it. The dashed lines,
where $w \cdot x + b = \pm 1$, lie $d_1$ and $d_2$ from the origin.

Multiplying $w$ and $b$ alike gives the same boundary. The SVM picks the scale that puts the
nearest points on the dashed lines. Then a small $\lVert w \rVert$ is a wide margin.
"""
HULLS = """
Stretch a rubber band around each class: that is its **convex hull**. A line can separate the
classes exactly when the hulls do not meet.

No margin is wider than the gap between the hulls, and the best one is just that wide.
Drag a point inside a hull: nothing happens until it pokes out.
"""
DUAL = r"""
**Primal:** minimise $\frac12 \lVert w \rVert^2$ with every $y_i f(x_i) \ge 1$.

**Dual:** with $\alpha_i \ge 0$ and $\sum \alpha_i y_i = 0$, maximise

$$
\textstyle\sum \alpha_i - \frac12 \sum\sum \alpha_i \alpha_j y_i y_j\, x_i \cdot x_j
$$

**KKT:** $\alpha_i (y_i f(x_i) - 1) = 0$. So a point is on its margin, or has $\alpha = 0$.

:small[Daumé's eq. 13 omits the constraints.]
"""
PROBE = r"""
Since $w = \sum \alpha_i y_i x_i$, the machine can do without $w$:

$$
\textstyle f(x) = \sum \alpha_i y_i\, (x_i \cdot x) + b
$$

Drag the diamond. Each support vector votes, by its weight times its dot product with the probe.
Dot products are all that it needs, and that is the door to kernels.

:small[Webber's eq. 5 and 6 omit the labels.]
"""

lesson.show(
    MarginLesson,
    "Margin",
    {"line": LINE, "width": WIDTH, "hulls": HULLS, "dual": DUAL, "probe": PROBE},
)
