"""File changes as unified hunks, from the old and new texts that ACP gives."""

import difflib
import re
from pathlib import Path

from ally.protocol.runs import FileChange

MAX_FILE_BYTES = 2**20
# Comparing takes quadratic time at worst, so longer texts are shown as replaced whole.
MOST_COMPARED_LINES = 5000


def change_of(path: str, old: str, new: str, folder: Path) -> FileChange:
    return FileChange(path=shown_path(path, folder), diff=_hunks(_lines(old), _lines(new)))


def proposed_change(
    path: str, old: str | None, new: str, folder: Path, *, everywhere: bool
) -> FileChange:
    """The diff that an edit would make to the file as it is now.

    An engine gives only a passage, or only the new text.
    """
    now = _read(folder / path)
    if now is None and not old and (folder / path).exists():
        change = change_of(path, "", new, folder)
        diff = f"The whole file is replaced. It is too large or not text.\n{change.diff}"
        return FileChange(path=change.path, diff=diff)
    if now is None or (old and old not in now):
        return change_of(path, old or "", new, folder)
    return change_of(
        path, now, now.replace(old, new, -1 if everywhere else 1) if old else new, folder
    )


def shown_path(path: str, folder: Path) -> str:
    """A path to show, with its symlinks resolved.

    It is relative inside the workdir, so that one outside stands out.
    """
    real, folder = (folder / path).resolve(), folder.resolve()
    return str(real.relative_to(folder) if folder in real.parents else real)


def _read(path: Path) -> str | None:
    try:
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            return path.read_bytes().decode()  # A diff is of bytes, so a BOM has to stay.
    except (OSError, ValueError):
        return None
    return None


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _hunks(old: list[str], new: list[str]) -> str:
    if min(len(old), len(new)) > MOST_COMPARED_LINES:
        lines = _replacement(old, new)
    else:
        lines = list(difflib.unified_diff(old, new))[2:]
    ending = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + ending for line in lines)


def _replacement(old: list[str], new: list[str]) -> list[str]:
    """One hunk, from the first line that differs to the last."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    gone, come = old[head : len(old) - tail], new[head : len(new) - tail]
    header = f"@@ -{head + bool(gone)},{len(gone)} +{head + bool(come)},{len(come)} @@\n"
    return [header, *("-" + line for line in gone), *("+" + line for line in come)]


def _shared(one: list[str], other: list[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
