"""Where a piece of memory was learnt, and so who may be told it.

A *place* is the id of a channel or DM. A text has the places of all that its writer had read, and
goes only to a run whose readers can read every one of them. With no places, it goes everywhere.
"""

from collections.abc import Collection, Iterable

from ally.protocol.link.orders import SharedChannels
from ally.protocol.memory import ArchiveRecord, RecordKind
from ally.protocol.runs import Failure

# Stands for a place that nobody else reads, and for one that is not known.
OWNER_ONLY = "owner"
# The conversation of the records that come from the owner's terminal sessions.
TERMINAL = "terminal"

# The places that all of a run's readers can read. None if the owner is its only reader.
Readable = frozenset[str] | None

_FAILURES = frozenset(Failure)


def as_readable(channel_ids: Iterable[str] | None) -> Readable:
    return None if channel_ids is None else frozenset(channel_ids)


def may_read(readable: Readable, places: Collection[str]) -> bool:
    return readable is None or readable.issuperset(places)


def merged(*groups: Iterable[str]) -> list[str]:
    """Combine the places of several texts, for a text that was made from them."""
    places = {place for group in groups for place in group}
    return [OWNER_ONLY] if OWNER_ONLY in places else sorted(places)


def place_of(record: ArchiveRecord) -> str:
    """The place that a record belongs to.

    Terminal sessions are the owner's alone. So are an engine's errors and its requests for
    approval, wherever the run was.
    """
    failure = record.kind is RecordKind.BLOCKER and record.state in _FAILURES
    request = record.kind is RecordKind.APPROVAL and not record.message_id
    if failure or request or record.conversation_id == TERMINAL:
        return OWNER_ONLY
    in_thread_or_task = ":" in record.place or "/" in record.place
    return record.home_id or (OWNER_ONLY if in_thread_or_task else record.conversation_id)


def by_readers(
    records: Iterable[ArchiveRecord], shared: SharedChannels
) -> dict[Readable, list[ArchiveRecord]]:
    """Group records by who may read them, so that a digest reads each group apart.

    Each key is what else the digest may read with that group. The public channels are one group,
    and the places that only the owner reads are another.
    """
    public = frozenset(shared.public)
    readable: dict[str, Readable] = dict.fromkeys(public, public)
    readable |= {channel_id: public | {channel_id} for channel_id in shared.private}
    readable |= {channel_id: frozenset([channel_id]) for channel_id in shared.bridged}
    groups: dict[Readable, list[ArchiveRecord]] = {}
    for record in records:
        groups.setdefault(readable.get(place_of(record)), []).append(record)
    return groups
