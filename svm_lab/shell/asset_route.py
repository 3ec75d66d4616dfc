"""Serves the canvas's modules."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from svm_lab.canvas.assets import assets


def route(base: str) -> Route:
    served = assets()

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in served:
            return PlainTextResponse("Not found.", 404)
        headers = {"Cache-Control": "no-cache"}  # or an upgrade would mix old and new modules
        return Response(served[name], headers=headers, media_type="text/javascript")

    return Route(f"{base}/{{name}}", asset)
