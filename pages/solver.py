"""Solver: the engine at work."""

from svm_lab.scenes.lessons import SolverLesson
from svm_lab.ui import lesson

SMO = r"""
Since $\sum \alpha y$ must stay 0, one $\alpha$ cannot move alone. **SMO** moves two, along a line
through their box $0 \le \alpha \le C$.

On that line the dual is a parabola. Its top is $t$ = slope / curvature away, unless the box comes
first.

The optimum lies between primal and dual, so their gap tells when to stop.
"""
NEWTON = r"""
With a large $C$ and overlapping classes, some $\alpha$ must climb all the way to $C$. Two at a
time, they zigzag there in tiny steps.

The engine notices, and solves for all the free $\alpha$ at once: a **Newton phase**. On the chart,
each is a jump.
"""
CHUNKS = r"""
The kernel matrix has $N^2$ entries, but only support vectors matter. So solve a small **chunk**,
keep its support vectors, and add the outside points that violate the KKT conditions. Repeat until
none does.

Faded points are outside the chunk.
"""
MERGE = """
A tempting shortcut: solve each half, merge their support vectors, and solve once more.

It can fail. A point may look safe in its own half, and be needed only against a point of the other.

:small[Webber's lecture says that a support vector of the whole set is one in every subset.
The six points that this step opens with refute it.]
"""

lesson.show(
    SolverLesson, "Solver", {"smo": SMO, "newton": NEWTON, "chunks": CHUNKS, "merge": MERGE}
)
