"""The routes that the canvas talks to. A frame that bypasses Streamlit's reruns is twice as fast.

Each request carries the whole state, so the server may forget anything, or restart, at any time.
"""

import asyncio
import gc
import json
import sys
import threading
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from svm_core import InvalidInput
from svm_lab.drawing import palette
from svm_lab.scenes.document import KINDS, MAX_BYTES
from svm_lab.scenes.fitting import Fit, Fitted, fit
from svm_lab.scenes.lessons import Lesson
from svm_lab.scenes.scene import Edge, Scene
from svm_lab.views import live, solution
from svm_lab.views.lessons import catalogue, frames

PREFIX = "_canvas"
REMEMBERED_CANVASES = 256
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".json": "application/json"}

# Threads only fight over the interpreter, so frames queue. Small scenes have a lane to themselves.
QUICK_BYTES = 7_000  # about 350 points
_QUICK, _SLOW = ThreadPoolExecutor(1), ThreadPoolExecutor(2)

CanvasId = Annotated[str, msgspec.Meta(max_length=40)]


class FrameRequest(msgspec.Struct):
    canvas: CanvasId
    kind: str
    state: msgspec.Raw
    moving: bool = False  # a gesture is in progress
    dragging: bool = False  # and it changes the points

    @property
    def is_quick(self) -> bool:
        return self.kind == "scene" and len(self.state) < QUICK_BYTES


class ProbeRequest(msgspec.Struct):
    canvas: CanvasId
    x: Edge
    y: Edge
    point: int | None = None
    is_quick: ClassVar[bool] = True


class _LastFrame(NamedTuple):
    scene: Scene
    fit: Fit  # for a warm start
    shown: Fit  # for hovering


_last_frames: OrderedDict[str, _LastFrame] = OrderedDict()
_lock = threading.Lock()


def _frame(request: FrameRequest) -> object:
    cls = KINDS.get(request.kind)
    state = cls and msgspec.json.decode(request.state, type=cls)
    last = _last_frames.get(request.canvas)
    previous = last.fit if last and request.moving else None
    if isinstance(state, Lesson):
        result = catalogue.fit_lesson(state, previous if request.dragging else None)
        frame, shown = frames.frame(state, result, request.dragging)
    elif isinstance(state, Scene):
        result = shown = fit(state, previous)
        if last and isinstance(result, Fitted):
            result.start_ball_from(last.fit)
        frame = live.frame(state, result, request.moving)
    else:
        raise InvalidInput("The canvas shows only scenes and lessons.")
    with _lock:
        _last_frames[request.canvas] = _LastFrame(state.scene, result, shown)
        _last_frames.move_to_end(request.canvas)
        if len(_last_frames) > REMEMBERED_CANVASES:
            _last_frames.popitem(last=False)
    return frame


def _probe(request: ProbeRequest) -> str | None:
    """What to say about the place under the pointer; None if the canvas must send a frame first."""
    if not (last := _last_frames.get(request.canvas)):
        return None
    scene, _, result = last
    if request.point is not None and 0 <= request.point < len(scene.data.points):
        return solution.about_point(scene, result, request.point)
    return solution.about_place(result, request.x, request.y)


Body = TypeVar("Body", FrameRequest, ProbeRequest)


def _endpoint(
    cls: type[Body], answer: Callable[[Body], object]
) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        # Another site's page cannot send this content type without the server's consent.
        if request.headers.get("content-type") != "application/json":
            return PlainTextResponse("The request must be JSON.", 415)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BYTES:
                    return PlainTextResponse("The request is larger than any scene.", 413)
            question = msgspec.json.decode(body, type=cls)
            lane = _QUICK if question.is_quick else _SLOW
            result = await asyncio.wrap_future(lane.submit(answer, question))
        except (
            msgspec.DecodeError,
            InvalidInput,
            UnicodeError,
            RecursionError,
            ClientDisconnect,
        ) as error:
            return PlainTextResponse(str(error), 400)
        return Response(msgspec.json.encode(result), media_type="application/json")

    return respond


def _assets() -> dict[str, bytes]:
    look: dict[str, Any] = {
        "light": palette.LIGHT,
        "dark": palette.DARK,
        "styles": {role: asdict(style) for role, style in palette.STYLES.items()},
        "outlines": palette.MARKER_OUTLINES,
        "referenceWidth": palette.REFERENCE_WIDTH,
    }
    files = (Path(__file__).parent / "browser").iterdir()
    served = {file.name: file.read_bytes() for file in files if file.suffix in MEDIA_TYPES}
    return served | {"palette.json": json.dumps(look).encode()}


def routes() -> list[Route]:
    assets = _assets()

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in assets:
            return PlainTextResponse("Not found.", 404)
        headers = {"Cache-Control": "no-cache"}  # or an upgrade would mix old and new modules
        return Response(assets[name], headers=headers, media_type=MEDIA_TYPES[Path(name).suffix])

    # Any base path will do. Asking Streamlit for it here would make it read its settings before
    # it knows where the app's config.toml is.
    base = f"/{{base:path}}{PREFIX}"
    return [
        Route(f"{base}/frame", _endpoint(FrameRequest, _frame), methods=["POST"]),
        Route(f"{base}/probe", _endpoint(ProbeRequest, _probe), methods=["POST"]),
        Route(f"{base}/{{name}}", asset),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # On matrices this small, BLAS threads only fight each other and the other users.
    gc.freeze()  # or every full collection walks all the libraries, while everyone waits
    sys.setswitchinterval(0.001)  # a heavy job must hand the interpreter back promptly
    with threadpool_limits(1):
        yield
