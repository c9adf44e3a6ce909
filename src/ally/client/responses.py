"""Reading what a server answered: a resource, a refusal, or something that is not Ally's."""

from __future__ import annotations

import json
from http import HTTPStatus
from types import SimpleNamespace
from typing import TYPE_CHECKING, NoReturn, TypeVar

from ally import protocol
from ally.client.errors import ApiError, ClientError, Unreachable
from ally.loopback import is_loopback

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")


def parse_response(url: str, content: bytes, returns: type[Model]) -> Model:
    try:
        with protocol.base.tolerating_newer():
            return returns.model_validate_json(content, extra="ignore")
    except ValueError as error:
        raise _unexpected(url, f"the {returns.__name__}") from error


def parse_plain(url: str, content: bytes) -> SimpleNamespace:
    class Fields(SimpleNamespace):
        """A field that is missing shows that the answer is not Ally's."""

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(name) if name.startswith("_") else _unexpected(url)

    try:
        found = json.loads(content, object_hook=lambda fields: Fields(**fields))
    except ValueError as error:
        raise _unexpected(url) from error
    return found if isinstance(found, Fields) else Fields()


def _unexpected(url: str, wanted: str = "the one") -> ClientError:
    return ClientError(
        f"The answer from {url} is not {wanted} that was expected. Check that "
        "this is an Ally server, and no older than this client."
    )


def parse_error(url: str, status: int, content: bytes) -> ClientError:
    try:
        problem = protocol.base.ErrorBody.model_validate_json(content).error
    except ValueError:
        # Ally words all its refusals, so this one comes from a proxy or another program.
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return ClientError(
                f"A proxy in front of {url} refused this as too large. "
                "Ask its operator to raise the limit."
            )
        return Unreachable(
            f"Something other than Ally answered at {url}, with HTTP status {status}. "
            "Check the address, and that the server is running."
        )
    return ApiError(status, problem.code, problem.message)


def unreachable_error(url: str, cause: BaseException) -> Unreachable:
    said = str(cause) or type(cause).__name__
    remedy = "Check the address, and that the server is running."
    if "CERTIFICATE_VERIFY_FAILED" in said:
        remedy = "If its certificate is your own, name a file that holds it in SSL_CERT_FILE."
    elif is_loopback(url):
        remedy += " `ally start` starts this machine's own."
    return Unreachable(f"No answer from {url} ({said}). {remedy}")
