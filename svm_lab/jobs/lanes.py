"""Where work is done. Python runs one thread of a process at a time, so there are three processes.

The Playground's small scenes, which are nearly all that a lecture hall asks for, queue for one of
their own. Lessons and large scenes take threads of the server's. Heavy jobs get the time left over.
"""

import asyncio
import sys
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import msgspec

from svm_lab.canvas.answers import QUESTIONS, REMEMBERED_CANVASES, FrameRequest, answer
from svm_lab.jobs.worker import Worker, tune

SMALL_BYTES = 7_000  # of JSON: about 350 points

heavy = Worker(gives_way=True)
_small = Worker()
_threads = ThreadPoolExecutor(2)
_is_small: OrderedDict[str, bool] = OrderedDict()  # by canvas, so that a probe follows its frame


async def ask(question: str, body: bytes) -> bytes:
    request = msgspec.json.decode(body, type=QUESTIONS[question])
    if isinstance(request, FrameRequest):
        _is_small.pop(request.canvas, None)
        _is_small[request.canvas] = request.kind == "scene" and len(request.state) < SMALL_BYTES
        if len(_is_small) > REMEMBERED_CANVASES:
            _is_small.popitem(last=False)
    lane = _small if _is_small.get(getattr(request, "canvas", "")) else _threads
    return await asyncio.wrap_future(lane.submit(partial(answer, question, body)))


def _warm_up() -> None:
    """To run this, a worker must load this module, and so the code that answers a frame."""
    tune()


@contextmanager
def running() -> Iterator[None]:
    tune()
    sys.setswitchinterval(0.001)  # a slow frame must hand the interpreter back promptly
    _small.submit(_warm_up)
    try:
        yield
    finally:
        heavy.stop()
        _small.stop()
