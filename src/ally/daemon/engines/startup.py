"""What an engine is started with, and telling whether a start now would be the same as before."""

import os
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from ally.daemon.core.folders import file_version
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import engine_environment

Connection = TypeVar("Connection")

# On Linux this opens even what cannot be read, and gives no access to it.
_TO_HOLD = getattr(os, "O_PATH", os.O_RDONLY)
# What an engine installs there follows from the `package.json` beside it.
_PASSED_OVER = {"node_modules", ".git"}


@dataclass(frozen=True)
class Fingerprint:
    """All that tells one start of an engine from another.

    A sandbox's mounts follow files and not names, so `inodes` has the file behind each path.
    """

    connect: object
    command: Sequence[str]
    environment: Mapping[str, str] = field(repr=False)
    inodes: Mapping[str, tuple[int, int]]
    versions: Mapping[Path, tuple[int, ...]]


@dataclass(frozen=True)
class Startup(Generic[Connection]):
    """How an engine is started for a turn, up to where it would be told of a session.

    `connect` launches and greets it. `files` are the files and folders that it reads only as it
    starts. `before_waiting` is done to one that is started ahead.
    """

    connect: Callable[[Launcher, Path], AbstractAsyncContextManager[Connection]]
    launcher: Launcher
    folder: Path
    files: Sequence[Path] = ()
    before_waiting: Callable[[Connection], Awaitable[None]] | None = None

    def started(self) -> AbstractAsyncContextManager[Connection]:
        return self.connect(self.launcher, self.folder)

    def fingerprint(self) -> Fingerprint:
        """The fingerprint of a start at this moment. It blocks."""
        launcher = self.launcher
        command = launcher.isolation.around([str(launcher.program)])
        inherited = engine_environment(launcher.isolation.environment or os.environ)
        paths = {str(self.folder), *(word for word in command if word.startswith("/"))}
        files = _files_in([launcher.program, *self.files])
        return Fingerprint(
            self.connect,
            command,
            {**inherited, **launcher.environment},
            dict(_inodes_of(paths)),
            {path: version for path in files if (version := file_version(path))},
        )


@contextmanager
def holding_inodes(fingerprint: Fingerprint) -> Iterator[None]:
    """Keep these files open, so that one which replaces a deleted one cannot get its number."""
    held = []
    try:
        for path in fingerprint.inodes:
            with suppress(OSError):  # It has just gone, which the next fingerprint shows.
                held.append(os.open(path, _TO_HOLD))
        yield
    finally:
        for descriptor in held:
            os.close(descriptor)


def _inodes_of(paths: Iterable[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    for path in paths:
        with suppress(OSError):
            status = Path(path).stat()
            yield path, (status.st_dev, status.st_ino)


def _files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """These files, and all below these folders. A dot file manager makes symlinks of some."""
    seen = set()
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 - `is_dir` raises where it may not look
            yield path
        for folder, inner, names in os.walk(path, followlinks=True):
            again = (real := os.path.realpath(folder)) in seen
            seen.add(real)
            inner[:] = [] if again else sorted(set(inner) - _PASSED_OVER)
            yield from (Path(folder, name) for name in names)
