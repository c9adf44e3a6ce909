"""What memory refuses."""

from ally.errors import AllyError


class MemoryRefused(AllyError):
    """`code` is stable, and reaches the API."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code
