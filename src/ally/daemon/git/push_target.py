"""Where the owner's own `git push` would send a branch."""

import re
from dataclasses import dataclass

from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git

# The last two parts of an address such as `https://host/owner/name` or `git@host:owner/name`.
_ON_A_FORGE = re.compile(r"(?!file:)[^/]+:(?:.*/)?(?P<owner>[^/:]+)/[^/]+/?")


@dataclass(frozen=True)
class PushTarget:
    """A remote. `fork_owner` is its account on the forge, if that is not the base branch's."""

    remote: str
    fork_owner: str = ""


async def find_push_target(base: BaseBranch, branch: str) -> PushTarget | None:
    """Choose as git does. Where git would fall back on `origin`, follow the base branch."""
    git = base.git
    keys = [f"branch.{branch}.pushRemote", "remote.pushDefault", f"branch.{branch}.remote"]
    chosen = [await _setting(git, key) for key in keys]
    # Some name no remote at all there, to keep themselves from pushing to the base.
    if (bases := await _setting(git, f"branch.{base.name}.pushRemote")) in await _remotes(git):
        chosen.append(bases)
    if not (remote := next((each for each in [*chosen, base.remote] if each not in ("", ".")), "")):
        return None
    ours = await _owner_of(git, remote, pushing=True)
    theirs = await _owner_of(git, base.remote, pushing=False)
    return PushTarget(remote, "" if ours.lower() == theirs.lower() else ours)


async def _owner_of(git: Git, remote: str, *, pushing: bool) -> str:
    """The account in a remote's address: as git rewrites that, or else as it is written."""
    options, keys = (["--push"], ["pushurl", "url"]) if pushing else ([], ["url"])
    urls = [await git.output_or_empty("remote", "get-url", *options, "--", remote)]
    urls += [await _setting(git, f"remote.{remote}.{key}") for key in keys]
    found = (_ON_A_FORGE.fullmatch(url) for url in [*urls, remote])
    return next((each["owner"] for each in found if each), "")


async def _remotes(git: Git) -> list[str]:
    return (await git("remote")).split()


async def _setting(git: Git, key: str) -> str:
    return await git.output_or_empty("config", "--get", key)
