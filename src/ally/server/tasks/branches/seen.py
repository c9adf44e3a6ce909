"""Whether a branch is still at the commit that a person looked at before they acted."""

from ally.server.core.errors import Conflict

MOVED = "It has changed since you looked. Read its diff again."


def check_seen(seen: str | None, *heads: str | None) -> None:
    if seen not in (None, *heads):
        raise Conflict("branch_moved", MOVED)
