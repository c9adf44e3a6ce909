"""The built web app. Its views have their own URLs, so any other path gets its one page."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

BUILT = Path(__file__).parents[2] / "static"
_NOT_BUILT = "The web app is not built. In a checkout, start Ally with scripts/run."


class _WebApp(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if not (BUILT / "index.html").exists():
            return PlainTextResponse(_NOT_BUILT, 503)
        hashed = path.startswith("assets/")
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            if hashed or error.status_code != 404:
                raise
            response = await super().get_response("index.html", scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if hashed else "no-cache"
        return response

    async def check_config(self) -> None:
        """Skip the check for the folder, so that the API serves without a build."""


def web_app() -> ASGIApp:
    """Build the handler that serves the web app to requests that match no route."""
    pages = GZipMiddleware(_WebApp(directory=BUILT, check_dir=False), compresslevel=6)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        elif scope["path"].startswith("/api/"):
            raise HTTPException(404)
        else:
            await pages(scope, receive, send)

    return serve
