"""A view of this machine's files: which paths a process may read, and which it may write."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path

ROOT = Path("/")
# What these hold depends on who looks, so the daemon cannot judge a path through them.
_PER_PROCESS = (Path("/proc"), Path("/dev"))
_MOST_SYMLINKS = 40


class Access(IntEnum):
    HIDDEN = 0  # Private. A file tool is refused it.
    ABSENT = 1  # Left out. A file tool may be given it by an approval.
    READ = 2
    WRITE = 3


@dataclass(frozen=True)
class FileView:
    """The access that a process has to each path.

    The rule with the longest path decides. Each of `swaps` shows another path in its place.
    """

    rules: Mapping[Path, Access]
    swaps: Mapping[Path, Path] = field(default_factory=dict)

    def access(self, path: Path) -> Access:
        """The access to a path, which must have no symlink in it."""
        return next(self.rules[each] for each in (path, *path.parents) if each in self.rules)

    def giving(self, access: Access, paths: Iterable[Path]) -> "FileView":
        """A copy with this access to these paths, whose symlinks are resolved first."""
        return replace(self, rules={**self.rules, **dict.fromkeys(map(real, paths), access)})

    def hiding(self, paths: Iterable[Path]) -> "FileView":
        return self.giving(Access.HIDDEN, paths)

    def changing(self, old: Access, new: Access, paths: Iterable[Path]) -> "FileView":
        """A copy in which those of these paths that have the access `old` have `new`.

        So a symlink among them opens nothing.
        """
        return self.giving(new, [each for each in map(real, paths) if self.access(each) is old])

    def swapping(self, swaps: Mapping[Path, Path]) -> "FileView":
        return replace(self, swaps={**self.swaps, **{real(at): swaps[at] for at in swaps}})

    def paths(self, access: Access) -> list[Path]:
        return [path for path, given in self.rules.items() if given is access]


def real(path: Path) -> Path:
    """Resolve a path's symlinks. Unlike `Path.resolve`, it does not raise for a loop."""
    return Path(os.path.realpath(path))


def follow_symlinks(path: Path) -> Path | None:
    """Resolve an absolute path as any process would. None if that cannot be known."""
    at, ahead, symlinks = ROOT, list(path.parts[1:]), 0
    while ahead:
        name = ahead.pop(0)
        step = at.parent if name == ".." else at / name
        if step in _PER_PROCESS or symlinks > _MOST_SYMLINKS:
            return None
        try:
            target = step.readlink()
        except OSError:
            at = step
        except ValueError:
            return None
        else:
            at, symlinks = ROOT if target.is_absolute() else at, symlinks + 1
            ahead[:0] = target.parts[target.is_absolute() :]
    return at
