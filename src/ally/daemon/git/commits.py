"""Making and reading commits, in git's object store alone. No file and no branch changes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from ally.daemon.git.command import Git, GitFailed, readable
from ally.daemon.git.messages import with_trailers

# A signing program may wait for a passphrase that nobody is there to give.
SIGNING_SECONDS = 60

_ROLES = ("AUTHOR", "COMMITTER")
_ALLY = {
    f"GIT_{role}_{part}": value
    for role in _ROLES
    for part, value in (("NAME", "Ally"), ("EMAIL", "ally@localhost"))
}
_SIGNING_REMEDY = (
    "`commit.gpgsign` is on, so nothing was committed, and the work is kept. Unlock the key where "
    "the daemon can use it, as in gpg-agent or ssh-agent, and try again."
)


@dataclass(frozen=True)
class LoggedCommit:
    id: str
    parents: list[str]
    author: dict[str, str]  # As git's variables.
    message: str


@dataclass(frozen=True)
class Committer:
    """Commits as the owner's git would, in the name that it knows, and otherwise in Ally's.

    `git` is the owner's checkout, since their configuration can depend on the folder.
    """

    git: Git
    agent: str = ""

    def credited(self, message: str) -> str:
        return with_trailers(message, [f"Assisted-by: {self.agent} (Ally)"] if self.agent else [])

    async def commit(self, tree: str, parents: Sequence[str], message: str) -> str:
        git, words = self.git, _commit_tree(tree, parents)
        if not await git.succeeds("var", "GIT_COMMITTER_IDENT"):
            git = git.using(**{**_ALLY, **git.environment})
        text = self.credited(message) + "\n"
        if await git.setting("commit.gpgsign", "bool") != "true":
            return await git(*words, given=text)
        try:
            async with asyncio.timeout(SIGNING_SECONDS):
                return await git(*words, "--gpg-sign", given=text)
        except TimeoutError:
            cause = f"Signing took more than {SIGNING_SECONDS} seconds."
        except GitFailed as failed:
            cause = str(failed)
        raise GitFailed(f"git could not sign the commit. {_SIGNING_REMEDY} {cause}")


async def throwaway(git: Git, tree: str, parents: Sequence[str]) -> str:
    """An unsigned commit that only serves a comparison. The same input gives the same commit."""
    dates = [await git("rev-list", "--no-walk", "--timestamp", each) for each in parents]
    # Git walks history by date, and is slow or wrong where a commit is older than its parents.
    newest = max((int(each.split()[0]) for each in dates), default=0)
    dated = {f"GIT_{role}_DATE": f"@{newest} +0000" for role in _ROLES}
    return await git.using(**_ALLY, **dated)(*_commit_tree(tree, parents), given="Ally's own\n")


async def read_commits(git: Git, *selection: str) -> list[LoggedCommit]:
    """The commits that `git rev-list` selects, newest first."""
    form = "--format=%x00%H%x00%P%x00%an%x00%ae%x00%ad%x00%B"
    listed = await git("rev-list", "--no-commit-header", "--date=raw", form, *selection, "--")
    fields = iter(listed.split("\0")[1:])
    return [
        LoggedCommit(
            commit,
            parents.split(),
            {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": email, "GIT_AUTHOR_DATE": f"@{date}"},
            readable(message).strip(),
        )
        for commit, parents, name, email, date, message in zip(*[fields] * 6, strict=True)
    ]


def _commit_tree(tree: str, parents: Sequence[str]) -> list[str]:
    return ["commit-tree", tree, *(word for parent in parents for word in ("-p", parent))]
