"""Reading what a server answered: a resource, a refusal, or something that is not Ally's."""

from http import HTTPStatus
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ally.client.errors import ApiError, ClientError, Unreachable
from ally.loopback import is_loopback
from ally.protocol.base import ErrorBody, tolerating_newer

Model = TypeVar("Model", bound=BaseModel)


def parse_response(url: str, content: bytes, returns: type[Model]) -> Model:
    try:
        with tolerating_newer():
            return returns.model_validate_json(content, extra="ignore")
    except ValidationError as error:
        raise ClientError(
            f"The answer from {url} is not the {returns.__name__} that was expected. Check that "
            "this is an Ally server, and no older than this client."
        ) from error


def parse_error(url: str, status: int, content: bytes) -> ClientError:
    try:
        problem = ErrorBody.model_validate_json(content).error
    except ValidationError:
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
