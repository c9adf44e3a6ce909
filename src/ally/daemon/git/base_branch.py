"""A project's base branch, which root tasks start from and are merged into."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from ally.daemon.git.command import Git, lock_on
from ally.daemon.git.commits import merge
from ally.daemon.workdirs.interface import WorkdirRefused

FETCH_SECONDS = 20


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

    async def fetch(self) -> None:
        """Fetch the base branch from its remote. Offline, what was fetched before has to do."""
        options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"]
        if self.remote:
            with suppress(TimeoutError):
                async with asyncio.timeout(FETCH_SECONDS), lock_on(self.git.folder):
                    wanted = f"+{self.ref}:{self.remote_ref}"
                    await self.git.run("fetch", *options, "--", self.remote, wanted)

    async def newest(self) -> str:
        """The commit to start a task from: the remote's branch merged with the owner's local one.

        If they conflict, it is the owner's.
        """
        await self.fetch()
        ours, theirs = await self.tip(), await self.git.find(self.remote_ref)
        if not theirs:
            return ours
        both = await merge(self.git, ours, theirs, f"Merge {self.remote}/{self.name}")
        return ours if both.conflicts else both.result

    async def tip(self) -> str:
        if found := await self.git.find(self.ref) or await self.git.find(self.remote_ref):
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
