"""What git has stopped half way in a worktree: a merge, a rebase, a cherry-pick, a revert or `am`.

It is read from git's files, and never continued by git, which would run the commands in them.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import remove_tree
from ally.daemon.git.command import readable
from ally.daemon.git.worktree_files import WorktreeFiles

_SIGNS = (
    *("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"),
    *("rebase-merge", "rebase-apply", "sequencer"),
)
_TRACES = ("MERGE_MSG", "MERGE_MODE", "MERGE_AUTOSTASH", "SQUASH_MSG", "AUTO_MERGE", "REBASE_HEAD")
_STEP = re.compile(
    r"^(p|pick|r|reword|e|edit|s|squash|f|fixup|revert) (?:-[Cc] )?([0-9a-f]{4,})\b", re.MULTILINE
)
_STASHES = ("rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH")


@dataclass(frozen=True)
class Unmerged:
    """A file that git's index has as conflicted. `sides` are the blobs of those that have it."""

    path: str
    sides: list[str]


def in_progress(own: Path) -> bool:
    """Whether an operation has stopped in the checkout that has this folder of git's."""
    return any((own / name).exists() for name in _SIGNS)


def merging(files: WorktreeFiles) -> list[str]:
    return _read(files, "MERGE_HEAD").split()


def merge_subject(files: WorktreeFiles) -> str:
    return readable(_read(files, "MERGE_MSG")).partition("\n")[0] if merging(files) else ""


def begin_merge(files: WorktreeFiles, commits: list[str], message: str) -> None:
    (files.own / "MERGE_MSG").write_bytes(os.fsencode(f"{message}\n"))
    (files.own / "MERGE_HEAD").write_text("".join(f"{each}\n" for each in commits))


def forget(files: WorktreeFiles) -> None:
    for name in (*_SIGNS, *_TRACES):
        remove_tree(files.own / name)


async def unmerged(files: WorktreeFiles) -> list[Unmerged]:
    found: dict[str, list[str]] = {}
    for entry in await files.git.names("ls-files", "--unmerged"):
        about, _, path = entry.partition("\t")
        _, blob, stage = about.split()
        found.setdefault(path, []).extend([] if stage == "1" else [blob])
    return [Unmerged(path, sides) for path, sides in found.items()]


async def unapplied(files: WorktreeFiles) -> list[str]:
    """The files of a patch at which `git am` has stopped. It leaves no other sign in them."""
    if not (files.own / "rebase-apply/applying").exists():
        return []
    patch = str(files.own / "rebase-apply/patch")
    listed = await files.git.output_or_empty("apply", "--numstat", "-z", patch)
    return [readable(each.split("\t", 2)[-1]) for each in listed.split("\0") if each]


async def changes_to_come(files: WorktreeFiles) -> list[tuple[str, str]]:
    """The changes that the operation has yet to make, each as the commits before and after it."""
    steps = _STEP.findall(_read(files, "rebase-merge/git-rebase-todo"))
    steps += _STEP.findall(_read(files, "sequencer/todo"))[1:]  # It has stopped at the first.
    stopped_at = _read(files, "rebase-apply/next").strip().zfill(4)
    for patch in sorted(files.own.glob("rebase-apply/[0-9][0-9][0-9][0-9]")):
        if patch.name > stopped_at and (mail := re.match(rb"From (\w{40,})", patch.read_bytes())):
            steps.append(("pick", mail[1].decode()))
    steps += [("pick", stash) for name in _STASHES for stash in _read(files, name).split()]
    return [
        (commit, parent) if verb == "revert" else (parent, commit)
        for verb, commit in steps
        if (parent := await files.git.find(f"{commit}^"))
    ]


def _read(files: WorktreeFiles, name: str) -> str:
    path = files.own / name
    return os.fsdecode(path.read_bytes()) if path.is_file() else ""
