"""What every request passes before it reaches a route."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ally.protocol.base import API_PREFIX
from ally.protocol.hooks import DELIVER_PATH
from ally.protocol.link import ATTEMPT_FILES_PATH, BUNDLES_PATH
from ally.server.core.errors import Forbidden, Invalid, Refused, TooLarge
from ally.server.core.http.errors import refusal_response
from ally.server.core.settings import Settings

POLICY_VIOLATION = 1008
UPLOAD_PATH = f"{API_PREFIX}/files"

# Styles may be inline because the app's dialogs set theirs at run time. Scripts may not.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' blob: data:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_ENCODED_HEADERS = Headers(_HEADERS).raw


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        app, headers, is_http = self._app, Headers(scope=scope), scope["type"] == "http"
        try:
            _check_address(scope)
            if not scope["path"].startswith(DELIVER_PATH):  # No cookie counts there.
                self._check_origin(scope, headers)
            if is_http:
                receive = self._bounded(scope, headers, receive)
        except Refused as refused:
            app = refusal_response(refused) if is_http else WebSocketClose(POLICY_VIOLATION)
        await app(scope, receive, _with_headers(send))

    def _check_origin(self, scope: Scope, headers: Headers) -> None:
        """Refuse a request to the API that a page of another origin caused, such as a preview's.

        A cookie travels with those too, so it alone proves no intent.
        """
        origin, host = headers.get("origin"), headers.get("host")
        ours = origin and origin in (self._settings.url, f"http://{host}", f"https://{host}")
        if scope.get("method") not in ("GET", "HEAD", "OPTIONS"):
            by_cookie = "cookie" in headers and "authorization" not in headers
            allowed = ours or (origin is None and not by_cookie)
        else:
            unasked = origin is not None or _is_embedded_elsewhere(headers)
            allowed = ours or not (unasked and scope["path"].startswith(API_PREFIX))
        if not allowed:
            raise Forbidden(
                "bad_origin",
                "This came from another site. Behind a proxy, give the server its address, with "
                "`ally phone --url` or ALLY_PUBLIC_URL.",
            )

    def _bounded(self, scope: Scope, headers: Headers, receive: Receive) -> Receive:
        """Refuses a large body by its declared length, or else as soon as it has run over."""
        noun, most, taken = "body", self._settings.max_json_bytes, 0
        if scope["path"] in (UPLOAD_PATH, ATTEMPT_FILES_PATH):
            noun, most = "file", self._settings.max_file_bytes
        elif scope["path"].startswith(BUNDLES_PATH) and scope["method"] == "PUT":
            noun, most = "bundle", self._settings.max_bundle_bytes
        elif scope["path"].startswith(DELIVER_PATH):
            most = self._settings.max_delivery_bytes

        def check(size: int) -> None:
            if size > most:
                raise TooLarge(f"{noun}_too_large", f"A {noun} holds at most {most} bytes.")

        async def counted() -> Message:
            nonlocal taken
            message = await receive()
            check(taken := taken + len(message.get("body", b"")))
            return message

        check(int(headers.get("content-length", 0)))
        return counted


def _is_embedded_elsewhere(headers: Headers) -> bool:
    """Whether the browser says that another origin's page asks, and no person has followed a link.

    Without TLS, it says so only to a server on its own machine.
    """
    elsewhere = headers.get("sec-fetch-site") in ("same-site", "cross-site")
    followed = headers.get("sec-fetch-dest") == "document" and "sec-fetch-user" in headers
    return elsewhere and not followed


def _check_address(scope: Scope) -> None:
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise Invalid("bad_request", "The address holds a NUL, which is not text.")


def _with_headers(send: Send) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = dict(message["headers"])
            usual = [header for header in _ENCODED_HEADERS if header[0] not in own]
            message["headers"] = [*message["headers"], *usual]
        await send(message)

    return adding
