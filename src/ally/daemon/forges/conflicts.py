"""Confirming a conflict with git. A forge names no files, and Gitea reports one while it checks."""

from contextlib import suppress

from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import GitFailed
from ally.daemon.git.fetching import fetch, fetch_branch
from ally.daemon.git.merges import merge_trees
from ally.protocol.forge_items import FoundPull
from ally.protocol.forges import PullState


async def with_conflicts(base: BaseBranch, pulls: list[FoundPull]) -> list[FoundPull]:
    """Name the files of each conflict. One that git does not find is left undecided."""
    doubted = [each for each in pulls if each.conflicts and each.state is PullState.OPEN]
    for name in {each.base for each in doubted}:
        await fetch_branch(base.git, base.remote, name)
    files = {each.number: await _conflicting(base, each) for each in doubted}
    return [
        each.model_copy(update={"conflicting_files": found, "conflicts": bool(found) or None})
        if (found := files.get(each.number)) is not None
        else each
        for each in pulls
    ]


async def _conflicting(base: BaseBranch, pull: FoundPull) -> list[str]:
    git, ref = base.git, f"refs/pull/{pull.number}/head"
    with suppress(GitFailed):
        if not await git.find(pull.head) and await fetch(git, base.remote, ref, ref):
            return []
        target = f"refs/remotes/{base.remote}/{pull.base}"
        return (await merge_trees(git, target, pull.head)).conflicts
    return []
