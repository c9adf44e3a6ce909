"""A notebook on disk: read and written under the project's lock, with each version kept."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from pydantic import ValidationError

from ally.daemon.assets import keep_out_of_git
from ally.daemon.clock import Clock
from ally.daemon.folders import FileRefused, Folder
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.notebook import CORE, DAILY, TOPICS, Ledger, Notebook
from ally.daemon.memory.topics import summarise
from ally.protocol.base import storable
from ally.protocol.memory import MAX_FILE_BYTES, MemoryVersion, Writer

LEDGER = "memory/ledger.json"
LOCK = ".ally/memory.lock"
VERSIONS = ".ally/versions"

_STAMP = "%Y%m%dT%H%M%S%z"
_VERSION = re.compile(r"(\d+)-(\d{8}T\d{6}\+0000)-(digest|owner)-(\w+)\.md")


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Store:
    """Its methods block."""

    folder: Folder
    clock: Clock

    def read(self) -> Notebook:
        with self.editing(Writer.OWNER) as notebook:
            return notebook

    @contextmanager
    def editing(self, writer: Writer) -> Iterator[Notebook]:
        """What an editor has changed is taken in first. If the block raises, no more is written."""
        keep_out_of_git(self.folder)
        with self.folder.locked(LOCK):
            notebook = Notebook(self._read_files(), self.read_ledger())
            with self._saving(notebook, Writer.OWNER):
                for path, text in notebook.files.items():
                    self._keep(path, text, Writer.OWNER)
            with self._saving(notebook, writer):
                yield notebook

    def read_ledger(self) -> Ledger:
        try:
            return Ledger.model_validate_json(self.folder.read_text(LEDGER) or "{}")
        except ValidationError:
            raise FileRefused(
                f"{self.folder.root / LEDGER} is damaged. Restore it from a backup. Moving it away "
                "also works, but entries that were deleted may then come back."
            ) from None

    def versions(self, path: str) -> list[MemoryVersion]:
        """Newest first. The newest is the file as it is."""
        return [
            MemoryVersion(
                number=int(name[1]),
                at=datetime.strptime(name[2], _STAMP).astimezone(UTC),
                writer=Writer(name[3]),
            )
            for name in reversed(self._kept(path))
        ]

    def read_version(self, path: str, number: int) -> str:
        for name in self._kept(path):
            if int(name[1]) == number:
                return self.folder.read_text(f"{_versions_of(path)}/{name[0]}") or ""
        raise MemoryRefused("no_such_version", f"{path} has no version {number}.")

    @contextmanager
    def _saving(self, notebook: Notebook, writer: Writer) -> Iterator[None]:
        files, ledger = dict(notebook.files), notebook.ledger.model_dump_json(indent=1)
        yield
        notebook.reconcile()
        summarise(notebook)
        changed = {path: text for path, text in notebook.files.items() if text != files.get(path)}
        for path, text in changed.items():
            # An editor knows nothing of the lock.
            if self._read_file(path) != files.get(path):
                raise MemoryRefused("stale_edit", f"{path} has just been changed. Try again.")
            if len(text.encode()) > MAX_FILE_BYTES:
                raise MemoryRefused("memory_full", f"{path} is full. Delete some of its entries.")
        # Topics go before the core, so that a crash loses no entry that is on its way to one.
        for path in sorted(changed, key=lambda path: path == CORE):
            self.folder.write(path, changed[path])
            self._keep(path, changed[path], writer)
        if (now := notebook.ledger.model_dump_json(indent=1)) != ledger:
            self.folder.write(LEDGER, now)

    def _read_files(self) -> dict[str, str]:
        named = [
            f"{above}/{name}" for above in (TOPICS, DAILY) for name in self.folder.sizes(above)
        ]
        paths = [path for path in (CORE, *named) if path.endswith(".md") and storable(path) == path]
        return {path: text for path in paths if (text := self._read_file(path)) is not None}

    def _read_file(self, path: str) -> str | None:
        text = self.folder.read_text(path, MAX_FILE_BYTES)
        return text and storable(text)

    def _keep(self, path: str, text: str, writer: Writer) -> None:
        kept = self._kept(path)
        if kept and kept[-1][4] == version_of(text):
            return
        number, now = int(kept[-1][1]) + 1 if kept else 1, self.clock.now().astimezone(UTC)
        name = f"{number:06}-{now:{_STAMP}}-{writer}-{version_of(text)}.md"
        self.folder.write(f"{_versions_of(path)}/{name}", text)

    def _kept(self, path: str) -> list[re.Match[str]]:
        names = self.folder.sizes(_versions_of(path))
        return [match for name in names if (match := _VERSION.fullmatch(name))]


def _versions_of(path: str) -> str:
    return f"{VERSIONS}/{path.removeprefix('memory/')}"
