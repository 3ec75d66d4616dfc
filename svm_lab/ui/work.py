"""Slow work: remembered, shown with a bar, and done for one user at a time.

Heavy jobs that ran together would take the processor from everyone's canvas. Each report to the
bar also lets Streamlit end a run whose user has moved on or left, which frees the turn.
"""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from svm_core.solver.solve import observed
from svm_lab.ui import lanes
from svm_lab.views.wording import counted

PATIENCE_SECONDS = 0.5  # before a bar appears
REPORT_SECONDS = 0.25
REST_SECONDS = 0.01
SHARED_RESULTS = 24

Result = TypeVar("Result")
Report = Callable[[float], None]

_line: deque[object] = deque()  # whose turn it is, and who is waiting
_moved = threading.Condition()
_shared: OrderedDict[Hashable, Any] = OrderedDict()


@contextmanager
def progress(text: str) -> Iterator[Callable[..., None]]:
    """A bar that appears only if the work is slow."""
    slot, due = st.empty(), time.monotonic() + PATIENCE_SECONDS

    def report(done: float, words: str = text) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            due = now + REPORT_SECONDS
            slot.progress(done, words)

    yield report
    slot.empty()


@contextmanager
def turn(waiting: Callable[[int], object]) -> Iterator[None]:
    """First come, first served. `waiting` hears how many jobs are ahead, and may raise."""
    ticket = object()
    with _moved:
        _line.append(ticket)
    try:
        while True:
            with _moved:
                if _moved.wait_for(lambda: _line[0] is ticket, REPORT_SECONDS):
                    break
                ahead = _line.index(ticket)
            waiting(ahead)
        yield
    finally:
        with _moved:
            _line.remove(ticket)
            _moved.notify_all()


@contextmanager
def heavy(text: str) -> Iterator[Report]:
    with (
        progress(text) as report,
        turn(lambda ahead: report(0.0, f"Waiting for {counted(ahead, 'other job')}…")),
    ):
        done, rested = 0.0, time.monotonic()

        def advance(share: float) -> None:
            nonlocal done, rested
            report(done := share)
            if (worked := time.monotonic() - rested) > REST_SECONDS:
                time.sleep(min(2 * worked, 0.5) * lanes.is_crowded())  # a full hall comes first
                rested = time.monotonic()

        with observed(lambda *_: advance(done)):
            yield advance


def remembered(name: str, inputs: Hashable, compute: Callable[[], Result]) -> Result:
    """For this user alone, and only the latest result of each name."""
    latest = st.session_state.setdefault("latest results", {})
    if name not in latest or latest[name][0] != inputs:
        latest.pop(name, None)
        latest[name] = inputs, compute()
    result: Result = latest[name][1]
    return result


def worked_out(
    name: str, inputs: Hashable, compute: Callable[[Report], Result], shared: bool = False
) -> Result:
    """A heavy job, remembered. Only one that owes nothing to a user's file may be `shared`."""
    key = name, inputs

    def work() -> Any:
        if shared and (ready := _shared.get(key)) is not None:
            return ready
        with heavy(f"{name}…") as report:
            if not shared:
                return compute(report)
            if key not in _shared:  # someone ahead in the line may have wanted the same
                _shared[key] = compute(report)
                if len(_shared) > SHARED_RESULTS:
                    _shared.popitem(last=False)
            return _shared[key]

    result: Result = remembered(name, inputs, work)
    return result
