"""The files in a workdir that git, an engine, an editor or Ally would run later, unasked.

Those that exist are read-only for commands. A mount needs something to cover, so a missing folder
gets an empty one for the length of the run, and a missing file is set aside if it turns up.
"""

import asyncio
import os
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NoReturn

from ally.concurrency import cancel_all
from ally.daemon.folders import FileRefused, Folder
from ally.daemon.hosting.view import real
from ally.daemon.workdirs.interface import Workdir
from ally.daemon.workdirs.keyed import checkout_of

_FOLDERS = (".ally", ".claude", ".codex")
# With an empty folder in the place of one of these, an engine would fail or start to fill it.
_WATCHED = (".git", ".mcp.json", ".opencode", "opencode.json", "opencode.jsonc")
# These are run only once the owner has agreed to them, so a new one does no harm.
_AGREED = ("ally.toml", ".envrc", ".githooks", ".gitmodules", ".husky", ".idea", ".vscode")
NAMES = frozenset([*_FOLDERS, *_WATCHED, *_AGREED])

WATCH_SECONDS = 0.1

_SET_ASIDE = (
    "{} appeared during the run, and would be run later with nobody asked. It is now {}. "
    "If you want it, rename it back."
)
_users: Counter[Path] = Counter()


def paths_in(workdir: Workdir) -> list[Path]:
    return [*_named(workdir, NAMES), *_submodules(workdir.top)]


@asynccontextmanager
async def guarding(workdir: Workdir, went_wrong: Callable[[str], None]) -> AsyncIterator["Watch"]:
    """Leave the block only once the run's processes are gone, for the last look to be final."""
    with _placeholders_in(workdir):
        watch = Watch(workdir, went_wrong)
        looking = asyncio.create_task(watch.keep_looking())
        try:
            yield watch
        finally:
            await cancel_all(looking)
            watch.look()


@contextmanager
def _placeholders_in(workdir: Workdir) -> Iterator[None]:
    """The last run in the workdir removes them, and with them any that a crash has left."""
    paths = _named(workdir, _FOLDERS if checkout_of(workdir.folder) else [*_FOLDERS, ".git"])
    for path in paths:
        with suppress(FileExistsError, PermissionError):
            path.mkdir()
    _users.update(paths)
    try:
        yield
    finally:
        _users.subtract(paths)
        for path in paths:
            if not _users[path]:
                del _users[path]
                with suppress(OSError):  # It is not empty.
                    path.rmdir()


class Watch:
    """Over the names that no mount protects: those that are missing, and links."""

    def __init__(self, workdir: Workdir, went_wrong: Callable[[str], None]) -> None:
        paths = [*_named(workdir, [*_FOLDERS, *_WATCHED]), *_submodules(workdir.top)]
        self._went_wrong = went_wrong
        # What each should be: a link to this path, or else nothing.
        self._expected = {
            path: path.readlink() if path.is_symlink() else None
            for path in paths
            if path.is_symlink() or not os.path.lexists(path)
        }

    def accept(self, written: Path) -> None:
        """A person has approved this file."""
        for path in [each for each in self._expected if written.is_relative_to(each)]:
            del self._expected[path]

    async def keep_looking(self) -> NoReturn:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            self.look()

    def look(self) -> None:
        """Rename each that is new, and put back each link."""
        for path, link in self._expected.items():
            with suppress(OSError):  # A command is at work on it, so it is met next time.
                if os.path.lexists(path) and not (path.is_symlink() and path.readlink() == link):
                    self._went_wrong(_SET_ASIDE.format(path.name, path.rename(_free_name(path))))
                if link and not path.is_symlink():
                    path.symlink_to(link)


def _named(workdir: Workdir, names: Iterable[str]) -> list[Path]:
    """In the workdir's folder, and in those above it that the run may write in."""
    levels = [workdir.folder, *workdir.folder.parents]
    return [each / name for name in names for each in levels if each.is_relative_to(workdir.top)]


def _submodules(top: Path) -> list[Path]:
    """The `.git` of each, whose configuration a `git status` at the top would obey."""
    with suppress(FileRefused, OSError):
        listed = Folder(top).read_text(".gitmodules", 2**20) or ""
        names = re.findall(r'(?m)^\s*path\s*=\s*"?([^"\n\0]+?)"?\s*$', listed)
        return [top / name / ".git" for name in names if top in real(top / name).parents]
    return []


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.unapproved{number or ''}") for number in count())
    return next(each for each in names if not os.path.lexists(each))
