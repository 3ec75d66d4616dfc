"""Another Python process, which runs one job at a time for the server.

A job is a function with its arguments bound. It and its result are pickled, and pass only over the
pipes between the two processes. `multiprocessing` will not do: it starts a child by running the
main module again, and Streamlit has put a page in that module's place.
"""

import gc
import math
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from svm_core import InvalidInput
from svm_core.solver.solve import observed
from svm_lab.plane.progress import heard_by

REPORT_SECONDS = 0.1
GRACE_SECONDS = 1.0  # for an abandoned job to end by itself
NICENESS = 10

Result = TypeVar("Result")


class Worker:
    """The process starts with the first job, and again with the next if something has ended it."""

    def __init__(self, gives_way: bool = False) -> None:
        """One that `gives_way` gets only the processor time that the server leaves."""
        self.done = 0.0  # the share of the running job
        self._gives_way, self._wanted = gives_way, True
        self._thread = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        return self._thread.submit(self._run, job)

    def abandon(self, running: Future[Any]) -> None:
        """The job ends at its next report. If none comes, the process ends."""
        self._wanted = False
        while not wait([running], GRACE_SECONDS).done:
            self.stop()
        self._wanted = True

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _run(self, job: Callable[[], Result]) -> Result:
        if not self._process or self._process.poll() is not None:
            self._process = self._start()
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            _send(job, requests)
            while isinstance(reply := pickle.load(replies), float):
                self.done = reply
                _send(self._wanted, requests)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.stop()
            raise InvalidInput(
                "The work was cut short, perhaps for lack of memory. Try again, or with less data."
            ) from error
        finally:
            self.done = 0.0
        result: Result
        result, failure = reply
        if failure:
            raise failure
        return result

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve({self._gives_way})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],  # so that a clone need not be installed
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) * self._gives_way,
        )


def _send(message: object, pipe: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


# The rest runs in the worker's process.


class _Abandoned(Exception):
    pass


_share, _due = 0.0, math.inf


def report(share: float) -> None:
    """Give this to a job as its progress callback. Outside a worker no report is ever due."""
    global _share, _due
    _share = float(share)
    if time.monotonic() > _due:
        _due = time.monotonic() + REPORT_SECONDS
        _reply(_share)
        if not pickle.load(sys.stdin.buffer):
            raise _Abandoned


def _reply(message: object) -> None:
    assert sys.__stdout__
    _send(message, sys.__stdout__.buffer)


def serve(gives_way: bool) -> None:
    """Until the server closes its pipes, or ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    sys.stdout = sys.stderr  # a stray print must not get among the replies
    if gives_way and hasattr(os, "nice"):
        os.nice(NICENESS)
    tune()
    with suppress(EOFError, BrokenPipeError), heard_by(report), observed(lambda *_: report(_share)):
        while True:
            _reply(_outcome(pickle.load(sys.stdin.buffer)))


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    global _share, _due
    _share, _due = 0.0, time.monotonic() + REPORT_SECONDS
    try:
        return job(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # for the server's log
        return None, error


def tune() -> None:
    threadpool_limits(1)  # on matrices this small, BLAS threads only fight each other
    gc.freeze()  # or every full collection walks all the libraries, while everyone waits
