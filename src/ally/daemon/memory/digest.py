"""The digest, which turns days of the archive into memory. The model only proposes changes."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from pydantic import ValidationError

from ally.daemon.core.state_files import StoredModel
from ally.daemon.memory import archive
from ally.daemon.memory.archive import Day, Marks, day_of, run_of
from ally.daemon.memory.contents import LONG_TERM, MemoryContents
from ally.daemon.memory.draft import Draft
from ally.daemon.memory.places import Readable, by_readers, merged, place_of
from ally.daemon.memory.proposal import Change, apply, read_proposal, record_line, write_prompt
from ally.daemon.memory.store import Store
from ally.daemon.memory.topics import shrink_core
from ally.protocol.link.orders import Digest, SharedChannels
from ally.protocol.memory import ArchiveRecord, DigestStatus, RecordKind, Writer

PART_BYTES = 48 * 2**10
LATEST = ".ally/digest.json"

# Has a model answer a prompt, in a session of its own.
Ask = Callable[[str], Awaitable[str]]


class _Latest(StoredModel):
    succeeded_at: datetime | None = None
    failure: str | None = None


async def digest(store: Store, kind: Digest, shared: SharedChannels, ask: Ask) -> str:
    """Digest the days that wait, or all for a rebuild, and return a summary.

    A day is written whole or not at all, and so is a rebuild.
    """
    if kind is Digest.REBUILD:
        days = await asyncio.to_thread(archive.days, store.folder)
        await _digest_days(store, days, shared, ask, afresh=True)
    else:
        days = await asyncio.to_thread(lambda: waiting_days(store, store.read()))
        days = [day for day in days if kind is Digest.NOW or day < store.clock.now().date()]
        for day in days:
            await _digest_days(store, [day], shared, ask, afresh=False)
    return f"Days digested: {len(days)}."


def waiting_days(store: Store, contents: MemoryContents) -> list[date]:
    """The days with records that are worth a model's time. The others are marked as read."""
    marks, waiting = contents.ledger.digested, []
    for each in archive.unread_days(store.folder, marks):
        day = archive.read_day(store.folder, each, marks)
        if digestible_records(day, contents.withheld_runs):
            waiting.append(each)
        else:
            marks |= day.marks
    return waiting


def digestible_records(day: Day, withheld: set[str]) -> list[ArchiveRecord]:
    """What a digest may read: the owner's own runs, less what other people said around them.

    `withheld` names runs and messages.
    """
    first: dict[object, ArchiveRecord] = {}
    for record in day.records:
        if not record.guest and record.principal == record.owner:
            # An earlier release archived a message once for each attempt that was given it.
            first.setdefault(record.message_id or record.id, record)
    return [
        record
        for record in first.values()
        if record.id in day.unread
        and withheld.isdisjoint([run_of(record.id), record.message_id])
        and record.text
        and record.kind is not RecordKind.SESSION
    ]


def in_parts(records: list[ArchiveRecord]) -> Iterator[list[ArchiveRecord]]:
    part, used = list[ArchiveRecord](), 0
    for record in records:
        size = len(record_line(len(part) + 1, record).encode()) + 1
        if part and used + size > PART_BYTES:
            yield part
            part, used = [], 0
        part.append(record)
        used += size
    if part:
        yield part


def digest_status(store: Store, contents: MemoryContents) -> DigestStatus:
    latest = _latest(store)
    return DigestStatus(
        waiting_days=waiting_days(store, contents),
        succeeded_at=latest.succeeded_at,
        failure=latest.failure,
    )


def record_result(store: Store, failure: str | None) -> None:
    succeeded_at = _latest(store).succeeded_at if failure else store.clock.now()
    latest = _Latest(succeeded_at=succeeded_at, failure=failure)
    store.folder.write(LATEST, latest.model_dump_json())


async def _digest_days(
    store: Store, days: list[date], shared: SharedChannels, ask: Ask, *, afresh: bool
) -> None:
    """Have the model digest these days, and store the changes.

    The lock is not held while the model thinks, so the changes are made on a draft first, and then
    on the real files.
    """
    contents = await asyncio.to_thread(store.read)
    withheld = await asyncio.to_thread(_withheld, store, contents)
    cleared = days if afresh else []
    draft = await asyncio.to_thread(_cleared_draft, contents, cleared)
    changes, reached = list[Change](), dict[str, int]()
    for each in days:
        marks = {} if afresh else draft.ledger.digested
        day = await asyncio.to_thread(archive.read_day, store.folder, each, marks)
        for readable, records in by_readers(digestible_records(day, withheld), shared).items():
            for part in in_parts(records):
                proposed = await _propose(draft, each, part, readable, ask)
                await asyncio.to_thread(apply, draft, proposed)
                changes += proposed
        reached |= day.marks
    await asyncio.to_thread(_commit, store, cleared, changes, reached)


async def _propose(
    draft: Draft, day: date, part: list[ArchiveRecord], readable: Readable, ask: Ask
) -> list[Change]:
    """Have the model read one part, beside the memory that the part's readers may be told.

    A model can cite the wrong record, so what it writes has the places of all that it was shown.
    """
    places = merged(map(place_of, part), draft.places_for(readable))
    answer = await ask(write_prompt(draft, readable, day, part))
    return [
        replace(change, places=tuple(places), readable=readable)
        for change in read_proposal(answer, day, part)
    ]


def _withheld(store: Store, contents: MemoryContents) -> set[str]:
    """The runs and messages that forgotten entries came from, which a digest must not read.

    A message can also be archived under a later run, as after an edit, so the runs are not enough.
    """
    facts = [known for known in contents.ledger.forgotten.values() if known.scope == LONG_TERM]
    runs = [source.partition(".")[0] for fact in facts for source in fact.sources]
    records = archive.find_sources(store.folder, runs)
    return contents.withheld_runs | {record.message_id for record in records if record.message_id}


def _commit(store: Store, cleared: list[date], changes: list[Change], reached: Marks) -> None:
    with store.editing(Writer.DIGEST) as contents:
        draft = _cleared_draft(contents, cleared)
        apply(draft, changes)
        draft.finish()
        shrink_core(contents)
        contents.ledger.digested |= reached


def _cleared_draft(contents: MemoryContents, days: list[date]) -> Draft:
    """Begin a draft without what digests wrote, as far as these days can give it again."""
    readable, withheld = set(map(str, days)), contents.withheld_runs
    contents.drop(
        [
            entry
            for entry in (contents.entries() if days else [])
            if not contents.is_owners(entry)
            and all(
                day_of(source) in readable and run_of(source) not in withheld
                for source in contents.ledger.known[entry.id].sources
            )
        ]
    )
    return Draft(contents)


def _latest(store: Store) -> _Latest:
    with suppress(ValidationError):
        return _Latest.model_validate_json(store.folder.read(LATEST) or b"{}")
    return _Latest()
