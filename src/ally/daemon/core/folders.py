"""Reading and writing Ally's files in a project, without ever following a symlink.

An agent's shell can write there, and could plant one.
"""

import errno
import fcntl
import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from ally.errors import AllyError
from ally.text import NotText, decode_exactly

LOCK_SECONDS = 10
MAX_BYTES = 2**28


class FileRefused(AllyError):
    """A file in a project cannot be used as it is."""


@dataclass(frozen=True)
class Folder:
    """A folder whose files are reached by paths relative to `root`.

    What is made in a `private` one is for this OS user alone.
    """

    root: Path
    private: bool = True

    def read(self, path: str, most_bytes: int = MAX_BYTES) -> bytes | None:
        try:
            with self._open(path, os.O_RDONLY, "rb") as file:
                data = file.read(min(os.fstat(file.fileno()).st_size, most_bytes) + 1)
        except FileNotFoundError:
            return None
        if len(data) > most_bytes:
            raise FileRefused(f"{self.root / path} is over {most_bytes:,} bytes. Shorten it.")
        return data

    def read_text(self, path: str, most_bytes: int = MAX_BYTES) -> str | None:
        """Read a file as UTF-8, or as its BOM says, with any line ends. None if it is missing."""
        if (data := self.read(path, most_bytes)) is None:
            return None
        try:
            text = decode_exactly(data)
        except NotText as error:
            raise FileRefused(f"{self.root / path}, {error}. Save the file as UTF-8.") from None
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def write(self, path: str, text: str) -> None:
        self.write_bytes(path, text.encode())

    def write_bytes(self, path: str, content: bytes) -> None:
        """Replace a file in one durable step."""
        above, _, name = path.rpartition("/")
        draft = f".{uuid4().hex}.tmp"
        with self._inside(above, make=True) as folder:
            try:
                with self._open(f"{above}/{draft}", os.O_WRONLY | os.O_CREAT, "wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                os.rename(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(draft, dir_fd=folder)
            os.fsync(folder)

    def copy_from(self, source: "Folder", path: str) -> None:
        """Copy a file to the same path here, where nothing may be yet."""
        new = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with source._open(path, os.O_RDONLY, "rb") as original, self._open(path, new, "wb") as copy:
            os.fchmod(copy.fileno(), os.fstat(original.fileno()).st_mode & 0o777)
            try:
                shutil.copyfileobj(original, copy)
                copy.flush()
            except OSError:  # Half of it would pass for the whole next time.
                self.remove(path)
                raise

    def link(self, path: str, target: Path) -> None:
        above, _, name = path.rpartition("/")
        with self._inside(above, make=True) as folder:
            os.symlink(target, name, dir_fd=folder)

    def append_line(self, path: str, line: str) -> None:
        """Append a line to a file.

        If a crash has cut the last line short, this one still starts on a line of its own.
        """
        with self._open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, "ab") as file:
            size = os.fstat(file.fileno()).st_size
            torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
            file.write(b"\n" * torn + line.encode() + b"\n")

    def remove(self, path: str) -> None:
        above, _, name = path.rpartition("/")
        with suppress(FileNotFoundError), self._inside(above) as folder:
            os.unlink(name, dir_fd=folder)

    def make(self, path: str) -> None:
        with self._inside(path, make=True):
            pass

    def has(self, path: str) -> bool:
        """Whether anything at all has this name."""
        return os.path.lexists(self.root / path)

    def sizes(self, path: str) -> dict[str, int]:
        """The size of each entry in a folder, in order of name.

        Hidden files, such as editors leave, are left out.
        """
        sizes = {}
        with suppress(FileNotFoundError), self._inside(path) as folder, os.scandir(folder) as found:
            for each in found:
                with suppress(FileNotFoundError):
                    sizes[each.name] = each.stat(follow_symlinks=False).st_size
        return {name: sizes[name] for name in sorted(sizes) if not name.startswith(".")}

    def names(self, path: str) -> list[str]:
        """The names that `sizes` gives, without a look at each entry."""
        with suppress(FileNotFoundError), self._inside(path) as folder, os.scandir(folder) as found:
            return sorted([each.name for each in found if not each.name.startswith(".")])
        return []

    def files_below(self, path: str) -> dict[str, os.stat_result]:
        """The plain files at any depth below a folder, by their paths. Hidden ones are left out."""
        files = {}
        with suppress(FileNotFoundError), self._inside(path) as top:
            for above, _, names, folder in os.fwalk(dir_fd=top):
                for name in (name for name in names if not name.startswith(".")):
                    with suppress(FileNotFoundError):
                        status = os.stat(name, dir_fd=folder, follow_symlinks=False)
                        files[os.path.normpath(f"{path}/{above}/{name}")] = status
        return {name: status for name, status in files.items() if stat.S_ISREG(status.st_mode)}

    @contextmanager
    def locked(self, path: str) -> Iterator[None]:
        """Hold a lock file for the block, against other threads and other processes alike."""
        deadline = time.monotonic() + LOCK_SECONDS
        with self._open(path, os.O_RDWR | os.O_CREAT, "ab") as file:
            while not _try_lock(file):
                if time.monotonic() > deadline:
                    raise FileRefused(f"Another program holds {self.root / path}. Try again.")
                time.sleep(0.01)
            yield

    def _open(self, path: str, flags: int, mode: str) -> BinaryIO:
        above, _, name = path.rpartition("/")
        with self._inside(above, make=bool(flags & os.O_CREAT)) as folder, self._refusing(path):
            # Opening a pipe would otherwise wait for its other end.
            flags |= os.O_NOFOLLOW | os.O_NONBLOCK
            descriptor = os.open(name, flags, 0o600 if self.private else 0o666, dir_fd=folder)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.close(descriptor)
            raise FileRefused(f"{self.root / path} is not a plain file. Move it away.")
        return os.fdopen(descriptor, mode)  # type: ignore[return-value]

    @contextmanager
    def _inside(self, path: str, *, make: bool = False) -> Iterator[int]:
        flags = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
        folder = os.open(self.root, flags)
        try:
            for name in filter(None, path.split("/")):
                if make:
                    with suppress(FileExistsError):
                        os.mkdir(name, 0o700 if self.private else 0o777, dir_fd=folder)
                with self._refusing(path):
                    outer, folder = folder, os.open(name, flags, dir_fd=folder)
                os.close(outer)
            yield folder
        finally:
            os.close(folder)

    @contextmanager
    def _refusing(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in (errno.ELOOP, errno.ENOTDIR):
                error.filename = str(self.root / path)
                raise
            raise FileRefused(
                f"{self.root / path} leads through a link, or through a file in a folder's place. "
                "Ally follows no links in a project. Put the thing itself there."
            ) from None


def file_version(path: Path) -> tuple[int, ...]:
    """A value that changes whenever the file does. Empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def remove_tree(path: Path) -> None:
    """Remove a file or a folder, even if a program has made folders in it read-only.

    A symlink is removed, and never followed.
    """
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    path.chmod(0o700)
    for folder, names, _ in os.walk(path):
        for inner in (Path(folder, name) for name in names):
            if not inner.is_symlink():
                inner.chmod(0o700)
    shutil.rmtree(path)


def remove_unused(folders: Iterable[Path], unused_since: float) -> None:
    """Remove those of these folders that have not been touched since a time."""
    for folder in folders:
        with suppress(OSError):  # It is tried again at the next sweep.
            if folder.stat().st_mtime < unused_since:
                remove_tree(folder)


def _try_lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
