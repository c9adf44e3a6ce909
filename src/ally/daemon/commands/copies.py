"""Bringing untracked files of the owner's folder into a checkout, as `worktrees.copy` lists."""

import asyncio
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.engines.drivers import DRIVERS
from ally.daemon.git.command import Git, readable
from ally.daemon.git.prepared_files import version_of
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.hosting import private
from ally.daemon.hosting.file_view import real
from ally.daemon.projects.settings import read_project_settings
from ally.daemon.workdirs.interface import WorktreePaths
from ally.home import Home

MAX_ENV_BYTES = 2**20
# Hiding a shorter value, such as a port or `true`, would garble the log.
SHORTEST_VALUE = 8
SHORTEST_SECRET = 4

_ENV_FILE = re.compile(r"(?i)(.*\.)?(env(rc)?|vars|npmrc)(\..*)?")
_PASSWORD_IN_URL = re.compile(r"://[^/:@]*:([^/@]+)@")


async def bring_copies(
    home: Home, paths: WorktreePaths, files: WorktreeFiles, wanted: Sequence[str]
) -> list[str]:
    """Copy what the checkout lacks of these paths. Return a sentence for each that it cannot."""
    notes, names = [], []
    for each in wanted:
        if why := await asyncio.to_thread(_why_not, home, paths, paths.project / each):
            notes.append(f"{each} is in `worktrees.copy`, but was not copied: {why}.")
        else:
            listing = ("ls-files", "--others", "--", str(paths.project / each))
            names += await Git(paths.checkout).names(*listing)
    return notes + await asyncio.to_thread(copy_files, home, paths, files, names)


def copy_files(
    home: Home, paths: WorktreePaths, files: WorktreeFiles, names: Sequence[str]
) -> list[str]:
    """Copy those of the owner's files that the checkout lacks, and keep them out of its commits."""
    closed = _private_paths(home, paths)
    missing = [
        name
        for name in names
        if not (os.path.lexists(files.root / name) or _is_within(paths.checkout / name, closed))
    ]
    with files.prepared.editing() as prepared:  # First, so that a crash commits none.
        prepared.copied |= dict.fromkeys(missing, "")
    faults = {name: fault for name in missing if (fault := _copy(paths, name))}
    with files.prepared.editing() as prepared:
        prepared.copied |= {name: version_of(files.root / name) for name in missing}
        for name in faults:
            del prepared.copied[name]
    return [readable(f"{name} was not copied. {fault}") for name, fault in faults.items()]


def _copy(paths: WorktreePaths, name: str) -> str:
    """Copy one file, and return why not if that fails.

    A link that leads out of the checkout is made to lead to the same place from the worktree.
    """
    if name.endswith("/"):
        return "It is a repository of its own."
    original, target = paths.checkout / name, Folder(paths.root, private=False)
    try:
        if original.is_symlink():
            inside = real(original).is_relative_to(paths.checkout)
            target.link(name, original.readlink() if inside else real(original))
        else:
            target.copy_from(Folder(paths.checkout), name)
    except (FileRefused, OSError) as error:
        return str(error)
    return ""


def copied_secrets(project: Path) -> list[str]:
    """The values in the env files that `worktrees.copy` lists, for logs to hide."""
    secrets: list[str] = []
    for path in _env_files(project):
        with suppress(FileRefused, OSError):
            text = Folder(project).read_text(str(path.relative_to(project)), MAX_ENV_BYTES)
            for name, value in dotenv_values(stream=StringIO(text), interpolate=False).items():
                secrets += _secrets_in(name, value or "")
    return secrets


def _why_not(home: Home, paths: WorktreePaths, path: Path) -> str:
    if not os.path.lexists(path):
        return "the project has no such file"
    if real(path) != path:
        return "Ally follows no links in a project"
    return "it is private" if _is_within(path, _private_paths(home, paths)) else ""


def _env_files(project: Path) -> Iterator[Path]:
    for each in read_project_settings(Folder(project)).worktrees.copies:
        inside = (Path(at, name) for at, _, names in os.walk(project / each) for name in names)
        yield from (path for path in (project / each, *inside) if _ENV_FILE.fullmatch(path.name))


def _secrets_in(name: str, value: str) -> list[str]:
    shortest = SHORTEST_SECRET if re.fullmatch(private.SECRET_VARIABLES, name) else SHORTEST_VALUE
    parts = [value, *value.splitlines(), *_PASSWORD_IN_URL.findall(value)]
    return [each for each in parts if len(each) >= shortest]


def _private_paths(home: Home, paths: WorktreePaths) -> set[Path]:
    """What is never copied. A project that Ally made lies in its home, and is not among that."""
    closed = [*private.ally_data(home), *private.owners_credentials()]
    closed += [path for driver in DRIVERS.values() for path in driver.owner_files().private]
    closed += [*private.memory_in(paths.project), paths.checkout / ".git"]
    return {each for each in map(real, closed) if not paths.project.is_relative_to(each)}


def _is_within(path: Path, folders: set[Path]) -> bool:
    return not folders.isdisjoint([path, *path.parents])
