"""Bringing the instructions, skills and settings for engines that git does not track.

They are put where they lie in the owner's folder, so each engine finds them as it does in chat,
and a guest's run is denied the same ones.
"""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ally.daemon.commands.copies import copy_files
from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.git.command import Git
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.policy import INSTRUCTION_FILES
from ally.daemon.workdirs.interface import WorktreePaths
from ally.home import Home

MAX_BYTES = 2**20
MOST_IMPORT_HOPS = 5  # As in Claude Code.

_FILES = {*INSTRUCTION_FILES, ".mcp.json", "opencode.json", "opencode.jsonc"}
_FOLDERS = {".agents", ".claude", ".codex", ".opencode"}
# What an engine keeps in those folders for itself.
_NOT_INSTRUCTIONS = re.compile(r"(^|/)(node_modules|\.claude/worktrees)/|/$")
_IMPORT = re.compile(r"(?:^|\s)@([^\s~/]\S*\.(?:md|mdc|markdown|txt))\b")


async def bring_instructions(home: Home, paths: WorktreePaths, files: WorktreeFiles) -> list[str]:
    """Bring them as they are now, but for any that the task has edited. Return the faults."""
    git = Git(paths.checkout)
    # With `--directory`, git does not walk a folder such as `node_modules`.
    entries = await git.names("ls-files", "--others", "--directory")
    wanted = {name for name in entries if _is_for_engines(name)}
    tracked = [name for name in await git.names("ls-files") if _is_for_engines(name)]
    wanted |= await asyncio.to_thread(_imports_of, paths.checkout, {*wanted, *tracked})
    found = await git.names("ls-files", "--others", "--", *wanted) if wanted else []
    names = [name for name in found if not _NOT_INSTRUCTIONS.search(name)]
    return await asyncio.to_thread(_bring, home, paths, files, names)


def instructions_above(paths: WorktreePaths) -> list[str]:
    """The texts that Claude Code reads in chat from the folders above the repository."""
    texts = []
    for folder in reversed([x for x in paths.checkout.parents if x not in paths.root.parents]):
        for file in (folder / "CLAUDE.md", folder / "CLAUDE.local.md"):
            with suppress(FileRefused, OSError):
                if text := Folder(real(file).parent).read_text(real(file).name, MAX_BYTES):
                    texts.append(f"# {file}\n\n{text}")
    return texts


def _bring(home: Home, paths: WorktreePaths, files: WorktreeFiles, names: list[str]) -> list[str]:
    edited = files.prepared.edited_copies()
    with files.prepared.editing() as prepared:
        for name in set(prepared.instructions) & set(prepared.copied) - edited:
            if name not in names or not _is_same(paths.checkout / name, files.root / name):
                with suppress(FileRefused):  # The task has put a link in its folder's place.
                    Folder(files.root).remove(name)
                del prepared.copied[name]
        prepared.instructions = names
    return copy_files(home, paths, files, names)


def _is_same(original: Path, copy: Path) -> bool:
    if copy.is_symlink() or original.is_symlink():
        return False
    return copy.is_file() and original.is_file() and original.read_bytes() == copy.read_bytes()


def _is_for_engines(name: str) -> bool:
    path = PurePosixPath(name)
    return path.name in _FILES or not _FOLDERS.isdisjoint(path.parts)


def _imports_of(checkout: Path, names: set[str]) -> set[str]:
    """The texts inside the checkout that these files link to, or take in with `@path`."""
    found: set[str] = set()
    for _ in range(MOST_IMPORT_HOPS):
        names = {each for name in names for each in _imported_by(checkout, name)} - found
        found |= names
    return found


def _imported_by(checkout: Path, name: str) -> list[str]:
    if (path := checkout / name).is_symlink():
        target = real(path)
        is_text = target.suffix == ".md" and target.is_relative_to(checkout)
        return [str(target.relative_to(checkout))] if is_text else []
    with suppress(FileRefused, OSError):
        if name.endswith(".md") and (text := Folder(checkout).read_text(name, MAX_BYTES)):
            folder = PurePosixPath(name).parent
            named = (os.path.normpath(folder / each) for each in _IMPORT.findall(text))
            return [each for each in named if not each.startswith("..") and "\0" not in each]
    return []
