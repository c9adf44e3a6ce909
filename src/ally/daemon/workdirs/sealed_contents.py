"""Filling a sealed workdir, and clearing out unused ones. No symlink is followed."""

import shutil
from pathlib import Path

import structlog

from ally.daemon.core.folders import remove_tree
from ally.daemon.workdirs.interface import SealedFolders, Workdir
from ally.daemon.workdirs.keyed import USED, make_folders
from ally.home import Home

log = structlog.get_logger()

SKILL_FOLDERS = ("skills", ".agents/skills", ".codex/skills", ".opencode/skills", ".claude/skills")
_DISPOSABLE = ("inputs", "metadata", "skills", "scratch", "results")


def lay_out(workdir: Workdir, sealed: SealedFolders, agents_skills: Path | None = None) -> None:
    """Empty a sealed workdir for a new attempt, and copy the project's and agent's skills in.

    Only scratch and sessions are left from earlier attempts, so no result can be stale.
    """
    for folder in (*sealed.readable, sealed.results):
        remove_tree(folder)
    make_folders(workdir, sealed)
    for name in SKILL_FOLDERS:
        if (source := sealed.project / name).is_dir() and source.resolve() == source:
            shutil.copytree(source, sealed.skills, ignore=_not_plain, dirs_exist_ok=True)
    if agents_skills and agents_skills.is_dir():
        shutil.copytree(agents_skills, sealed.skills, ignore=_not_plain, dirs_exist_ok=True)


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
