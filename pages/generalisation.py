"""Generalisation: what the training data can promise about new points."""

from svm_lab.scenes.lessons import GeneralisationLesson
from svm_lab.ui import lesson

CALCULATOR = r"""
Take $N$ points, and a family of boundaries with **VC dimension** $h$. With probability $1 - \eta$,
the true error exceeds the training error by at most

$$
\sqrt{\frac{h\left(\ln\frac{2N}{h} + 1\right) - \ln\frac{\eta}{4}}{N}}
$$

:small[Daumé's example wrongly takes log₁₀ of η/4.]
"""
SHATTERING = r"""
A family **shatters** some points if it can split them in every possible way. Its VC dimension is
the most points that it can shatter.

Place up to 8. Click a labelling to see its boundary, or the reason that none was found.

:small[Daumé's notes give lines h = 1. In d dimensions they have h = d + 1.]
"""
RISK = """
Richer machines fit the training points better, so the training error cannot choose among them.
**Structural risk minimisation** chooses by the bound.

For degrees it uses the whole family's h. The RBF's is infinite, so there it uses the margin's:
a guide, not a guarantee.
"""
TRUTH = r"""
The two VC bounds are on the true error.

**Leave-one-out** trains without each point and tests on it. Only a support vector can fail that
test. With a hard margin, at most $4R^2 \lVert w \rVert^2$ do, where $R$ is the radius of the
smallest ball around the points in feature space.

All assume that new points come from the same source.
"""

lesson.show(
    GeneralisationLesson,
    "Generalisation",
    {"calculator": CALCULATOR, "shattering": SHATTERING, "risk": RISK, "truth": TRUTH},
)
