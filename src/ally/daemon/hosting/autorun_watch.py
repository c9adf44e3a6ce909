"""Watching the autorun paths that no mount can protect, from one start of the sandbox on."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from ally.daemon.hosting.instruction_symlinks import unsafe_symlinks_at_top
from ally.daemon.hosting.policy import Policy

SET_ASIDE = ".unapproved"

_RENAMED = (
    "{} appeared while a command ran, and an engine or git would use it with nobody asked. "
    "It is now {}. If you want it, rename it back."
)


class AutorunWatch:
    def __init__(self, policy: Policy, show_error: Callable[[str], None]) -> None:
        self._show_error = show_error
        self._policy = policy
        self._guarded = {path: _identity(path) for path in policy.autorun.guarded}
        self._agreed = {path: _identity(path) for path in policy.autorun.agreed}

    def rename_planted(self) -> None:
        """Rename autorun files that commands may have planted, and say so in the transcript.

        Those are names that were missing or were symlinks, and instructions that lead to a secret.
        """
        unmounted = {path: was for path, was in self._guarded.items() if not isinstance(was, int)}
        for path, was in (dict.fromkeys(unsafe_symlinks_at_top(self._policy)) | unmounted).items():
            with suppress(OSError):  # A command is at work on it, so it is met next time.
                if _identity(path) not in (was, None):
                    self._show_error(_RENAMED.format(path.name, path.rename(_free_name(path))))
                if was and not os.path.lexists(path):
                    path.symlink_to(was)

    def is_outdated(self, *, at_all: bool) -> bool:
        """Whether an autorun file was added or replaced from outside, and so has no mount over it.

        Unless `at_all`, only one counts that would be run without the owner's agreeing.
        """
        known = self._guarded | (self._agreed if at_all else {})
        return any(_identity(path) != was for path, was in known.items())


def _identity(path: Path) -> Path | int | None:
    """A symlink's target, any other file's inode, or None if there is nothing."""
    with suppress(OSError):
        return path.readlink() if path.is_symlink() else path.lstat().st_ino
    return None


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}{SET_ASIDE}{number or ''}") for number in count())
    return next(each for each in names if not os.path.lexists(each))
