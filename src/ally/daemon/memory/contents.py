"""A project's memory as a value: the text of its files, and a ledger of who wrote and deleted what.

The files are the truth about what is remembered. The ledger is what Ally last saw in them, so a
change that was made in an editor shows as a difference, and counts just as one made in Ally.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Self

from pydantic import Field, model_validator

from ally.daemon.core.state_files import StoredModel
from ally.daemon.memory import markdown
from ally.daemon.memory.archive import run_of
from ally.daemon.memory.markdown import Block, is_record, key_of
from ally.daemon.memory.places import OWNER_ONLY, merged
from ally.protocol.memory import Writer

CORE = "memory/long-term/MEMORY.md"
TOPICS = "memory/long-term/topics"
DAILY = "memory/daily"
LEDGER = "memory/ledger.json"
LONG_TERM = "long-term"
USUAL_SUBJECT = "Notes"
# A shorter text turns up by chance inside others.
SHORTEST_REPEAT = 10

_SUMMARY_PREFIX = "summary "


class LedgerEntry(StoredModel):
    text: str
    scope: str = Field(description="`long-term`, or the path of a day's notes.")
    sources: list[str]
    writer: Writer
    places: list[str] = Field([], description="Where it was learnt.")

    @model_validator(mode="after")
    def _close_if_places_are_unknown(self) -> Self:
        """Keep a digest's line or a topic's summary to the owner, if it has no places stored."""
        if "places" not in self.model_fields_set:
            digested = self.writer is Writer.DIGEST or any(map(is_record, self.sources))
            self.places = [OWNER_ONLY] if digested or self.text.startswith(f"`{TOPICS}/") else []
        return self


class Ledger(StoredModel):
    """Who wrote and deleted each entry, by id, and how far digests have read the archive."""

    known: dict[str, LedgerEntry] = Field(default_factory=dict)
    forgotten: dict[str, LedgerEntry] = Field(default_factory=dict)
    digested: dict[str, int] = Field(default_factory=dict)
    subjects: dict[str, list[str]] = Field(
        default_factory=dict,
        description="The headings that digests have worded, by key, with their places.",
    )


@dataclass(frozen=True)
class Entry:
    id: str
    path: str
    block: Block

    @property
    def text(self) -> str:
        return self.block.text


def daily_path(day: date) -> str:
    return f"{DAILY}/{day}.md"


def scope_of(path: str) -> str:
    """The scope in which an entry's id is unique: a day's notes, or all of long-term memory.

    So an entry keeps its id when it moves between the core and a topic.
    """
    return path if path.startswith(DAILY) else LONG_TERM


def entry_id(path: str, text: str) -> str:
    return "e" + sha256(f"{scope_of(path)} {key_of(text)}".encode()).hexdigest()[:12]


def summary_comment(text: str) -> str:
    """The checksum comment on a topic's summary. It no longer fits once the owner edits that."""
    return f"{_SUMMARY_PREFIX}{sha256(text.encode()).hexdigest()[:6]}"


def is_summary(block: Block) -> bool:
    return bool(block.comment) and block.comment == summary_comment(block.text)


@dataclass
class MemoryContents:
    files: dict[str, str]
    ledger: Ledger

    @property
    def topics(self) -> list[str]:
        return sorted(path for path in self.files if path.startswith(TOPICS))

    @property
    def days(self) -> list[str]:
        """The paths of the days' notes, newest first."""
        return sorted((path for path in self.files if path.startswith(DAILY)), reverse=True)

    @property
    def withheld_runs(self) -> set[str]:
        """The runs that a deleted entry came from, which a digest reads no more."""
        return {run_of(each) for gone in self.ledger.forgotten.values() for each in gone.sources}

    @property
    def headings(self) -> set[str]:
        """The keys of the headings in the core and the topics."""
        documents = (self.files.get(path, "") for path in (CORE, *self.topics))
        return {key_of(block.subject) for each in documents for block in markdown.blocks(each)}

    @property
    def places(self) -> list[str]:
        """The places of all its entries and headings."""
        entries = (known.places for known in self.ledger.known.values())
        return merged(*entries, *self.ledger.subjects.values())

    def places_of(self, entry: Entry) -> list[str]:
        return self.ledger.known[entry.id].places

    def entries(self, paths: Iterable[str] | None = None) -> list[Entry]:
        return [
            Entry(entry_id(path, block.text), path, block)
            for path in ([CORE, *self.topics, *self.days] if paths is None else paths)
            for block in markdown.blocks(self.files.get(path, ""))
            if not (block.is_heading or is_summary(block))
        ]

    def long_term(self) -> list[Entry]:
        return self.entries([CORE, *self.topics])

    def is_owners(self, entry: Entry) -> bool:
        return self.ledger.known[entry.id].writer is Writer.OWNER

    def reconcile(self, digest_wrote: Callable[[Entry], bool]) -> None:
        """Update the ledger to match the files, counting each difference as the owner's edit.

        A line for which `digest_wrote` holds stays a digest's, also if the ledger has lost it.
        """
        ledger, present = self.ledger, {entry.id: entry for entry in self.entries()}
        if "subjects" not in ledger.model_fields_set:
            ledger.subjects = {
                key: [OWNER_ONLY] for key in sorted(self._subjects_maybe_from_digests())
            }
        missing = [known for key, known in ledger.known.items() if key not in present]
        for entry in present.values():
            if entry.id not in ledger.known:
                # It is back after an undo, or after a look at a file that was half saved.
                restored = ledger.forgotten.pop(entry.id, None)
                ledger.known[entry.id] = restored or self._new_ledger_entry(
                    entry, missing, digest_wrote
                )
            if (known := ledger.known[entry.id]).text != entry.text:
                known.text, known.writer = entry.text, Writer.OWNER
        gone = {key: ledger.known.pop(key) for key in list(ledger.known) if key not in present}
        ledger.forgotten |= gone
        if facts := [known for known in gone.values() if known.scope == LONG_TERM]:
            self._drop_notes_on(facts)

    def overlook_missing(self) -> None:
        """Keep the entries that the files lack from counting as deleted by the owner."""
        present = {entry.id for entry in self.entries()}
        self.ledger.known = {key: each for key, each in self.ledger.known.items() if key in present}

    def add(
        self,
        path: str,
        subject: str,
        text: str,
        sources: Sequence[str],
        writer: Writer,
        places: Sequence[str],
    ) -> None:
        self.insert(path, subject, [markdown.item(text, sources)])
        self.register(path, text, sources, writer, places)

    def insert(self, path: str, subject: str, items: Iterable[str]) -> None:
        """Put lines into a file, at the end of a subject. The ledger stays as it is."""
        document = self.files.get(path) or f"# {title_of(path)}\n"
        self.files[path] = markdown.insert(document, subject, "\n".join(items))

    def rewrite(
        self, entry: Entry, text: str, sources: Sequence[str], places: Sequence[str]
    ) -> None:
        """Put the owner's text in an entry's place."""
        line = markdown.item(text, sources)
        self.files[entry.path] = markdown.replace(self.files[entry.path], entry.block, [line])
        self.register(entry.path, text, sources, Writer.OWNER, places)

    def register(
        self, path: str, text: str, sources: Sequence[str], writer: Writer, places: Sequence[str]
    ) -> None:
        text = markdown.one_line(text)
        self.ledger.forgotten.pop(entry_id(path, text), None)
        self.ledger.known[entry_id(path, text)] = LedgerEntry(
            text=text,
            scope=scope_of(path),
            sources=list(dict.fromkeys(sources)),
            writer=writer,
            places=list(places),
        )

    def erase(self, entries: Iterable[Entry]) -> None:
        """Take lines out of the files. `reconcile` then finds that the owner deleted them."""
        by_path = defaultdict(list)
        for entry in entries:
            by_path[entry.path].append(entry.block)
        for path, blocks in by_path.items():
            self.files[path] = markdown.remove(self.files[path], blocks)

    def drop(self, entries: Sequence[Entry]) -> None:
        """Remove entries that are merely out of date, so that they may be learned again."""
        self.erase(entries)
        for entry in entries:
            self.ledger.known.pop(entry.id, None)

    def _new_ledger_entry(
        self, entry: Entry, missing: list[LedgerEntry], digest_wrote: Callable[[Entry], bool]
    ) -> LedgerEntry:
        """Make the ledger's entry for a new line. A corrected line keeps the places that it had."""
        records = set(entry.block.records)
        by_digest = bool(records) and digest_wrote(entry)
        corrected = [known.places for known in missing if records.intersection(known.sources)]
        if corrected and not by_digest:
            places = merged(*corrected)
        else:
            places = (
                [OWNER_ONLY] if records or entry.block.comment.startswith(_SUMMARY_PREFIX) else []
            )
        if by_digest and scope_of(entry.path) == LONG_TERM:
            self.ledger.subjects.setdefault(key_of(entry.block.subject), [OWNER_ONLY])
        return LedgerEntry(
            text=entry.text,
            scope=scope_of(entry.path),
            sources=entry.block.sources,
            writer=Writer.DIGEST if by_digest else Writer.OWNER,
            places=places,
        )

    def _subjects_maybe_from_digests(self) -> set[str]:
        """The headings that a digest may have worded: those over a digested line, or over none."""
        blocks = [entry.block for entry in self.long_term()]
        bare = self.headings - {key_of(block.subject) for block in blocks}
        return bare | {key_of(block.subject) for block in blocks if block.records}

    def _drop_notes_on(self, facts: list[LedgerEntry]) -> None:
        """Drop the daily notes that repeat these deleted facts, since runs are given notes too."""
        notes = [entry for entry in self.entries(self.days) if not self.is_owners(entry)]
        deleted = Forgotten(facts)
        self.drop([note for note in notes if deleted.covers(note.text, note.block.sources)])


class Forgotten:
    """Deleted entries, to hold new lines against."""

    def __init__(self, entries: Collection[LedgerEntry]) -> None:
        self._keys = {key_of(each.text) for each in entries}
        self._long_keys = [key for key in self._keys if len(key.encode()) >= SHORTEST_REPEAT]
        self._runs = {run_of(source) for each in entries for source in each.sources}

    def covers(self, text: str, sources: Iterable[str]) -> bool:
        """Whether a text repeats one of them, or comes from the same run."""
        key = key_of(text)
        repeats = key in self._keys or any(theirs in key for theirs in self._long_keys)
        return repeats or not self._runs.isdisjoint(map(run_of, sources))


def title_of(path: str) -> str:
    return "Memory" if path == CORE else path.rpartition("/")[2].removesuffix(".md")
