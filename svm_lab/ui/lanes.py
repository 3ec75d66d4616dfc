"""Where a frame is worked out.

Python runs one thread of a process at a time. So the Playground's small scenes, which are nearly
all that a lecture hall asks for, queue for a process of their own. There no heavy job can slow
them. Lessons and large scenes take threads of the server's process.
"""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

import msgspec
from threadpoolctl import threadpool_limits

from svm_lab.ui.answers import REMEMBERED_CANVASES, FrameRequest, ProbeRequest, answer

SMALL_BYTES = 7_000  # of JSON: about 350 points

_threads = ThreadPoolExecutor(2)
_small: Executor = _threads
_is_small: OrderedDict[str, bool] = OrderedDict()  # by canvas, so that a probe follows its frame
_asked_at: deque[tuple[float, str]] = deque(maxlen=40)  # the latest frames, and whose they were


def is_crowded() -> bool:
    """Whether many users have been at work in the last few seconds."""
    return len({canvas for at, canvas in list(_asked_at) if at > time.monotonic() - 3}) >= 10


async def ask(cls: type[FrameRequest | ProbeRequest], body: bytes) -> bytes:
    global _small
    request = msgspec.json.decode(body, type=cls)
    if isinstance(request, FrameRequest):
        _asked_at.append((time.monotonic(), request.canvas))
        _is_small.pop(request.canvas, None)
        _is_small[request.canvas] = request.kind == "scene" and len(request.state) < SMALL_BYTES
        if len(_is_small) > REMEMBERED_CANVASES:
            _is_small.popitem(last=False)
    try:
        lane = _small if _is_small.get(request.canvas) else _threads
        return await asyncio.wrap_future(lane.submit(answer, cls, body))
    except BrokenProcessPool:  # something has ended the worker; the class goes on without it
        _small = _threads
        return await ask(cls, body)


@contextmanager
def running() -> Iterator[None]:
    global _small
    _tune()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker) as _small:
        _small.submit(int)  # starts it now, before Streamlit replaces the main module
        yield


def _tune() -> None:
    threadpool_limits(1)  # on matrices this small, BLAS threads only fight each other
    gc.freeze()  # or every full collection walks all the libraries, while everyone waits
    sys.setswitchinterval(0.001)  # a heavy job must hand the interpreter back promptly


def _start_worker() -> None:
    def end_with_the_server() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    threading.Thread(target=end_with_the_server, daemon=True).start()
    _tune()
