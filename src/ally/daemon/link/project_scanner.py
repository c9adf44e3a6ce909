"""Scanning projects for the server: their repositories, base branches and writer limits."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import Folder, file_version
from ally.daemon.git.base_branch import find_base
from ally.daemon.git.command import Git, GitFailed, common_folder, has_git
from ally.daemon.projects.registry import project_folders
from ally.daemon.projects.settings import SETTINGS_FILE, ProjectSettings, read_project_settings
from ally.daemon.workdirs import ID
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.daemon.workdirs.keyed import checkout_of
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.link.frames import FoundProject, ProjectsFound

SCAN_SECONDS = 0.5

# The files of git's that decide which branch is the base, or that hold many refs.
_ABOUT_REFS = ("config", "HEAD", "packed-refs", "reftable/tables.list")


@dataclass(frozen=True)
class _Tip:
    """A base branch's commit, and the versions of the files that it was read from."""

    commit: str | None
    read_from: dict[Path, tuple[int, ...]]

    def is_current(self) -> bool:
        return all(file_version(path) == was for path, was in self.read_from.items())


class ProjectScanner:
    """Scans the projects, and caches what it finds.

    While nothing changes, a scan costs a few `stat` calls, and starts no process.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self._known: dict[str, tuple[object, FoundProject]] = {}
        self._tips: dict[str, _Tip] = {}

    async def scan(self) -> ProjectsFound:
        # A damaged list of projects is named by the run that meets it.
        with suppress(AllyError, OSError):
            stamped = await asyncio.to_thread(self._stamps)
            self._known = {name: await self._scan_project(name, *stamped[name]) for name in stamped}
        return ProjectsFound(projects=[found for _, found in self._known.values()])

    async def _scan_project(
        self, name: str, folder: Path, stamp: object
    ) -> tuple[object, FoundProject]:
        if (known := self._known.get(name)) and known[0] == stamp:
            found = known[1]
        else:
            settings = ProjectSettings()
            with suppress(AllyError, OSError):
                settings = read_project_settings(Folder(folder))
            found = FoundProject(
                id=name,
                repository=await first_commit(folder),
                writers=settings.writers,
                has_preview=bool(settings.worktrees.preview),
            )
            self._tips.pop(name, None)
        tip = self._tips.get(name)
        if found.repository and (tip is None or not await asyncio.to_thread(tip.is_current)):
            tip = self._tips[name] = await _read_tip(folder)
            found = found.model_copy(update={"tip": tip.commit})
        return stamp, found

    def _stamps(self) -> dict[str, tuple[Path, object]]:
        folders = sorted(project_folders(self._home).items())
        return {name: (at, self._stamp(name, at)) for name, at in folders if ID.fullmatch(name)}

    def _stamp(self, name: str, folder: Path) -> object:
        """A value that changes when a project has to be scanned again.

        Once a repository is known, its further commits change nothing.
        """
        checkout = None
        with suppress(OSError):
            checkout = checkout_of(folder)
        git = file_version(checkout / ".git") if checkout else ()
        settled = name in self._known and self._known[name][1].repository
        log = file_version(checkout / ".git/logs/HEAD") if checkout and not settled else ()
        return folder, file_version(folder / SETTINGS_FILE), git[:1] if settled else git, log


async def first_commit(folder: Path) -> str | None:
    """The first commit of a folder's repository, which identifies it.

    None also for a folder that lies inside a repository, but is no part of it.
    """
    with suppress(GitFailed, OSError):
        if checkout_of(folder) and await has_git():
            git = Git(folder)
            if await git.succeeds("cat-file", "-e", "HEAD:./"):
                return await git("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
    return None


async def _read_tip(project: Path) -> _Tip:
    """Read where the base branch is. Each file's version is taken before git reads that file."""
    read_from: dict[Path, tuple[int, ...]] = {}
    with suppress(AllyError, WorkdirRefused, OSError):
        if checkout := checkout_of(project):
            common = common_folder(checkout)
            files = [
                common / name for name in (*_ABOUT_REFS, "refs/heads/main", "refs/heads/master")
            ]
            read_from |= {path: file_version(path) for path in files}
            chosen = read_project_settings(Folder(project)).worktrees.base
            base = await find_base(Git(checkout), chosen)
            refs = (base.ref, base.remote_ref, f"refs/remotes/{base.remote}/HEAD")
            read_from = {common / ref: file_version(common / ref) for ref in refs} | read_from
            return _Tip(await base.find_tip() or None, read_from)
    return _Tip(None, read_from)
