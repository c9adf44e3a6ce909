"""Finding the conflict markers that files have gained, whoever left them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.git.command import Git, readable

USUAL_SIZE = 7
# Git takes a file for binary if it has a NUL this early.
_BINARY_WITHIN = 8000
_MAY_BE_MARKER = "^(<{4,}|>{4,}|[|]{4,})"
# A line of `=` is not among them, since alone it is an underline.
_MARKER = re.compile(r"^\ufeff?(<{4,}|>{4,}|\|{4,})( [^\r\n]*)?\r?$", re.MULTILINE)


@dataclass(frozen=True)
class _Change:
    path: str
    old: str  # A blob, or nothing for a new file.
    new: str


async def files_with_markers(
    git: Git, bases: Sequence[str], tree: str, conflicted: Collection[str] = ()
) -> list[str]:
    """The files of a tree or commit with markers that none of `bases` has.

    Where a file has the attribute `conflict-marker-size`, markers of another size are its text.
    That does not hold for files that are known to have `conflicted`.
    """
    marked: set[str] | None = None
    for base in dict.fromkeys(bases):
        gained = await _gained(git, base, tree, conflicted)
        if not (marked := gained if marked is None else marked & gained):
            break
    return sorted(marked or ())


async def _gained(git: Git, base: str, tree: str, conflicted: Collection[str]) -> set[str]:
    options = ["-r", "--raw", "--find-renames", "--text", "--no-textconv", f"-G{_MAY_BE_MARKER}"]
    changes = list(_changes(await git.names("diff-tree", *options, base, tree)))
    sizes = await _marker_sizes(git, tree, [each.path for each in changes]) if changes else {}
    marked = set()
    for change in changes:
        name = readable(change.path)
        new = await _markers_in(git, change.new) - await _markers_in(git, change.old)
        wanted = sizes[change.path] | ({USUAL_SIZE} if name in conflicted else set())
        found = {(marker, label) for marker, label in new if len(marker) in wanted}
        # With no label, one alone may be a quotation or a rule.
        if any(label for _, label in found) or {"<", ">"} <= {marker[0] for marker, _ in found}:
            marked.add(name)
    return marked


def _changes(fields: list[str]) -> Iterator[_Change]:
    rest = iter(fields)
    for field in rest:
        old_mode, new_mode, old, new, status = field.removeprefix(":").split()
        paths = [next(rest) for _ in range(2 if status.startswith("R") else 1)]
        if new_mode.startswith("100"):
            yield _Change(paths[-1], old if old_mode.startswith("100") else "", new)


async def _markers_in(git: Git, blob: str) -> Counter[tuple[str, str]]:
    text = await git("cat-file", "blob", blob) if blob else ""
    found = [] if "\0" in text[:_BINARY_WITHIN] else _MARKER.findall(text)
    return Counter((marker, label.strip()) for marker, label in found)


async def _marker_sizes(git: Git, tree: str, paths: list[str]) -> dict[str, set[int]]:
    """How long git makes each file's markers: by the tree's attributes, and by the checkout's."""
    asking, given = ["-z", "--stdin", "conflict-marker-size"], "\0".join([*paths, ""])
    with TemporaryDirectory(prefix="ally-") as folder:
        in_tree = git.using(GIT_INDEX_FILE=str(Path(folder, "index")))
        await in_tree("read-tree", tree)
        theirs = (await in_tree("check-attr", "--cached", *asking, given=given)).split("\0")[2::3]
    owners = (await git("check-attr", *asking, given=given)).split("\0")[2::3]
    return {
        path: {_size(first) or USUAL_SIZE, _size(second)}
        for path, first, second in zip(paths, theirs, owners, strict=True)
    }


def _size(value: str) -> int:
    return int(value) if value.isdecimal() else 0
