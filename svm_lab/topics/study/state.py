"""The state of Your data. It is a stored format, as a Scene is."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from svm_core import InvalidInput
from svm_lab.data.choices import Filling, Role, Scaling, Task
from svm_lab.plane.board import Board, Position

LIMITS = 1e-9, 1e6  # of C and γ
REACHES = 4, 12
SEEDS = 0, 2**32 - 1
LONGEST_NAME, MOST_ROLES = 1_000, 2_000

Parameter: TypeAlias = Annotated[float, Meta(ge=LIMITS[0], le=LIMITS[1])]


class StudyBoard(Board, frozen=True):
    step: Literal["load", "prepare", "tune", "evaluate"] = "load"
    source: Literal["penguins", "iris", "cancer", "heart", "concrete", "senses", "own"] = "penguins"
    has_test_file: bool = False
    header: Literal["guess", "yes", "no"] = "guess"
    mark: Literal["guess", "point", "comma"] = "guess"
    # These three hold only what the user has said. The rest is guessed from the table.
    label: str | None = None
    task: Task | None = None
    roles: Annotated[tuple[tuple[str, Role], ...], Meta(max_length=MOST_ROLES)] = ()
    may_sample: bool = False
    may_sample_search: bool = False
    seed: Annotated[int, Meta(ge=SEEDS[0], le=SEEDS[1])] = 0
    scaling: Scaling = "[−1, 1]"
    filling: Filling = "median"
    kernel: Literal["rbf", "linear"] = "rbf"
    C: Parameter = 1.0
    gamma: Parameter = 1.0
    balanced: bool = False
    tuned: bool = False  # whether C or γ has been chosen
    reach: Annotated[int, Meta(ge=REACHES[0], le=REACHES[1])] = 4  # the grid spans 2 to ± this
    chart: Literal["test", "weights"] = "test"
    duel: Position = 0  # whose weights
    # For the Playground: two of the columns of numbers, and two classes.
    across: Position = 0
    up: Position = 1
    positive: Position | None = None  # the last
    negative: Position = 0  # among the others; one past them is all of them together

    BY_SOURCE = (
        *("has_test_file", "header", "mark", "label", "task", "roles"),
        *("may_sample", "may_sample_search", "kernel", "C", "gamma", "balanced", "tuned"),
        *("duel", "across", "up", "positive", "negative"),
    )

    def __post_init__(self) -> None:
        if any(len(name) > LONGEST_NAME for name in (self.label or "", *dict(self.roles))):
            raise InvalidInput(f"That column's name has more than {LONGEST_NAME:,} characters.")
