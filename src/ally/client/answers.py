"""Reading what a server answered: a resource, a refusal, or something that is not Ally's."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ally.client.address import is_loopback
from ally.client.errors import ApiError, ClientError, Unreachable
from ally.protocol.base import ErrorBody, tolerating_newer

Model = TypeVar("Model", bound=BaseModel)


def read_answer(url: str, content: bytes, returns: type[Model]) -> Model:
    try:
        with tolerating_newer():
            return returns.model_validate_json(content, extra="ignore")
    except ValidationError as error:
        raise ClientError(
            f"The answer from {url} is not the {returns.__name__} that was expected. Check that "
            "this is an Ally server, and no older than this client."
        ) from error


def read_refusal(url: str, status: int, content: bytes) -> ClientError:
    try:
        problem = ErrorBody.model_validate_json(content).error
    except ValidationError:
        # Ally words all its refusals, so this one comes from a proxy or another program.
        return Unreachable(
            f"Something other than Ally answered at {url}, with HTTP status {status}. "
            "Check the address, and that the server is running."
        )
    return ApiError(status, problem.code, problem.message)


def no_answer(url: str, cause: BaseException) -> Unreachable:
    local = " `ally start` starts this machine's own." if is_loopback(url) else ""
    return Unreachable(
        f"No answer from {url} ({str(cause) or type(cause).__name__}). "
        f"Check the address, and that the server is running.{local}"
    )
