"""Making commits and merges in git's object store alone. No file and no branch changes."""

from dataclasses import dataclass, replace

from ally.daemon.git.command import Git, GitFailed, readable

# Both sides of our merges are named by their commits, which sets these apart from other text.
_MARKER = "^(<<<<<<<|>>>>>>>) [0-9a-f]{40}"
_FALLBACK_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Ally"), ("EMAIL", "ally@localhost"))
}


@dataclass(frozen=True)
class Merge:
    """The outcome of a merge.

    `result` is a commit or, with conflicts, a tree that holds their markers.
    """

    result: str
    conflicts: list[str]


async def commit(git: Git, tree: str, parents: list[str], message: str) -> str:
    """Commit a tree, in the owner's name if git knows it, and otherwise in Ally's."""
    if not await git.succeeds("var", "GIT_COMMITTER_IDENT"):
        git = replace(git, environment={**git.environment, **_FALLBACK_IDENTITY})
    lineage = [word for parent in parents for word in ("-p", parent)]
    return await git("commit-tree", tree, *lineage, given=message.replace("\0", "") + "\n")


async def merge(git: Git, ours: str, theirs: str, message: str) -> Merge:
    if await git.contains(ours, theirs):
        return Merge(ours, [])
    if await git.contains(theirs, ours):
        return Merge(theirs, [])
    options = ["--write-tree", "--name-only", "--no-messages", "-z"]
    done = await git.run("merge-tree", *options, ours, theirs)
    if done.status > 1 or not done.output:
        raise GitFailed(f"git cannot merge the two. {done.stderr}")
    tree, *conflicts = filter(None, done.output.split("\0"))
    if done.status:
        return Merge(tree, [readable(name) for name in conflicts] or ["(a renamed folder)"])
    return Merge(await commit(git, tree, [ours, theirs], message), [])


async def files_with_conflict_markers(git: Git, before: str, after: str) -> list[str]:
    """The files that have gained conflict markers from one of Ally's merges."""
    touched = await git.names("diff-tree", "-r", "--name-only", f"-G{_MARKER}", before, after)
    if not touched:
        return []
    found = await git.output_or_empty("grep", "-lzE", "--no-color", _MARKER, after, "--", *touched)
    return [readable(each.partition(":")[2]) for each in found.split("\0")[:-1]]
