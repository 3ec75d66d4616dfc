"""The routes that the canvas talks to. Bypassing Streamlit's reruns halves a frame's time."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from svm_core import InvalidInput
from svm_lab.canvas.answers import FrameRequest, ProbeRequest
from svm_lab.documents.document import MAX_BYTES
from svm_lab.drawing import palette
from svm_lab.jobs import lanes
from svm_lab.locations import BROWSER
from svm_lab.shell import head

PREFIX = "_canvas"


def _endpoint(cls: type[FrameRequest | ProbeRequest]) -> Callable[[Request], Awaitable[Response]]:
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
            answer = await lanes.ask(cls, bytes(body))
        except (
            msgspec.DecodeError,
            InvalidInput,
            UnicodeError,
            RecursionError,
            ClientDisconnect,
        ) as error:
            return PlainTextResponse(str(error), 400)
        return Response(answer, media_type="application/json")

    return respond


def _assets() -> dict[str, bytes]:
    look: dict[str, Any] = {
        "light": palette.LIGHT,
        "dark": palette.DARK,
        "styles": {role: asdict(style) for role, style in palette.STYLES.items()},
        "outlines": palette.MARKER_OUTLINES,
        "referenceWidth": palette.REFERENCE_WIDTH,
    }
    css = "".join((BROWSER / name).read_text("utf-8") for name in ["components.css", "lessons.css"])
    served = {
        file.name: file.read_bytes() for file in BROWSER.glob("*.js") if file not in head.SCRIPTS
    }
    index = "".join(f'export * as "{Path(name).stem}" from "./{name}";' for name in sorted(served))
    looks = f"export const palette = {json.dumps(look)}, css = {json.dumps(css)};"
    return served | {"modules.js": index.encode(), "palette.js": looks.encode()}


def routes() -> list[Route]:
    assets = _assets()

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in assets:
            return PlainTextResponse("Not found.", 404)
        headers = {"Cache-Control": "no-cache"}  # or an upgrade would mix old and new modules
        return Response(assets[name], headers=headers, media_type="text/javascript")

    # Any base path will do, which also gives `loading.js` its new addresses. Asking Streamlit for
    # the path here would make it read its settings before it knows where the app's config.toml is.
    base = f"/{{base:path}}{PREFIX}"
    return [
        Route(f"{base}/frame", _endpoint(FrameRequest), methods=["POST"]),
        Route(f"{base}/probe", _endpoint(ProbeRequest), methods=["POST"]),
        Route(f"{base}/{{name}}", asset),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    with lanes.running():
        yield
