"""Reading and writing a project's memory on disk, under its lock, each change whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import ValidationError

from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.memory.contents import CORE, DAILY, TOPICS, Ledger, MemoryContents
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.journal import JOURNAL, PendingChange, Rewrite, partial_ledger, read_pending
from ally.daemon.memory.topics import summarise
from ally.daemon.memory.versions import Versions
from ally.daemon.projects.templates import keep_out_of_git
from ally.protocol.base import storable
from ally.protocol.memory import MAX_FILE_BYTES, Writer

LEDGER = "memory/ledger.json"
LOCK = ".ally/memory.lock"


@dataclass(frozen=True)
class Store:
    """One project's memory files. Its methods block."""

    folder: Folder
    clock: Clock

    @property
    def versions(self) -> Versions:
        return Versions(self.folder, self.clock)

    def read(self) -> MemoryContents:
        with self.editing(Writer.OWNER) as contents:
            return contents

    @contextmanager
    def editing(self, writer: Writer) -> Iterator[MemoryContents]:
        """Yield the memory to change, and save it, unless the block raises.

        First a change that was cut short is finished, and what an editor has changed is taken in.
        """
        keep_out_of_git(self.folder)
        with self.folder.locked(LOCK):
            if pending := read_pending(self.folder):
                self._apply_pending(pending)
            contents = MemoryContents(self._read_files(), self.read_ledger())
            with self._saving(contents, Writer.OWNER):
                for path, text in contents.files.items():
                    self.versions.keep(path, text, Writer.OWNER)
            with self._saving(contents, writer):
                yield contents

    def read_ledger(self) -> Ledger:
        try:
            return Ledger.model_validate_json(self.folder.read_text(LEDGER) or "{}")
        except ValidationError:
            raise FileRefused(
                f"{self.folder.root / LEDGER} is damaged. Restore it from a backup. Moving it away "
                "also works, but entries that were deleted may then come back."
            ) from None

    @contextmanager
    def _saving(self, contents: MemoryContents, writer: Writer) -> Iterator[None]:
        files, ledger = dict(contents.files), contents.ledger.model_dump_json()
        yield
        contents.reconcile(self.versions.digest_wrote)
        summarise(contents)
        changed = {
            path: Rewrite(before=files.get(path), after=text)
            for path, text in contents.files.items()
            if text != files.get(path)
        }
        for path, rewrite in changed.items():
            # An editor knows nothing of the lock.
            if self._read_file(path) != rewrite.before:
                raise MemoryRefused("stale_edit", f"{path} has just been changed. Try again.")
            if len(rewrite.after.encode()) > MAX_FILE_BYTES:
                raise MemoryRefused("memory_full", f"{path} is full. Delete some of its entries.")
        if changed:
            pending = PendingChange(writer=writer, files=changed, ledger=contents.ledger)
            self.folder.write(JOURNAL, pending.model_dump_json())
            if stale := self._apply_pending(pending):
                raise MemoryRefused("stale_edit", f"{stale} has just been changed. Try again.")
        elif contents.ledger.model_dump_json() != ledger:
            self._write_ledger(contents.ledger)

    def _apply_pending(self, pending: PendingChange) -> str | None:
        """Write what is left of a change. Stop at a file that was edited first, and return it."""
        ledger, stale = pending.ledger, None
        # Topics go before the core, so that a stop loses no entry that is on its way to one.
        for path in sorted(pending.files, key=lambda path: path == CORE):
            if not self._rewrite(path, pending.files[path], pending.writer):
                ledger, stale = partial_ledger(self._read_files(), self.read_ledger(), ledger), path
                break
        self._write_ledger(ledger)
        self.folder.remove(JOURNAL)
        return stale

    def _rewrite(self, path: str, rewrite: Rewrite, writer: Writer) -> bool:
        """Write a file's new text, unless an editor has changed the file.

        Return whether the file has got that text, now or before the edit.
        """
        text = self._read_file(path)
        if text == rewrite.before:
            self.folder.write(path, rewrite.after)
        elif text != rewrite.after:
            return self.versions.is_newest(path, rewrite.after)
        self.versions.keep(path, rewrite.after, writer)
        return True

    def _write_ledger(self, ledger: Ledger) -> None:
        self.folder.write(LEDGER, ledger.model_dump_json(indent=1))

    def _read_files(self) -> dict[str, str]:
        named = [
            f"{above}/{name}" for above in (TOPICS, DAILY) for name in self.folder.sizes(above)
        ]
        paths = [path for path in (CORE, *named) if path.endswith(".md") and storable(path) == path]
        return {path: text for path in paths if (text := self._read_file(path)) is not None}

    def _read_file(self, path: str) -> str | None:
        return self.folder.read_text(path, MAX_FILE_BYTES)
