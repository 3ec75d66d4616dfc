"""What the canvas asks, and the answers. It imports no web framework, so a worker stays small.

Each request carries the whole state, so the server may forget anything, or restart, at any time.
"""

import threading
from collections import OrderedDict
from typing import Annotated, NamedTuple

import msgspec

from svm_core import InvalidInput
from svm_lab.canvas import frames, live
from svm_lab.canvas.tries import TriesRequest
from svm_lab.documents import exhibits
from svm_lab.documents.topics import KINDS
from svm_lab.plane import solution
from svm_lab.plane.fitting import Fit, Fitted, fit
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.scene import Edge, Scene

REMEMBERED_CANVASES = 256
CanvasId = Annotated[str, msgspec.Meta(max_length=40)]


class FrameRequest(msgspec.Struct):
    canvas: CanvasId
    kind: str
    state: msgspec.Raw
    moving: bool = False  # a gesture is in progress
    dragging: bool = False  # and it changes the points

    def answer(self) -> object:
        return _frame(self)


class ProbeRequest(msgspec.Struct):
    canvas: CanvasId
    x: Edge
    y: Edge
    point: int | None = None

    def answer(self) -> object:
        return _probe(self)


QUESTIONS: dict[str, type[FrameRequest | ProbeRequest | TriesRequest]] = {
    "frame": FrameRequest,
    "probe": ProbeRequest,
    "tries": TriesRequest,
}


class _LastFrame(NamedTuple):
    fit: Fit  # for a warm start
    hover: solution.Hover


_last_frames: OrderedDict[str, _LastFrame] = OrderedDict()
_lock = threading.Lock()


def answer(question: str, body: bytes) -> bytes:
    try:
        return msgspec.json.encode(msgspec.json.decode(body, type=QUESTIONS[question]).answer())
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InvalidInput(str(error)) from None


def _frame(request: FrameRequest) -> object:
    cls = KINDS.get(request.kind)
    state = cls and msgspec.json.decode(request.state, type=cls)
    last = _last_frames.get(request.canvas)
    previous = last.fit if last and request.moving else None
    if isinstance(state, Lesson):
        result = exhibits.fit_lesson(state, previous if request.dragging else None)
        frame, hover = frames.frame(state, result, request.dragging)
    elif isinstance(state, Scene):
        result = fit(state, previous)
        if last and isinstance(result, Fitted):
            result.start_ball_from(last.fit)
        frame, hover = live.frame(state, result, request.moving), solution.Hover.of(state, result)
    else:
        raise InvalidInput("The canvas shows only scenes and lessons.")
    with _lock:
        _last_frames[request.canvas] = _LastFrame(result, hover)
        _last_frames.move_to_end(request.canvas)
        if len(_last_frames) > REMEMBERED_CANVASES:
            _last_frames.popitem(last=False)
    return frame


def _probe(request: ProbeRequest) -> str | None:
    """What to say about the place under the pointer; None if the canvas must send a frame first."""
    last = _last_frames.get(request.canvas)
    return last.hover.text(request.x, request.y, request.point) if last else None
