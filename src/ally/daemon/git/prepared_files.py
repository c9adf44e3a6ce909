"""The record of what was put in a worktree to prepare it, and so is not the task's work."""

import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from hashlib import file_digest
from pathlib import Path

from ally.home import write_private_file


@dataclass
class Prepared:
    copied: dict[str, str] = field(default_factory=dict)  # Each with its `version_of`.
    instructions: list[str] = field(default_factory=list)  # The copies that follow the owner's.
    brought: list[str] = field(default_factory=list)  # The entries of `worktrees.copy`.
    declined: list[str] = field(default_factory=list)  # Commands that the owner did not approve.
    made: dict[str, str] = field(default_factory=dict)  # By set-up, each with its `content_of`.
    before_setup: list[str] | None = None  # While set-up runs: the work that was there already.
    setup_tried: bool = False


@dataclass(frozen=True)
class PreparedRecord:
    """It lies in git's folder for the worktree, which a sandboxed command cannot write.

    File names need not be UTF-8, which `json` can store and pydantic cannot.
    """

    root: Path
    path: Path

    def read(self) -> Prepared:
        return Prepared(**json.loads(self.path.read_text())) if self.path.exists() else Prepared()

    @contextmanager
    def editing(self) -> Iterator[Prepared]:
        yield (prepared := self.read())
        if prepared != self.read():
            write_private_file(self.path, json.dumps(asdict(prepared)))

    def not_work(self, names: set[str]) -> set[str]:
        """Those of these files that are copies, or are still as set-up left them."""
        prepared = self.read()
        made = names & prepared.made.keys()
        kept = {name for name in made if content_of(self.root / name) == prepared.made[name]}
        return kept | (names & prepared.copied.keys())

    def edited_copies(self) -> set[str]:
        copied = self.read().copied.items()
        return {name for name, was in copied if version_of(self.root / name) not in (was, "")}


def version_of(path: Path) -> str:
    """A value that changes when a file is written. Empty if there is none."""
    with suppress(OSError):
        status = path.lstat()
        return f"{status.st_size} {status.st_mtime_ns}"
    return ""


def content_of(path: Path) -> str:
    """A value that changes when a file's content does. Empty for anything but a file or a link."""
    if os.path.realpath(path.parent) != str(path.parent):
        return ""
    if path.is_symlink():
        return f"link {path.readlink()}"
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        runs = bool(os.fstat(file.fileno()).st_mode & stat.S_IXUSR)
        return f"{file_digest(file, 'sha256').hexdigest()} {runs}"
