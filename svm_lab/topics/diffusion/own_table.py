"""The contest with one-hot, on a user's own table of categories."""

from functools import partial

from svm_lab.drawing.wording import number
from svm_lab.plane.blocks import Blocks, Heading, Host, Number, Shown, Upload, Words
from svm_lab.plane.convergence import flagged
from svm_lab.plane.scene import LIMITS
from svm_lab.topics.diffusion.categories import contest_on_file
from svm_lab.topics.diffusion.state import CategoriesBoard


def show(state: CategoriesBoard, host: Host) -> Blocks:
    yield Heading("Diffusion on your own table", {})
    yield Words("Every column is taken as categories.", "prose")
    yield Upload("categories", "Up to 1,000 rows; the label is the last column, or one so named")
    yield Number("C", "C", LIMITS["C"])
    file = host.file("categories")
    contest = partial(contest_on_file, file.content, state.C)
    picture, caveat = host.result("Comparing", (file, state.C), contest)
    yield Shown(flagged(picture, caveat), "contest", f"C = {number(state.C, 6)}.")
    yield Words(f"{picture.description} The best β was picked afterwards, which flatters it.")
    yield Words(caveat, "caveat")
