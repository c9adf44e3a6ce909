"""What carries a request to its server, and the answer back."""

from typing import NamedTuple, Protocol


class Request(NamedTuple):
    method: str
    target: str  # The path below the server's address, and the query, both escaped.
    headers: dict[str, str]
    content: bytes | None
    timeout: float


class Answer(NamedTuple):
    status: int
    content: bytes


class Transport(Protocol):
    def send(self, request: Request) -> Answer:
        """Raises `Unreachable` if no whole answer comes. Any thread may call it."""

    def close(self) -> None: ...
