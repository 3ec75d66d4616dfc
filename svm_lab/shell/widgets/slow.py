"""Slow work: remembered, shown with a bar, and done for one user at a time, in a worker process.

A job is a `partial` of a function from a module; see `worker.py`. Each report to the bar lets
Streamlit end a run whose user has moved on or left, and its job is then dropped.
"""

import operator
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from svm_core import InvalidInput
from svm_lab.drawing.wording import counted
from svm_lab.jobs import lanes

PATIENCE_SECONDS = 0.5  # before a bar appears
REPORT_SECONDS = 0.25
SHARED_RESULTS = 24

Result = TypeVar("Result")

_line: deque[object] = deque()  # whose turn it is, and who is waiting
_moved = threading.Condition()
_spot = threading.Lock()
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

    try:
        yield report
    except InvalidInput:
        slot.empty()
        raise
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
def _in_turn(text: str) -> Iterator[Callable[[Callable[[], Any]], Any]]:
    """Waits for it, and gives a way to run a job."""

    def run(job: Callable[[], Any]) -> Any:
        running = lanes.heavy.submit(job)
        try:
            while not wait([running], REPORT_SECONDS).done:
                show(lanes.heavy.done)
        finally:
            lanes.heavy.abandon(running)
        return running.result()

    with (
        progress(text) as show,
        turn(lambda ahead: show(0.0, f"Waiting for {counted(ahead, 'other job')}…")),
    ):
        yield run


@contextmanager
def _on_the_spot() -> Iterator[Callable[[Callable[[], Any]], Any]]:
    """One at a time all the same: a whole class may ask for the same thing at once."""
    with _spot:
        yield operator.call


def heavy(text: str, job: Callable[[], Result]) -> Result:
    with _in_turn(text) as run:
        result: Result = run(job)
    return result


def remembered(name: str, inputs: Hashable, compute: Callable[[], Result]) -> Result:
    """For this user alone, and only the latest result of each name."""
    latest = st.session_state.setdefault("latest results", {})
    if name not in latest or latest[name][0] != inputs:
        latest.pop(name, None)
        latest[name] = inputs, compute()
    result: Result = latest[name][1]
    return result


def result(
    name: str,
    inputs: Hashable,
    job: Callable[[], Result],
    shared: bool = False,
    quick: bool = False,
) -> Result:
    """A heavy job, remembered. Only one that owes nothing to a user's file may be `shared`.
    One that is known to be `quick` is done on the spot.
    """
    key = name, inputs

    def work() -> Any:
        if not shared:
            return job() if quick else heavy(f"{name}…", job)
        if (ready := _shared.get(key)) is not None:
            return ready
        with _on_the_spot() if quick else _in_turn(f"{name}…") as run:
            if (ready := _shared.get(key)) is None:  # or someone ahead has just done the same
                ready = _shared[key] = run(job)
                if len(_shared) > SHARED_RESULTS:
                    _shared.popitem(last=False)
            return ready

    done: Result = remembered(name, inputs, work)
    return done
