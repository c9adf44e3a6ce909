"""A project's history, which lies in the Ally home, out of the reach of `git clean`.

versions/      every version of each Markdown file
given/         what each engine session has been given
kept/          a copy of memory as it was last seen
lost/TIME/     such a copy, set aside when the project was found without its memory
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from ally.daemon.core.folders import FileRefused, Folder, remove_tree
from ally.daemon.memory.archive import ARCHIVE
from ally.daemon.memory.contents import CORE, DAILY, LEDGER, TOPICS
from ally.daemon.projects.registry import project_folders
from ally.home import Home, make_private_folder, sync_folder

_KEPT, _LOST = "kept", "lost"
_STAMP = "%Y%m%dT%H%M%S.%f%z"


def history_of(home: Home, project: Path) -> "History":
    """Find a folder's history. It has one, even if it is a project in several workspaces."""
    ids = sorted(name for name, folder in project_folders(home).items() if folder == project)
    if not ids:
        raise FileRefused(f"{project} is not a project on this machine. Run `ally setup` there.")
    places = [home.histories / name for name in ids]
    return History(Folder(make_private_folder(next(filter(Path.exists, places), places[0]))))


@dataclass(frozen=True)
class LostCopy:
    at: datetime
    folder: Folder


@dataclass(frozen=True)
class History:
    """Its methods block, and those that write are called under memory's lock."""

    folder: Folder

    def is_wiped(self, project: Folder) -> bool:
        """Whether Ally's own files are gone from the project.

        An owner who deletes a memory file leaves those, and a clean-up does not.
        """
        lacks_ledger = self.folder.has(f"{_KEPT}/{LEDGER}") and not project.has(LEDGER)
        return lacks_ledger or not project.has(self._sentinel)

    def may_have_lost(self, project: Folder) -> bool:
        """A quick look, which writes nothing."""
        return self.folder.has(_LOST) or (self.folder.has(_KEPT) and self.is_wiped(project))

    def begin_anew(self, project: Folder, now: datetime) -> None:
        """Set the copy aside, so that what the project has now cannot take its place."""
        if self.folder.has(_KEPT):
            lost = make_private_folder(self.folder.root / _LOST)
            # After the others, whatever the clock has done.
            at = max([now, *(each.at + timedelta(microseconds=1) for each in self.lost_copies())])
            (self.folder.root / _KEPT).rename(lost / f"{at.astimezone(UTC):{_STAMP}}")
            sync_folder(lost)
        elif not self.folder.has(_LOST):
            self._take_over(project)
        project.write(self._sentinel, "")

    def kept(self) -> Folder:
        return Folder(make_private_folder(self.folder.root / _KEPT))

    def keep(self, project: Folder) -> None:
        """Bring the copy up to date. What the owner has removed goes from it too."""
        self._mirror(project, memory_files)

    def keep_day(self, project: Folder, day: date) -> None:
        """Bring the copy of one day's archive up to date."""
        self._mirror(project, lambda folder: folder.files_below(f"{ARCHIVE}/{day}"))

    def _mirror(
        self, project: Folder, files_in: Callable[[Folder], dict[str, os.stat_result]]
    ) -> None:
        kept = self.kept()
        theirs, ours = files_in(project), files_in(kept)
        if self.is_wiped(project):
            return
        for path in ours.keys() - theirs.keys():
            kept.remove(path)
        for path, status in theirs.items():
            is_current = path in ours and _is_copy(ours[path], status)
            if not is_current and (content := project.read(path)) is not None:
                kept.write_bytes(path, content)

    def lost_copies(self) -> list[LostCopy]:
        """The copies that were set aside, newest first."""
        return [
            LostCopy(
                datetime.strptime(name, _STAMP).astimezone(UTC),
                Folder(self.folder.root / _LOST / name),
            )
            for name in reversed(self.folder.sizes(_LOST))
        ]

    def drop_lost_copies(self) -> None:
        remove_tree(self.folder.root / _LOST)

    @property
    def _sentinel(self) -> str:
        return f".ally/kept/{self.folder.root.name}"

    def _take_over(self, project: Folder) -> None:
        """Copy the history that earlier releases stored in the project."""
        for path in (*project.files_below(".ally/versions"), *project.files_below(".ally/given")):
            if not self.folder.has(ours := path.removeprefix(".ally/")):
                self.folder.write_bytes(ours, project.read(path) or b"")


def memory_files(folder: Folder) -> dict[str, os.stat_result]:
    parts = (ARCHIVE, DAILY, TOPICS)
    files = {path: status for part in parts for path, status in folder.files_below(part).items()}
    return files | {
        each: (folder.root / each).lstat() for each in (CORE, LEDGER) if folder.has(each)
    }


def _is_copy(copy: os.stat_result, original: os.stat_result) -> bool:
    return copy.st_size == original.st_size and copy.st_mtime_ns > original.st_ctime_ns
