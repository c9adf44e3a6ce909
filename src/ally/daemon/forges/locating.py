"""Finding the repository on a forge that a project's base branch comes from."""

import re

from ally.daemon.forges.interface import Fault, ForgeFailed, Repository
from ally.daemon.git.addresses import Address, parse_address
from ally.daemon.git.base_branch import BaseBranch, find_base
from ally.daemon.git.command import Git
from ally.daemon.projects.forge_setup import ForgeSetup
from ally.daemon.workdirs.keyed import checkout_of
from ally.protocol.forges import ForgeKind

# The only hosts that are sent a token unasked. A clone of any other could be a stranger's.
_GITHUB = re.compile(r"(?:ssh\.|www\.)?(github\.com|[a-z0-9-]+\.ghe\.com)")
_NAME = re.compile(r"[\w.-]+/[\w.-]+", re.ASCII)


async def base_of(setup: ForgeSetup) -> BaseBranch | None:
    checkout = checkout_of(setup.folder)
    return await find_base(Git(checkout), setup.settings.worktrees.base) if checkout else None


async def locate(setup: ForgeSetup, base: BaseBranch) -> Repository | None:
    """None if the project has no forge that Ally knows, or its owner has yet to approve it."""
    if setup.place_is_unapproved or not base.remote:
        return None
    written = await base.git.setting(f"remote.{base.remote}.url")
    rewritten = await base.git.output_or_empty("remote", "get-url", "--", base.remote)
    return repository_at([written, rewritten], setup.kind, setup.url)


def repository_at(urls: list[str], kind: ForgeKind | None, site: str | None) -> Repository | None:
    """Work the repository out from a remote's addresses, and from what the settings add."""
    found = [x for x in map(parse_address, urls) if x and _NAME.fullmatch(x.repository)]
    for address in found:
        if repository := _at(address, kind, site):
            return repository
    if kind or site:
        lacking = "`url`" if kind else "`kind`"
        remedy = f"Set {lacking} under [forge] in ally.toml." if found else "Check `git remote -v`."
        raise ForgeFailed(Fault.NOT_FOUND, f"The remote does not tell its forge. {remedy}")
    return None


def _at(address: Address, kind: ForgeKind | None, site: str | None) -> Repository | None:
    host = (site or address.site).partition("://")[2]
    if kind is not ForgeKind.GITEA and (known := _GITHUB.fullmatch(host)):
        return Repository(ForgeKind.GITHUB, f"https://{known[1]}", address.repository)
    site = site or address.site
    return Repository(kind, site, address.repository) if kind and site else None


def number_in(url: str, repository: Repository) -> tuple[bool, int] | None:
    """Whether a link to this repository is a pull request's, and its number or its issue's."""
    start = re.escape(str(repository).partition("://")[2])
    found = re.match(
        rf"https?://(?:www\.)?{start}/(issues|pulls?)/(\d{{1,9}})(?:[/?#]|$)", url, re.I
    )
    return (found[1].lower() != "issues", int(found[2])) if found else None
