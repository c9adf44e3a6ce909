"""Merging in git's object store alone. No file and no branch changes.

Git forgets what a squash has merged, and so would merge it again. Ally keeps a *replacement* for
each squash, with the squashed head as one more parent, where only `seeing_squashes` looks.
"""

from dataclasses import dataclass

from ally.daemon.git.command import Git, GitFailed, readable
from ally.daemon.git.commits import Committer, throwaway

_SQUASHES = "refs/ally/squashes/"
# How many commits are tried in the search for a squash that somebody else made.
MOST_TRIED = 8
MOST_PATHS = 100


@dataclass(frozen=True)
class Merge:
    """The outcome of a merge.

    With conflicts, `result` is a tree that holds their markers.
    """

    result: str
    conflicts: list[str]


def seeing_squashes(git: Git) -> Git:
    """A git to which every known squash is a true merge."""
    return git.using(GIT_REPLACE_REF_BASE=_SQUASHES)


async def merge(
    by: Committer, ours: str, theirs: str, message: str, labels: tuple[str, str] | None = None
) -> Merge:
    """Merge two commits into a commit, which is one of them where that will do."""
    if await seeing_squashes(by.git).contains(ours, theirs):
        return Merge(ours, [])
    if await by.git.contains(theirs, ours):
        return Merge(theirs, [])
    both = await merge_trees(by.git, ours, theirs)
    if not both.conflicts:
        return Merge(await by.commit(both.result, [ours, theirs], message), [])
    return await _labelled(by.git, (ours, theirs), labels) if labels else both


async def merge_trees(git: Git, ours: str, theirs: str) -> Merge:
    """Merge two commits into a tree."""
    options = ["--write-tree", "--name-only", "--no-messages", "-z"]
    done = await seeing_squashes(git).run("merge-tree", *options, ours, theirs)
    if done.status > 1 or not done.output:
        raise GitFailed(f"git cannot merge the two. {done.stderr}")
    tree, *conflicts = filter(None, done.output.split("\0"))
    named = [readable(name) for name in conflicts] or ["(a renamed folder)"]
    return Merge(tree, named if done.status else [])


async def apply_change(git: Git, tree: str, before: str, after: str) -> Merge:
    """Make the change between two commits in a tree, as a cherry-pick does."""
    base = await throwaway(git, await git.tree_of(before), [])
    sides = await throwaway(git, tree, [base]), await throwaway(git, f"{after}^{{tree}}", [base])
    return await _labelled(git, sides, ("so-far", "next-commit"))


async def record_squash(git: Git, squash: str, head: str) -> None:
    parents = (await seeing_squashes(git)("rev-parse", f"{squash}^@")).split()
    replacement = await throwaway(git, await git.tree_of(squash), [*parents, head])
    await git("update-ref", _SQUASHES + squash, replacement)


async def notice_squash(git: Git, tip: str, head: str) -> None:
    """Record it, if a commit up to `tip` has all the changes of `head` without descending from it.

    That is what a squash or a rebase leaves, whether by hand or on a forge.
    """
    git = seeing_squashes(git)
    fork = await git.output_or_empty("merge-base", tip, head)
    if fork in ("", tip, head) or not (paths := (await git.changed(fork, head))[:MOST_PATHS]):
        return
    if not set(paths) <= set(await git.changed(fork, tip)):
        return
    now = await merge_trees(git, tip, head)
    if not now.conflicts and now.result != await git.tree_of(tip):
        return  # If the changes were ever there, they have been taken back.
    touching = (await git("rev-list", "--reverse", tip, f"^{head}", "--", *paths)).split()
    for commit in dict.fromkeys([*touching[: MOST_TRIED - 1], *touching[-1:]]):
        if await merge_trees(git, commit, head) == Merge(await git.tree_of(commit), []):
            await record_squash(git, commit, head)
            return


async def _labelled(git: Git, sides: tuple[str, str], labels: tuple[str, str]) -> Merge:
    """Merge with these words in the markers. Git labels a side with the name that it was given."""

    async def named(label: str, commit: str) -> str:
        # The second form is that of `git describe`, in which any words can name a commit.
        return label if await git.find(label) == commit else f"{label}-0-g{commit[:16]}"

    while True:
        names = [await named(*each) for each in zip(labels, sides, strict=True)]
        both = await merge_trees(git, *names)
        if names == [await named(*each) for each in zip(labels, sides, strict=True)]:
            return both
