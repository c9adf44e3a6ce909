"""Turns each frame's audience into the people who may have it now."""

from dataclasses import dataclass

from ally.server.chat.conversations.access import private_readers
from ally.server.core.events.log import EVERYONE, Audience, LogEntry, read_log
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

PAGE = 500


@dataclass(frozen=True)
class Addressed:
    position: int | None
    frame: str
    readers: set[str] | None  # None: everyone in the workspace.
    audience: Audience

    def is_for(self, actor: Actor) -> bool:
        """A limited token gets what all of a conversation's readers do, and nothing personal."""
        if not (self.readers is None or actor.member_id in self.readers):
            return False
        if actor.limits.has_all_rights or self.audience == EVERYONE:
            return True
        return self.audience.home_id is not None and actor.limits.reaches(self.audience.home_id)


def read_addressed(tx: Transaction, after: int) -> list[Addressed]:
    """Read the next page of the log, with the readers of each event."""
    return address(tx, read_log(tx, after, PAGE))


def address(tx: Transaction, entries: list[LogEntry]) -> list[Addressed]:
    top_levels = (each.audience.home_id or each.audience.within_id for each in entries)
    private = private_readers(tx, set(filter(None, top_levels)))

    def readers(audience: Audience) -> set[str] | None:
        if audience == EVERYONE or (audience.home_id and audience.home_id not in private):
            return None
        if audience.within_id in private:
            return private[audience.within_id].intersection(audience.member_ids)
        return private.get(audience.home_id or "", set()).union(audience.member_ids)

    return [
        Addressed(each.position, each.frame, readers(each.audience), each.audience)
        for each in entries
    ]
