"""Memory while a digest changes it. Entries are kept by id, and each file is rewritten once.

So a change costs the same however much is remembered, and a rebuild takes as long for its last day
as for its first.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from ally.daemon.memory import markdown
from ally.daemon.memory.contents import (
    CORE,
    LONG_TERM,
    USUAL_SUBJECT,
    Entry,
    Forgotten,
    MemoryContents,
    entry_id,
    scope_of,
)
from ally.daemon.memory.markdown import key_of
from ally.daemon.memory.places import Readable, may_read, merged
from ally.protocol.memory import Writer


@dataclass(frozen=True)
class Line:
    """An entry, whether or not its file has it yet."""

    id: str
    path: str
    subject: str
    text: str
    sources: Sequence[str]


class Draft:
    """The ledger of the contents changes at once, and their files in `finish`."""

    def __init__(self, contents: MemoryContents) -> None:
        self.ledger = contents.ledger
        self.headings = contents.headings
        self.forgotten = Forgotten(self.ledger.forgotten.values())
        self._contents = contents
        self._stored: dict[str, list[Entry]] = defaultdict(list)  # A line can be there twice.
        self._dropped: list[Entry] = []
        self._kept: dict[str, dict[str, Line]] = defaultdict(dict)  # By scope and id.
        self._added: dict[str, dict[str, Line]] = defaultdict(dict)
        self._places = Counter(tuple(known.places) for known in self.ledger.known.values())
        for entry in contents.entries():
            self._stored[entry.id].append(entry)
            line = Line(entry.id, entry.path, entry.block.subject, entry.text, entry.block.sources)
            self._kept[scope_of(entry.path)].setdefault(entry.id, line)

    def find(self, path: str, line_id: str | None) -> Line | None:
        """Find an entry in the scope of a file."""
        scope, key = scope_of(path), line_id or ""
        return self._kept[scope].get(key) or self._added[scope].get(key)

    def is_owners(self, line: Line) -> bool:
        return self.ledger.known[line.id].writer is Writer.OWNER

    def places_of(self, line: Line) -> list[str]:
        return self.ledger.known[line.id].places

    def add(
        self, path: str, subject: str, text: str, sources: Sequence[str], places: Sequence[str]
    ) -> None:
        """Add a digest's entry, which its scope does not have."""
        text = markdown.one_line(text)
        line = Line(entry_id(path, text), path, subject, text, list(dict.fromkeys(sources)))
        self._added[scope_of(path)][line.id] = line
        self._contents.register(path, text, sources, Writer.DIGEST, places)
        self._places[tuple(places)] += 1
        if scope_of(path) == LONG_TERM:
            self.headings.add(key_of(subject))

    def drop(self, lines: Iterable[Line]) -> None:
        """Remove entries that are merely out of date, so that they may be learned again."""
        for line in lines:
            self._kept[scope_of(line.path)].pop(line.id, None)
            self._added[scope_of(line.path)].pop(line.id, None)
            self._dropped += self._stored.pop(line.id, [])
            self._places[tuple(self.ledger.known.pop(line.id).places)] -= 1

    def finish(self) -> None:
        self._contents.erase(self._dropped)
        sections = defaultdict(list)
        for line in (line for lines in self._added.values() for line in lines.values()):
            sections[line.path, line.subject].append(markdown.item(line.text, line.sources))
        for (path, subject), items in sections.items():
            self._contents.insert(path, subject, items)

    def lines_for(self, readable: Readable, path: str) -> Iterator[Line]:
        """The entries in the scope of a file that these readers may be told.

        A listing may have no room for all, so the core comes first, and then the newest.
        """
        kept, added = self._kept[scope_of(path)].values(), self._added[scope_of(path)].values()
        in_core = (line for line in kept if line.path == CORE)
        in_topics = (line for line in kept if line.path != CORE)
        lines = chain(in_core, reversed(added), in_topics) if path == CORE else chain(kept, added)
        return (line for line in lines if may_read(readable, self.places_of(line)))

    def subjects_for(self, readable: Readable) -> Callable[[str], str]:
        """What these readers are told in place of a heading, which is itself if they may be."""

        @cache
        def shown(subject: str) -> str:
            places = self.ledger.subjects.get(key_of(subject), [])
            return subject if may_read(readable, places) else USUAL_SUBJECT

        return shown

    def places_for(self, readable: Readable) -> list[str]:
        """The places of all the entries, deleted entries and headings that they may be told."""
        groups = (
            *(places for places, count in self._places.items() if count),
            *(known.places for known in self.ledger.forgotten.values()),
            *self.ledger.subjects.values(),
        )
        return merged(*(places for places in groups if may_read(readable, places)))
