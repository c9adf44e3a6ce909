"""Ids, and the secrets that stand for a workspace's people, machines and runs."""

import hashlib
import re
import secrets
import time
from dataclasses import dataclass, field

_SECRET = re.compile(r"ally_(?P<workspace>[0-9a-f]{24})_[0-9a-f]{48}")


def new_id(prefix: str) -> str:
    """Make an id that starts with the time in microseconds.

    Rows then sort as they were made, and land at the end of an index.
    """
    return f"{prefix}_{time.time_ns() // 1000:013x}{secrets.token_hex(6)[1:]}"


def derived_id(prefix: str, parent_id: str, *parts: str) -> str:
    """Make an id that is always the same for these parts, and starts with its parent's time."""
    digest = hashlib.sha256(" ".join([parent_id, *parts]).encode()).hexdigest()
    return f"{prefix}_{parent_id.partition('_')[2][:13]}{digest[:11]}"


@dataclass(frozen=True)
class Secret:
    """A token or a link's code. Only its digest is stored.

    It names its workspace, so that a write can take the workspace's lock first and only then
    ask whether the secret still holds.
    """

    workspace_id: str
    text: str = field(repr=False)

    @classmethod
    def new(cls, workspace_id: str) -> "Secret":
        return cls(workspace_id, f"ally_{workspace_id.removeprefix('ws_')}_{secrets.token_hex(24)}")

    @classmethod
    def parse(cls, text: str) -> "Secret | None":
        match = _SECRET.fullmatch(text.strip())
        return cls(f"ws_{match['workspace']}", match[0]) if match else None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
