"""What the owner has allowed for a project. It is kept in the Ally home, where no run can write."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import Field

from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.home import Home


class StoredAllowances(StoredModel):
    hosts: list[str] = Field(default_factory=list)
    prefixes: list[str] = Field(default_factory=list)  # Of commands that may leave the sandbox.
    loosenings: list[str] = Field(default_factory=list)  # The approved ones of `ally.toml`.
    terminal_since: datetime | None = None  # When `memory.terminal` was last approved.
    forge: dict[str, bool] = Field(default_factory=dict)  # The `ForgeChoices` that were made.


@dataclass(frozen=True)
class AllowanceStore:
    """Reads and changes what is allowed for one project.

    A change applies at once, but a run keeps the hosts that were allowed in answer to it.
    """

    home: Home
    project_id: str

    def read(self) -> StoredAllowances:
        return read_state(self.path, StoredAllowances)

    @contextmanager
    def editing(self) -> Iterator[StoredAllowances]:
        with editing_state(self.path, StoredAllowances) as allowed:
            yield allowed

    def remember(self, *, host: str = "", prefix: str = "") -> None:
        with self.editing() as allowed:
            allowed.hosts = sorted({*allowed.hosts, host} - {""})
            allowed.prefixes = sorted({*allowed.prefixes, prefix} - {""})

    @property
    def path(self) -> Path:
        return self.home.daemon / "allowed" / f"{self.project_id}.json"
