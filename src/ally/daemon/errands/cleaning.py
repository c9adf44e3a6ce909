"""Cleaning up after a closed task: its worktree and its branch go, unless they hold work."""

from ally.daemon.errands.branches import open_worktree
from ally.daemon.errands.checks import tear_down
from ally.daemon.errands.interface import ErrandContext
from ally.daemon.git.command import name_some
from ally.daemon.git.commits import throwaway
from ally.daemon.git.comparison import compare
from ally.daemon.git.moves import settle_move
from ally.daemon.git.saving import is_stopped, staged_tree
from ally.daemon.git.worktree import Worktree
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.protocol.errands.branches import CleanBranch, Cleaned


async def clean_branch(context: ErrandContext, request: CleanBranch) -> Cleaned:
    await context.previews.stop_in(request.workdir)
    async with open_worktree(context, request) as worktree:
        git, problem = worktree.git, ""
        if files := await worktree.files():
            await settle_move(worktree, files)
        head = await git.find(worktree.ref)
        given_up = bool(head and request.discarded and await git.contains(request.discarded, head))
        if files:
            if work := await _loose_work(worktree, files, head, given_up=given_up):
                kept = f"Its worktree has work that is not committed: {name_some(work)}."
                return Cleaned(kept=kept)
            problem = await tear_down(context, worktree.workdir)
        await worktree.remove_files()
        kept = await _remove_branch(worktree, head, request, given_up=given_up) if head else ""
        return Cleaned(kept=f"{kept} {problem}".strip())


async def _loose_work(
    worktree: Worktree, files: WorktreeFiles, head: str, *, given_up: bool
) -> list[str]:
    git, tree = files.git, await staged_tree(files)
    if given_up and await is_stopped(files):
        # A conflict is a common reason to give up. What was done about it is kept all the same.
        kept = await throwaway(git, tree, [await git.find("HEAD")])
        await git("update-ref", worktree.closed_ref.replace("/closed/", "/unresolved/", 1), kept)
        return await files.nested_repositories()
    if await git.find("HEAD") != head or not head:
        return ["it has left its branch"]
    return await git.changed(head, tree) + await files.nested_repositories()


async def _remove_branch(
    worktree: Worktree, head: str, request: CleanBranch, *, given_up: bool
) -> str:
    """Remove a branch that has nothing more to deliver. Return why it stays, if it does."""
    git, name = worktree.git, request.branch.name
    if not given_up:
        work = await compare(worktree, head, request.merged or "")
        if work.commits or await git.changed(work.before, work.after):
            return f"The branch {name} has commits that are not merged."
    await git("update-ref", worktree.closed_ref, head)
    await git("update-ref", "-d", worktree.remote_ref)
    deleted = await git.succeeds("branch", "--delete", "--force", name)
    return "" if deleted else f"The branch {name} is checked out."
