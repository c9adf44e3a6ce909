"""The error that memory raises when it refuses a request."""

from ally.errors import AllyError


class MemoryRefused(AllyError):
    """A request to memory is refused. `code` is stable, and reaches the API."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code
