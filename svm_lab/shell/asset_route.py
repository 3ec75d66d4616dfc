"""Serves the canvas's files."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from svm_lab.canvas.assets import ASSETS

_TYPES = {"js": "text/javascript", "json": "application/json", "woff2": "font/woff2"}


def route(base: str) -> Route:
    return Route(f"{base}/{{name}}", _asset)


def _asset(request: Request) -> Response:
    """Not async, so that typesetting a lesson takes a thread and holds up no frame."""
    name = request.path_params["name"]
    if name not in ASSETS:
        return PlainTextResponse("Not found.", 404)
    headers = {"Cache-Control": "no-cache"}  # or an upgrade would mix old and new modules
    return Response(ASSETS[name](), headers=headers, media_type=_TYPES[name.rpartition(".")[2]])
