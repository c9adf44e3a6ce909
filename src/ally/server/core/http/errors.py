"""Turning every failure into the API's one error body."""

import errno
import sqlite3

import structlog
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError, OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse

from ally.protocol.base import storable
from ally.server.core.errors import (
    STORE_AWAY,
    FilesAway,
    RateLimited,
    Refused,
    Unauthenticated,
    describe_problems,
)

log = structlog.get_logger(__name__)

_FRAMEWORK = {
    400: ("bad_json", "The body is not JSON that can be read."),
    404: ("not_found", "There is no such route."),
    405: ("method_not_allowed", "This route does not take that method."),
}


def error_response(status: int, code: str, message: str) -> JSONResponse:
    return JSONResponse({"error": {"code": code, "message": storable(message)}}, status)


def refusal_response(refused: Refused) -> JSONResponse:
    response = error_response(refused.status, refused.code, refused.message)
    if isinstance(refused, RateLimited):
        response.headers["Retry-After"] = str(refused.seconds)
    if isinstance(refused, Unauthenticated):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def answer_errors(app: FastAPI) -> None:
    expected = (Refused, RequestValidationError, HTTPException, ClientDisconnect, IntegrityError)
    for kind in (*expected, *STORE_AWAY, FilesAway, OSError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(_: HTTPConnection, error: Exception) -> JSONResponse:
    match error:
        case Refused():
            return refusal_response(error)
        case HTTPException(__cause__=Refused() as refused):  # Raised while the body was read.
            return refusal_response(refused)
        case RequestValidationError():
            return error_response(422, "bad_request", describe_problems(error.errors()))
        case HTTPException():
            code, message = _FRAMEWORK.get(error.status_code, ("bad_request", error.detail))
            return error_response(error.status_code, code, message)
        case ClientDisconnect():
            return error_response(400, "incomplete_body", "The body did not arrive whole.")
    log.error("a request failed", exc_info=error)
    match error:
        case IntegrityError():
            return error_response(409, "conflict", "This collided with another change. Try again.")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return error_response(507, "disk_full", "The server's disk is full. Tell its operator.")
        case FilesAway():
            message = "The file store is unreachable. Try again, or tell the operator."
            return error_response(503, "store_unavailable", message)
        case OperationalError() | sqlite3.OperationalError():
            message = "The database is unreachable or full. Try again, or tell the operator."
            return error_response(503, "store_unavailable", message)
    return error_response(500, "internal_error", "Ally failed. The server's log says why.")
