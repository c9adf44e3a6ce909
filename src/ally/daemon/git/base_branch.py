"""A project's base branch, which root tasks start from and are merged into."""

from dataclasses import dataclass

from ally.daemon.git.command import Git
from ally.daemon.git.fetching import Cause, FetchFailure, default_branch, fetch_branch
from ally.daemon.git.merges import merge_trees
from ally.daemon.workdirs.interface import WorkdirRefused


@dataclass(frozen=True)
class BaseBranch:
    git: Git
    name: str
    remote: str

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"

    @property
    def remote_ref(self) -> str:
        return f"refs/remotes/{self.remote}/{self.name}"

    async def fetch(self) -> FetchFailure | None:
        """Fetch the base branch from its remote. One that was never there is no failure."""
        failure = await fetch_branch(self.git, self.remote, self.name) if self.remote else None
        if failure and failure.cause is Cause.NO_BRANCH:
            tracks = await self.git.setting(f"branch.{self.name}.merge") == self.ref
            return failure if tracks or await self.git.find(self.remote_ref) else None
        return failure

    async def fetch_to_start(self, notes: list[str], *, chosen: bool) -> None:
        """Fetch for a new task. Refuse a base that the remote has given up, and note the rest."""
        failure = await self.fetch()
        if failure and failure.cause is not Cause.NO_BRANCH:
            notes.append(f"The task starts from what this machine had already. {failure}")
            return
        asks = self.remote and (failure or not chosen)
        default = await default_branch(self.git, self.remote) if asks else ""
        follow = (
            f"Its default branch is {default}. To follow that, run `git fetch {self.remote} && git "
            f"remote set-head {self.remote} --auto`, or set `base` under [worktrees] in ally.toml."
        )
        if failure:
            keep = (
                f"To go on with yours, push it, or run `git fetch --prune {self.remote}` and "
                f"`git branch --unset-upstream {self.name}`."
            )
            gone = f"The base branch {self.name} was deleted or renamed on {self.remote}."
            raise WorkdirRefused(" ".join([gone, follow, keep] if default else [gone, keep]))
        if default not in ("", self.name):
            notes.append(f"The task starts from {self.name}, but {self.remote} differs. {follow}")

    async def newest(self, notes: list[str]) -> dict[str, str]:
        """The commits that make up the base, by name: the owner's, the remote's, or both.

        If the two conflict, it is the owner's.
        """
        ours, theirs = await self.tip(), await self.git.find(self.remote_ref)
        remote = f"{self.remote}/{self.name}"
        if not theirs or await self.git.contains(ours, theirs):
            return {self.name: ours}
        if await self.git.contains(theirs, ours):
            return {remote: theirs}
        related = await self.git.succeeds("merge-base", ours, theirs)
        if related and not (await merge_trees(self.git, ours, theirs)).conflicts:
            return {self.name: ours, remote: theirs}
        notes.append(f"Your {self.name} conflicts with {remote}, so the task has only yours.")
        return {self.name: ours}

    async def find_tip(self) -> str:
        return await self.git.find(self.ref) or await self.git.find(self.remote_ref)

    async def tip(self) -> str:
        if found := await self.find_tip():
            return found
        raise WorkdirRefused(
            f"The repository has no branch {self.name!r}. Name the base branch in ally.toml, "
            "as `base` under [worktrees]."
        )


async def find_base(git: Git, chosen: str | None) -> BaseBranch:
    remotes = (await git("remote")).split()
    usual = "origin" if "origin" in remotes else next(iter(remotes), "")
    name = chosen or await _usual_name(git, usual)
    if not await git.succeeds("check-ref-format", f"refs/heads/{name}"):
        raise WorkdirRefused(f"{name!r} is no branch's name. Set `base` under [worktrees].")
    tracked = await git.output_or_empty("config", "--get", f"branch.{name}.remote")
    return BaseBranch(git, name, tracked if tracked in remotes else usual)


async def _usual_name(git: Git, remote: str) -> str:
    theirs = f"refs/remotes/{remote}/"
    if remote and (
        default := await git.output_or_empty("symbolic-ref", "--quiet", f"{theirs}HEAD")
    ):
        return default.removeprefix(theirs)
    for name in ("main", "master"):
        if await git.find(f"refs/heads/{name}"):
            return name
    return (await git.output_or_empty("symbolic-ref", "--quiet", "HEAD")).removeprefix(
        "refs/heads/"
    )
