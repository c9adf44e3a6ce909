"""The archive: one file of JSON lines for each day and conversation, only ever appended to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import sha256

from pydantic import ValidationError

from ally.daemon.core.folders import Folder
from ally.daemon.projects.templates import keep_out_of_git
from ally.protocol.memory import ArchiveRecord, RecordKind

ARCHIVE = "memory/archive"
LOCK = ".ally/archive.lock"
VERSION = 1
MOST_CHARACTERS = 100_000

# How many bytes of each file have been read, by `DAY/NAME`.
Marks = Mapping[str, int]


@dataclass(frozen=True)
class Day:
    """One day of the archive.

    `records` has all, oldest first, and `unread` the ids of those that no digest has read.
    """

    date: date
    records: list[ArchiveRecord]
    unread: set[str]
    marks: Marks


def run_source(day: date, run_id: str) -> str:
    """The prefix that the ids of a run's records share. As a source, it stands for them all."""
    return f"{day}/{sha256(run_id.encode()).hexdigest()[:8]}"


def run_of(source: str) -> str:
    return source.partition("/")[2].partition(".")[0]


def day_of(source: str) -> str:
    return source.partition("/")[0]


def append(folder: Folder, record: ArchiveRecord) -> None:
    folder.append_line(_path_of(record), record.model_dump_json(exclude_none=True))


def append_new(folder: Folder, records: Iterable[ArchiveRecord]) -> None:
    """Append the records whose ids their files do not have yet."""
    keep_out_of_git(folder)
    records = list(records)
    with folder.locked(LOCK):
        files = (folder.read(path) or b"" for path in set(map(_path_of, records)))
        known = {record.id for data in files for _, record in _records(data)}
        for record in {each.id: each for each in records if each.id not in known}.values():
            append(folder, record)


def append_messages(folder: Folder, records: list[ArchiveRecord], oldest: date) -> None:
    """Append the records of the messages that are new. None was written before `oldest`."""
    keep_out_of_git(folder)
    with folder.locked(LOCK):
        ids = {record.message_id or "" for record in records}
        # The server's day may be ahead of this machine's.
        known = list(_records_of(folder, ids, oldest - timedelta(1)))
        for record in records:
            if not any(_repeats(record, earlier) for earlier in known):
                append(folder, record)
                known.append(record)


def days(folder: Folder, since: date = date.min) -> list[date]:
    first = str(since)
    return [day for name in folder.names(ARCHIVE) if name >= first and (day := _as_day(name))]


def unread_days(folder: Folder, marks: Marks) -> list[date]:
    """The days with records that no digest has read. It goes by sizes, and opens no file."""
    return [
        day
        for day in days(folder)
        if any(size > marks.get(name, 0) for name, size in _files(folder, day).items())
    ]


def read_day(folder: Folder, day: date, marks: Marks) -> Day:
    records, unread, reached = [], set(), {}
    for name in _files(folder, day):
        data = folder.read(f"{ARCHIVE}/{name}") or b""
        # A line with no end may be half written. It is read once another follows it.
        reached[name] = data.rfind(b"\n") + 1
        for end, record in _records(data[: reached[name]]):
            records.append(record)
            if end > marks.get(name, 0):
                unread.add(record.id)
    return Day(day, sorted(records, key=lambda record: record.at.timestamp()), unread, reached)


def find_sources(folder: Folder, sources: list[str]) -> list[ArchiveRecord]:
    named, wanted = set(sources), {day_of(source) for source in sources}
    return [
        record
        for day in days(folder)
        if str(day) in wanted
        for record in read_day(folder, day, {}).records
        if record.id in named or record.id.partition(".")[0] in named
    ]


def _records_of(folder: Folder, message_ids: set[str], since: date) -> Iterator[ArchiveRecord]:
    """Yield the records of some messages. Only the lines that name one are parsed."""
    names = [name for day in days(folder, since) for name in _files(folder, day)]
    for name in names:
        data = folder.read(f"{ARCHIVE}/{name}") or b""
        if present := [each.encode() for each in message_ids if each.encode() in data]:
            lines = (line for line in data.splitlines() if any(each in line for each in present))
            yield from (record for _, record in _records(b"\n".join(lines)))


def _repeats(record: ArchiveRecord, earlier: ArchiveRecord) -> bool:
    """Whether a message is archived already. An edit is news.

    So is one that only guests' runs were given before, since no digest reads those.
    """
    same = record.text == earlier.text or record.kind is not RecordKind.INPUT
    return record.message_id == earlier.message_id and same and earlier.guest <= record.guest


def _path_of(record: ArchiveRecord) -> str:
    name = re.sub(r"[^A-Za-z0-9_-]", "_", record.conversation_id)
    return f"{ARCHIVE}/{day_of(record.id)}/{name}.ndjson"


def _records(data: bytes) -> Iterator[tuple[int, ArchiveRecord]]:
    """Parse records, each with the offset of its end.

    A torn line, or one of a later format, is skipped.
    """
    end = 0
    for line in data.splitlines(keepends=True):
        end += len(line)
        with suppress(ValidationError):
            if (record := ArchiveRecord.model_validate_json(line)).v == VERSION:
                yield end, record


def _files(folder: Folder, day: date) -> dict[str, int]:
    sizes = folder.sizes(f"{ARCHIVE}/{day}")
    return {f"{day}/{name}": size for name, size in sizes.items() if name.endswith(".ndjson")}


def _as_day(name: str) -> date | None:
    try:
        day = date.fromisoformat(name)
    except ValueError:
        return None
    return day if str(day) == name else None
