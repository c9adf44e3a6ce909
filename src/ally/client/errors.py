"""What a client raises."""

from ally.errors import AllyError


class ClientError(AllyError):
    """The base of all errors that a client raises."""


class ApiError(ClientError):
    """The server refused. `code` is stable, and `message` names the remedy."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status = status
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(ClientError):
    """No Ally server answered. A write may have been applied all the same."""
