"""The program that swaps a merge's files into the owner's checkout, or back out.

It is a process of its own, so that it reaches its end even if the daemon is killed. It imports
only the standard library, so that it starts at once.

    python swap.py apply FOLDER     swap, and settle
    python swap.py settle FOLDER    undo a swap that did not move the branch, and clean up

FOLDER holds the journal, the new files in `files/new`, and the index before and after. Files are
only renamed, so none is ever half written. Moving the branch comes last, and decides the outcome.
"""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

JOURNAL = "journal.json"
# Exit statuses. What is printed gives the details.
FAILED, CHANGED_MEANWHILE, LOCKED, NOT_UNDONE = 1, 3, 4, 5

_OUR_LOCK = b"Ally is merging. If it was cut short, start its daemon, which undoes the merge.\n"
# A folder is left alone if it holds something of the owner's, is gone, or is not ours to remove.
_STAYS = (errno.ENOTEMPTY, errno.ENOENT, errno.ENOTDIR, errno.EBUSY, errno.EACCES, errno.EPERM)

Version = list[int]


class Stopped(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


@dataclass(frozen=True)
class Journal:
    """A swap. Its folders are relative to the journal's, since the repository may be moved."""

    checkout: str
    own: str  # Git's folder for that checkout.
    ref: str
    old: str
    new: str
    reason: str  # For the reflog.
    outgoing: dict[str, Version]
    incoming: dict[str, Version]
    emptied: dict[str, int]  # The folders that go if empty, innermost first, with their modes.
    made: list[str]  # The folders that are made, outermost first.
    old_index: Version
    new_index: Version


def version(path: Path) -> Version:
    """A value that an edit changes, and a rename does not. Empty if nothing is there."""
    try:
        found = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [found.st_ino, found.st_mode, found.st_size, found.st_mtime_ns]


def is_direct(path: Path) -> bool:
    """Whether no symlink leads to it."""
    return os.path.realpath(path.parent) == str(path.parent)


def _is_free(path: Path) -> bool:
    return is_direct(path) and path.parent.is_dir() and not version(path)


class Swap:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.journal = Journal(**json.loads((folder / JOURNAL).read_text()))
        self.checkout = (folder / self.journal.checkout).resolve()
        self.index = (folder / self.journal.own).resolve() / "index"
        self.lock = self.index.with_name("index.lock")

    def apply(self) -> None:
        journal = self.journal
        self._take_lock()
        if version(self.index) != journal.old_index or not self._is_at_old_commit():
            raise Stopped(CHANGED_MEANWHILE, "git's index")
        for number, (name, was) in enumerate(journal.outgoing.items()):
            self._expect(name, was).rename(self._kept(number))
        self._remove_empty(list(journal.emptied))
        for name in journal.made:
            self._expect(name, []).mkdir()
        for name in journal.incoming:
            path = self._expect(name, [])
            if not path.parent.exists():  # Only the case of its name changes, and it was emptied.
                path.parent.mkdir(parents=True)
            (self.folder / "files/new" / name).rename(path)
        (self.folder / "index.new").replace(self.index)
        self._git("update-ref", "-m", journal.reason, journal.ref, journal.new, journal.old)

    def settle(self) -> None:
        """Undo the swap unless the checkout has moved on, by this merge or by its owner's doing."""
        if self._is_at_old_commit():
            self._undo()
        with suppress(FileNotFoundError):
            if self.lock.read_bytes() == _OUR_LOCK:
                self.lock.unlink()
        (self.folder / JOURNAL).unlink()

    def _undo(self) -> None:
        """Put the old files back. One that the owner has changed since stays as it is."""
        journal = self.journal
        for name, ours in journal.incoming.items():
            if version(self.checkout / name) == ours:
                (self.checkout / name).unlink()
        self._remove_empty(journal.made[::-1])
        for name, mode in reversed(journal.emptied.items()):
            if _is_free(path := self.checkout / name):
                path.mkdir()
                path.chmod(mode)
        for number, name in enumerate(journal.outgoing):
            if version(self._kept(number)) and _is_free(path := self.checkout / name):
                self._kept(number).rename(path)
        if version(self.index) == journal.new_index:
            (self.folder / "index.old").replace(self.index)

    def _take_lock(self) -> None:
        """Lock the index as git does, so that nobody commits a tree that is half swapped."""
        (draft := self.folder / "lock").write_bytes(_OUR_LOCK)
        try:
            try:
                os.link(draft, self.lock)
            except OSError as error:
                if error.errno not in (errno.EPERM, errno.ENOTSUP):
                    raise
                with self.lock.open("xb") as lock:  # This file system has no links.
                    lock.write(_OUR_LOCK)
        except FileExistsError:
            raise Stopped(LOCKED, str(self.lock)) from None

    def _expect(self, name: str, expected: Version) -> Path:
        if version(path := self.checkout / name) != expected or not is_direct(path):
            raise Stopped(CHANGED_MEANWHILE, name)
        return path

    def _kept(self, number: int) -> Path:
        return self.folder / "files/old" / str(number)

    def _remove_empty(self, folders: list[str]) -> None:
        for path in (self.checkout / name for name in folders):
            try:
                if is_direct(path):
                    path.rmdir()
            except OSError as error:
                if error.errno not in _STAYS:
                    raise

    def _is_at_old_commit(self) -> bool:
        if not self.checkout.is_dir():
            return False
        found = self._git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD").split()
        return found == [self.journal.old, self.journal.ref]

    def _git(self, *arguments: str) -> str:
        command = ["git", "-c", "core.hooksPath=/dev/null", *arguments]
        # Git inherits the daemon's lock on FOLDER, so that nothing is settled while it runs.
        done = subprocess.run(
            command, cwd=self.checkout, capture_output=True, check=False, close_fds=False
        )
        if done.returncode:
            raise Stopped(FAILED, os.fsdecode(done.stderr).strip())
        return os.fsdecode(done.stdout)


def settle(folder: Path) -> None:
    try:
        if (folder / JOURNAL).exists():
            Swap(folder).settle()
    except (OSError, Stopped) as error:
        raise Stopped(NOT_UNDONE, str(error)) from error
    # What is left here is in nobody's way, and the next merge tries again.
    shutil.rmtree((folder / "files").resolve(), ignore_errors=True)
    shutil.rmtree(folder, ignore_errors=True)


def main(verb: str, folder: Path) -> int:
    for each in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    try:
        try:
            if verb == "apply":
                Swap(folder).apply()
        finally:
            settle(folder)
    except (OSError, Stopped) as error:
        sys.stdout.buffer.write(os.fsencode(str(error)))
        return error.status if isinstance(error, Stopped) else FAILED
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
