"""What Ally needs of a forge. A new kind implements `Forge`."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from ally.protocol.forge_items import FoundComment, FoundIssue, FoundPull
from ally.protocol.forges import ForgeKind


@dataclass(frozen=True)
class Repository:
    kind: ForgeKind
    url: str  # The forge's own address, as in a browser, with no final slash.
    name: str  # `OWNER/NAME`.

    def __str__(self) -> str:
        return f"{self.url}/{self.name}"


@dataclass(frozen=True)
class Head:
    """A branch that a pull request comes from. `fork_owner` is empty if it lies beside the base."""

    branch: str
    fork_owner: str = ""


class Fault(StrEnum):
    LOGIN = "forge_login"
    RATE_LIMIT = "forge_rate_limit"
    UNREACHABLE = "forge_unreachable"
    NOT_FOUND = "forge_not_found"
    REFUSED = "forge_refused"


class ForgeFailed(Exception):
    """A forge did not do as asked. The sentence names the remedy, and never holds the token."""

    def __init__(self, fault: Fault, sentence: str, wait_seconds: float = 0) -> None:
        super().__init__(sentence)
        self.fault = fault
        self.wait_seconds = wait_seconds  # How long the forge is to be left alone.


class Forge(Protocol):
    """One repository on a forge. Each method raises `ForgeFailed`, and nothing else."""

    repository: Repository

    async def login(self) -> str:
        """The owner's account, once it is known that it can see the repository."""

    async def read_pulls(self, numbers: Collection[int]) -> list[FoundPull]:
        """Read pull requests, in as few requests as can be. One that is gone is left out.

        A failed check of an open one comes with its log, and says whether the base fails it too.
        """

    async def read_issue(self, number: int) -> FoundIssue: ...

    async def labelled_issues(self, label: str) -> list[FoundIssue]:
        """The open issues that have a label, less pull requests."""

    async def find_pull(self, head: Head, base: str) -> int | None:
        """The number of the open pull request from a branch."""

    async def open_pull(self, head: Head, base: str, title: str, text: str) -> int: ...

    def pull_url(self, number: int) -> str: ...

    async def comment(self, number: int, text: str, answering: FoundComment | None) -> None:
        """Comment on a pull request: in the thread of `answering` if that can be, or else below.

        It never publishes, or hides in, a review that the owner is still drafting.
        """

    async def merge(self, number: int, head: str) -> None:
        """Merge a pull request by the repository's usual method, if it is still at `head`."""
