"""What the state of every board has. A board is a page that learns from a table or a corpus, and
has blocks (see `blocks.py`) in place of a canvas.
"""

from typing import Annotated, ClassVar, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from svm_lab.plane.scene import Frozen, Scene

OWN = "own"  # the source that is a user's file. No state holds any of its rows or cells.
# So a class, whose name is a cell, goes by its position.
Position: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]


class Board(Frozen, frozen=True):
    step: str = ""
    source: str = OWN
    scene: Scene = Scene()  # only for its view

    BY_SOURCE: ClassVar[tuple[str, ...]] = ()  # the settings that suit one source alone

    def with_scene(self, scene: Scene) -> Self:
        return replace(self, scene=scene)

    def scenes(self) -> list[Scene]:
        return []
