"""The contest with one-hot, on a user's own table of categories."""

from functools import partial

from svm_core.solver.solve import certified
from svm_lab.data.datasets import as_codes
from svm_lab.data.text import quoted
from svm_lab.drawing.picture import Picture
from svm_lab.drawing.wording import counted, number
from svm_lab.plane.blocks import Blocks, Heading, Host, Number, Shown, Upload, Words
from svm_lab.plane.convergence import caveat, flagged
from svm_lab.plane.scene import LIMITS
from svm_lab.topics.diffusion.categories import contest_chart, scores
from svm_lab.topics.diffusion.state import CategoriesBoard


def contest_on_file(content: bytes, C: float) -> tuple[Picture, str, str]:
    """The chart, what was read, and any caveat."""
    codes, classes, label = as_codes(content)
    with certified() as log:
        picture = contest_chart(*scores(codes, classes, C))
    rows, columns = counted(len(codes), "row"), counted(codes.shape[1], "column")
    read = f"{rows} in {classes.max() + 1} classes: predicting {quoted(label)} from {columns}."
    return picture, read, caveat(log)


def show(state: CategoriesBoard, host: Host) -> Blocks:
    yield Heading("Diffusion on your own table", {})
    yield Words("Every column is taken as categories.", "prose")
    yield Upload("categories", "Up to 1,000 rows; the label is the last column, or one so named")
    yield Number("C", "C", LIMITS["C"])
    file = host.file("categories")
    contest = partial(contest_on_file, file.content, state.C)
    picture, read, doubt = host.result("Comparing", (file, state.C), contest)
    yield Words(read, "plain")
    yield Shown(flagged(picture, doubt), "contest", f"C = {number(state.C, 6)}.")
    yield Words(f"{picture.description} The best β was picked afterwards, which flatters it.")
    yield Words(doubt, "caveat")
