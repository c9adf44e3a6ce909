"""Moving a task's files and its branch together. Half a move is never taken for work."""

import os
from pathlib import Path

from ally.daemon.git import operations
from ally.daemon.git.command import GitFailed
from ally.daemon.git.task_branch import Move, TaskBranch
from ally.daemon.git.worktree_files import WorktreeFiles


async def make_move(branch: TaskBranch, files: WorktreeFiles, move: Move) -> None:
    """Carry out a move, in a worktree whose files and index are at its old tree."""
    with branch.editing_state() as state:
        state.move = move
    try:
        await files.move(move.old, move.new)
    except (GitFailed, OSError):
        await settle_move(branch, files)
        raise
    with branch.editing_state() as state:
        state.move = move.model_copy(update={"files_moved": True})
    await settle_move(branch, files)


async def settle_move(branch: TaskBranch, files: WorktreeFiles) -> None:
    """Finish a move whose files are all there, or else undo it."""
    if (move := branch.state.move) is None:
        return
    if move.files_moved:
        await end_at(branch, files, move.head)
        if move.merging:
            operations.begin_merge(files, move.merging, move.message)
    else:
        await _undo(files, move)
    with branch.editing_state() as state:
        state.move = None
        if move.files_moved:
            state.unresolved, state.told = move.conflicts, []


async def end_at(branch: TaskBranch, files: WorktreeFiles, head: str) -> None:
    """Put the branch at a commit, and the worktree on the branch, with nothing in progress."""
    await files.git("update-ref", branch.ref, head)
    await files.git("symbolic-ref", "HEAD", branch.ref)
    operations.forget(files)


async def _undo(files: WorktreeFiles, move: Move) -> None:
    git = files.git
    for name in (touched := set(await git.changed(move.old, move.new))):
        if await _left_by(files, move, name):
            (files.root / name).unlink()
            _remove_empty_folders(files, name)
    (files.own / "index.lock").unlink(missing_ok=True)
    await git("read-tree", "--reset", move.old)
    missing = touched & set(await git.names("ls-files", "--deleted"))
    await git(
        "checkout-index", "--index", "-z", "--stdin", given="".join(f"{x}\0" for x in missing)
    )


async def _left_by(files: WorktreeFiles, move: Move, name: str) -> bool:
    """Whether a file is one side of a move, or a part of one, and so nobody's edit."""
    if (found := _content(files.root / name)) is None:
        return False
    for tree in (move.new, move.old):
        whole = await files.git.run("cat-file", "--filters", f"{tree}:{name}")
        if not whole.status and whole.output.startswith(found):
            return True
    return not found


def _content(path: Path) -> str | None:
    if os.path.realpath(path.parent) != str(path.parent):
        return None
    if path.is_symlink():
        return str(path.readlink())
    return os.fsdecode(path.read_bytes()) if path.is_file() else None


def _remove_empty_folders(files: WorktreeFiles, name: str) -> None:
    folder = (files.root / name).parent
    while folder != files.root and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent
