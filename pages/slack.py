"""Slack: the soft margin, its loss, and the part that C plays."""

from svm_lab.scenes.lessons import SlackLesson
from svm_lab.ui import lesson

OUTLIER = r"""
One stray point can squeeze a hard margin, or make it impossible. **Slack** $\xi$ lets a point
pay for its place, at the price $C$:

$$
\begin{gathered}
\textstyle\min\ \frac12 \lVert w \rVert^2 + C \sum \xi_i \\
y_i f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0
\end{gathered}
$$

Drag a point in among the other class, then move $C$.

:small[Daumé's eq. 17 leaves ξ out of the constraint.]
"""
LOSS = r"""
We would like to count errors: the **zero-one loss**. But a step gives an optimiser no slope to
follow. A point's slack is its **hinge loss**,

$$
\xi = \max(0,\ 1 - y f(x))
$$

which is convex, and already charges for a near miss.

:small[Daumé's eq. 4 gives both names to one formula.]
"""
PATH = r"""
A larger $C$ makes slack dearer, so the margin narrows. It then holds fewer points, and there are
usually **fewer** support vectors.

In the dual, $C$ is only a cap: $0 \le \alpha \le C$. Once no $\alpha$ touches it, raising it
changes nothing.

Click the chart to choose $C$.
"""

lesson.show(SlackLesson, "Slack", {"outlier": OUTLIER, "loss": LOSS, "path": PATH})
