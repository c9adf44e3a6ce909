"""Reading and writing a project's memory on disk, under its lock, each change whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import structlog
from pydantic import ValidationError

from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.memory.contents import CORE, DAILY, LEDGER, TOPICS, Ledger, MemoryContents
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.history import History, history_of
from ally.daemon.memory.journal import JOURNAL, PendingChange, Rewrite, partial_ledger, read_pending
from ally.daemon.memory.topics import summarise
from ally.daemon.memory.versions import Versions
from ally.daemon.projects.registry import MARK, mark_folder
from ally.daemon.projects.templates import keep_out_of_git
from ally.home import Home
from ally.protocol.base import storable
from ally.protocol.memory import MAX_FILE_BYTES, Writer

log = structlog.get_logger()

LOCK = ".ally/memory.lock"


def open_store(home: Home, project: Path, clock: Clock) -> "Store":
    """Open a project's memory, and mark its folder again if a clean-up has taken the mark."""
    if not Folder(project).has(MARK):
        mark_folder(home, project)
    return Store(Folder(project), history_of(home, project), clock)


@dataclass(frozen=True)
class Store:
    """One project's memory files. Its methods block."""

    folder: Folder
    history: History
    clock: Clock

    @property
    def versions(self) -> Versions:
        return Versions(self.history.folder, self.clock)

    def read(self) -> MemoryContents:
        with self.editing(Writer.OWNER) as contents:
            return contents

    @contextmanager
    def editing(self, writer: Writer) -> Iterator[MemoryContents]:
        """Yield the memory to change, and save it, unless the block raises.

        First a change that was cut short is finished, and what an editor has changed is taken in.
        What has vanished together with Ally's own files is set aside as lost.
        """
        keep_out_of_git(self.folder)
        with self.folder.locked(LOCK):
            if wiped := self.history.is_wiped(self.folder):
                self.history.begin_anew(self.folder, self.clock.now())
            if pending := read_pending(self.folder):
                self._apply_pending(pending)
            contents = read_contents(self.folder)
            with self._saving(contents, Writer.OWNER):
                if wiped and self.history.lost_copies():
                    contents.overlook_missing()
                for path, text in contents.files.items():
                    self.versions.keep(path, text, Writer.OWNER)
            with self._saving(contents, writer):
                yield contents
            with _copying():
                self.history.keep(self.folder)

    def keep_copy(self) -> None:
        """Bring the history's copy up to date, as after the archive has grown."""
        with self.folder.locked(LOCK), _copying():
            self.history.keep(self.folder)

    def keep_copy_of_today(self) -> None:
        """The same, for today's archive alone."""
        with self.folder.locked(LOCK), _copying():
            self.history.keep_day(self.folder, self.clock.now().date())

    def read_ledger(self) -> Ledger:
        return _read_ledger(self.folder)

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
            if _read_file(self.folder, path) != rewrite.before:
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
                found = read_contents(self.folder)
                ledger, stale = partial_ledger(found.files, found.ledger, ledger), path
                break
        self._write_ledger(ledger)
        self.folder.remove(JOURNAL)
        return stale

    def _rewrite(self, path: str, rewrite: Rewrite, writer: Writer) -> bool:
        """Write a file's new text, unless an editor has changed the file.

        Return whether the file has got that text, now or before the edit.
        """
        text = _read_file(self.folder, path)
        if text == rewrite.before:
            self.folder.write(path, rewrite.after)
        elif text != rewrite.after:
            return self.versions.is_newest(path, rewrite.after)
        self.versions.keep(path, rewrite.after, writer)
        return True

    def _write_ledger(self, ledger: Ledger) -> None:
        self.folder.write(LEDGER, ledger.model_dump_json(indent=1))


@contextmanager
def _copying() -> Iterator[None]:
    """A copy that fails costs no change, and is tried again at the next use."""
    try:
        yield
    except (FileRefused, OSError) as error:
        log.warning("memory not copied to its history", cause=str(error))


def read_contents(folder: Folder) -> MemoryContents:
    return MemoryContents(_read_files(folder), _read_ledger(folder))


def _read_ledger(folder: Folder) -> Ledger:
    try:
        return Ledger.model_validate_json(folder.read_text(LEDGER) or "{}")
    except ValidationError:
        raise FileRefused(
            f"{folder.root / LEDGER} is damaged. Restore it from a backup. Moving it away "
            "also works, but entries that were deleted may then come back."
        ) from None


def _read_files(folder: Folder) -> dict[str, str]:
    named = [f"{above}/{name}" for above in (TOPICS, DAILY) for name in folder.names(above)]
    paths = [path for path in (CORE, *named) if path.endswith(".md") and storable(path) == path]
    return {path: text for path in paths if (text := _read_file(folder, path)) is not None}


def _read_file(folder: Folder, path: str) -> str | None:
    return folder.read_text(path, MAX_FILE_BYTES)
