"""A picture in mid-gesture is seen for a moment only. So it may have a coarser grid, and no spots.

No fit depends on this, and nothing that is cached may.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

HURRIED_CELLS = 84

_hurried = ContextVar("hurried", default=False)
is_hurried = _hurried.get


@contextmanager
def hurried(is_so: bool) -> Iterator[None]:
    token = _hurried.set(is_so)
    try:
        yield
    finally:
        _hurried.reset(token)


def cells(usual: int) -> int:
    return min(usual, HURRIED_CELLS) if is_hurried() else usual
