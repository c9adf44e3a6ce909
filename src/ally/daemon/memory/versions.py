"""Every version of each of memory's Markdown files, with who wrote it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import Folder
from ally.daemon.memory import markdown
from ally.daemon.memory.contents import CORE, LONG_TERM, TOPICS, Entry, scope_of
from ally.daemon.memory.errors import MemoryRefused
from ally.protocol.memory import MemoryVersion, Writer

VERSIONS = "versions"

_STAMP = "%Y%m%dT%H%M%S%z"
_NAME = re.compile(
    r"(?P<number>\d+)-(?P<at>\d{8}T\d{6}\+0000)-(?P<writer>digest|owner)-(?P<version>\w+)\.md"
)


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Versions:
    """Stores and reads the versions of memory's files in a project's history. Its methods block."""

    folder: Folder
    clock: Clock

    def of(self, path: str) -> list[MemoryVersion]:
        """List a file's versions, newest first. The newest is the file as it is."""
        return [
            MemoryVersion(
                number=int(name["number"]),
                at=datetime.strptime(name["at"], _STAMP).astimezone(UTC),
                writer=Writer(name["writer"]),
            )
            for name in reversed(self._names(path))
        ]

    def read(self, path: str, number: int) -> str:
        for name in self._names(path):
            if int(name["number"]) == number:
                return self._text(path, name)
        raise MemoryRefused("no_such_version", f"{path} has no version {number}.")

    def keep(self, path: str, text: str, writer: Writer) -> None:
        """Add a version, unless the newest has this text."""
        names = self._names(path)
        if names and names[-1]["version"] == version_of(text):
            return
        number = int(names[-1]["number"]) + 1 if names else 1
        now = self.clock.now().astimezone(UTC)
        name = f"{number:06}-{now:{_STAMP}}-{writer}-{version_of(text)}.md"
        self.folder.write(f"{_versions_of(path)}/{name}", text)

    def is_newest(self, path: str, text: str) -> bool:
        return any(name["version"] == version_of(text) for name in self._names(path)[-1:])

    def digest_wrote(self, entry: Entry) -> bool:
        """Whether the entry first appears in a digest's version of a file that can hold it."""
        paths = [entry.path]
        if scope_of(entry.path) == LONG_TERM:
            topics = self.folder.sizes(_versions_of(TOPICS))
            paths = [CORE, *(f"{TOPICS}/{name}" for name in topics)]
        return any(self._first_writer(path, entry.text) is Writer.DIGEST for path in paths)

    def _first_writer(self, path: str, text: str) -> Writer | None:
        for name in self._names(path):
            document = self._text(path, name)
            if text in document and any(block.text == text for block in markdown.blocks(document)):
                return Writer(name["writer"])
        return None

    def _text(self, path: str, name: re.Match[str]) -> str:
        return self.folder.read_text(f"{_versions_of(path)}/{name[0]}") or ""

    def _names(self, path: str) -> list[re.Match[str]]:
        names = self.folder.names(_versions_of(path))
        return [match for name in names if (match := _NAME.fullmatch(name))]


def _versions_of(path: str) -> str:
    return f"{VERSIONS}/{path.removeprefix('memory/')}"
