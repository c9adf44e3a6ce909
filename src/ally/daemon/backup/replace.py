"""Having a home take the place of a backup's machine."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ally.daemon.backup.records import HOME, MACHINE, SavedMachine
from ally.daemon.core.state_files import read_state
from ally.daemon.machine.identity import identity_file, machine_ids
from ally.errors import DaemonError
from ally.home import Home, make_private_folder


@dataclass(frozen=True)
class Replacement:
    """A machine's part of a backup, unpacked in `folder`, which lies within `home`."""

    home: Home
    folder: Path

    @property
    def machine(self) -> SavedMachine:
        return read_state(self.folder / MACHINE, SavedMachine)

    @property
    def is_same_machine(self) -> bool:
        """Whether the home is that machine already, and so has newer state than the backup."""
        return bool(machine_ids(self.home) & machine_ids(self._saved))

    def check(self) -> None:
        if not machine_ids(self._saved):
            raise DaemonError("That backup is damaged: it does not say which machine it was.")
        if machine_ids(self.home):
            raise DaemonError(
                f"{self.home.path} is another machine already. Restore into a new ALLY_HOME, "
                "or give --server-only."
            )
        if _daemon_runs(original := Home(self.machine.home)):
            raise DaemonError(
                f"The original is still running in {original.path}. End it with "
                "`ally stop --all`, or give --server-only."
            )
        for _, target in _moves(self._saved.path, self.home.path):
            if os.path.lexists(target):
                raise DaemonError(f"{target} is in the way. Move it, or use a new ALLY_HOME.")

    def carry_out(self) -> None:
        """Move the files into the home. The identity goes last, so that it stands for them all."""
        make_private_folder(self.home.daemon)
        last = identity_file(self.home)
        moves = _moves(self._saved.path, self.home.path)
        for source, target in sorted(moves, key=lambda move: move[1] == last):
            source.rename(target)
        os.sync()

    @property
    def _saved(self) -> Home:
        return Home(self.folder / HOME)


def _moves(source: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    """The renames that merge one folder into another."""
    for each in source.iterdir():
        if each.is_dir() and not each.is_symlink() and (target / each.name).is_dir():
            yield from _moves(each, target / each.name)
        else:
            yield each, target / each.name


def _daemon_runs(home: Home) -> bool:
    if not os.access(home.daemon_lock, os.W_OK):
        return False
    with suppress(Timeout), FileLock(home.daemon_lock, mode=0o600).acquire(blocking=False):
        return False
    return True
