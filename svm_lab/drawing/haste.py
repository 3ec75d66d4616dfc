"""A picture in mid-gesture is seen for a moment only. So it may have a coarser grid, and no spots.

No fit depends on this, and nothing that is cached may.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The most cells across a grid: in a gesture, and in one on a host that is falling behind.
HURRIED, CROWDED = 84, 56

_most_cells: ContextVar[int | None] = ContextVar("most cells", default=None)


@contextmanager
def limited(most_cells: int | None) -> Iterator[None]:
    token = _most_cells.set(most_cells)
    try:
        yield
    finally:
        _most_cells.reset(token)


def is_hurried() -> bool:
    return _most_cells.get() is not None


def is_crowded() -> bool:
    return _most_cells.get() == CROWDED


def cells(usual: int) -> int:
    return min(usual, _most_cells.get() or usual)
