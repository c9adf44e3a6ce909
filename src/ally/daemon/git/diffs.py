"""The diff between two commits, bounded in size."""

import asyncio
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.git.command import Git, readable
from ally.protocol.workdirs import Diff, FileDiff
from ally.text import decode

MOST_FILES = 300
MAX_FILE_BYTES = 100_000
MAX_BYTES = 2_000_000

_COMPARE = ["-r", "--find-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"]


async def diff_between(git: Git, base: str, head: str) -> Diff:
    """The diff from `base` to `head`.

    `git` must be the owner's checkout, so that no `.gitattributes` of an agent's can hide a change.
    """
    if base == head:
        return Diff()
    files = list(_counted(await git.names("diff-tree", *_COMPARE, "--numstat", base, head)))
    with TemporaryDirectory(prefix="ally-") as folder:
        patch = Path(folder, "patch")
        await git("diff-tree", *_COMPARE, "--patch", f"--output={patch}", base, head)
        shown = await asyncio.to_thread(_with_hunks, files[:MOST_FILES], patch)
    rest = files[MOST_FILES:]
    return Diff(
        files=shown,
        more_files=len(rest),
        more_additions=sum(file.additions for file in rest),
        more_deletions=sum(file.deletions for file in rest),
    )


def _counted(fields: list[str]) -> Iterator[FileDiff]:
    rest = map(readable, fields)
    for field in rest:
        added, deleted, path = field.split("\t", 2)
        old_path, path = (None, path) if path else (next(rest), next(rest))
        binary = added == "-"
        counts = (0, 0) if binary else (int(added), int(deleted))
        yield FileDiff(
            path=path,
            old_path=old_path,
            additions=counts[0],
            deletions=counts[1],
            binary=binary,
            diff="",
        )


def _with_hunks(files: list[FileDiff], patch: Path) -> list[FileDiff]:
    shown, room = [], MAX_BYTES
    for file, hunks in zip(files, islice(_hunks_in(patch), len(files)), strict=True):
        limit = min(MAX_FILE_BYTES, room)
        kept = hunks if len(hunks) <= limit else hunks[: hunks.rfind(b"\n", 0, limit) + 1]
        room -= len(kept)
        text = {"diff": decode(kept), "truncated": kept != hunks}
        shown.append(FileDiff.model_validate(file.model_dump() | text))
    return shown


def _hunks_in(patch: Path) -> Iterator[bytes]:
    """Yield each file's hunks from a patch, up to a little more than can be shown.

    A file that became a symlink has two headings.
    """
    heading, hunks, in_hunks = b"", bytearray(), False
    with patch.open("rb") as lines:
        for line in lines:
            if line.startswith(b"diff --git "):
                if heading not in (b"", line):
                    yield bytes(hunks)
                    hunks.clear()
                heading, in_hunks = line, False
            in_hunks = in_hunks or line.startswith(b"@@")
            if in_hunks and len(hunks) <= MAX_FILE_BYTES:
                hunks += line[: MAX_FILE_BYTES + 1]
    yield bytes(hunks)
