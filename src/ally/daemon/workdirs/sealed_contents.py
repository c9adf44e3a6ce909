"""Filling a sealed workdir, and clearing out unused ones. No symlink is followed."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import structlog

from ally.daemon.core.folders import remove_tree
from ally.daemon.workdirs.interface import SealedFolders, Workdir
from ally.daemon.workdirs.keyed import USED, make_folders
from ally.home import Home
from ally.protocol.link.orders import SealedInput

log = structlog.get_logger()

SKILL_FOLDERS = ("skills", ".agents/skills", ".codex/skills", ".opencode/skills", ".claude/skills")
MAX_NAME_BYTES = 120
_DISPOSABLE = ("inputs", "metadata", "skills", "scratch", "results")
# An engine takes a file of such a name for its owner's instructions.
_INSTRUCTION_NAME = re.compile(r"(agents|claude|context)(\.\w+)?\.md", re.IGNORECASE)


def lay_out(workdir: Workdir, sealed: SealedFolders) -> None:
    """Empty a sealed workdir for a new attempt, and copy the project's skills in.

    Only scratch and sessions are left from earlier attempts, so no result can be stale.
    """
    for folder in (*sealed.readable, sealed.results):
        remove_tree(folder)
    make_folders(workdir, sealed)
    for name in SKILL_FOLDERS:
        if (source := sealed.project / name).is_dir() and source.resolve() == source:
            shutil.copytree(source, sealed.skills, ignore=_not_plain, dirs_exist_ok=True)


def names_for(inputs: Sequence[SealedInput]) -> list[str]:
    """Give each input a safe, distinct file name that is close to what its sender called it."""
    names: dict[str, str] = {}
    for each in inputs:
        plain = re.sub(r"[^\w.-]+", "_", each.name).encode()[-MAX_NAME_BYTES:]
        name = stem = plain.decode(errors="ignore").lstrip(".-") or "file"
        number = 1
        while name.casefold() in names or _INSTRUCTION_NAME.fullmatch(name):
            name = f"{(number := number + 1)}-{stem}"
        names[name.casefold()] = name
    return list(names.values())


def sweep(home: Home, unused_since: float) -> None:
    """Remove the files of sealed workdirs that have not been used since a time.

    The engine's sessions stay, so that they can be resumed.
    """
    for mark in home.sealed.resolve().glob(f"*/*/{USED}"):
        try:
            if mark.resolve() == mark and mark.stat().st_mtime < unused_since:
                for name in _DISPOSABLE:
                    remove_tree(mark.with_name(name))
                mark.unlink()
        except OSError as error:
            log.warning("sealed workdir not cleared", cause=str(error))


def _not_plain(folder: str, names: list[str]) -> list[str]:
    paths = [Path(folder, name) for name in names]
    return [
        each.name for each in paths if each.is_symlink() or not (each.is_file() or each.is_dir())
    ]
