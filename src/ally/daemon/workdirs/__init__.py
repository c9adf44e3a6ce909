"""Workdirs: turning the server's selector, which is never a path, into a local folder."""

import re

from ally.daemon.workdirs.interface import Provider, Workdir, WorkdirRefused
from ally.daemon.workdirs.keyed import provide_sealed, provide_worktree
from ally.daemon.workdirs.local import provide_local
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.workdirs import Selector

PROVIDERS: dict[str, Provider] = {
    "local": provide_local,
    "worktree": provide_worktree,
    "sealed": provide_sealed,
}

# With no dot and no slash, an id names at most one folder directly under a provider's root.
ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def resolve_workdir(home: Home, selector: Selector) -> Workdir:
    try:
        return _provider_for(selector)(home, selector)
    except (AllyError, OSError) as error:
        raise WorkdirRefused(str(error)) from error


def _provider_for(selector: Selector) -> Provider:
    if not ID.fullmatch(selector.project_id):
        raise WorkdirRefused("The project's id is not one that a server issues.")
    if selector.provider not in PROVIDERS:
        raise WorkdirRefused(
            f"This daemon has no {selector.provider[:40]!r} workdirs. Upgrade Ally on this machine."
        )
    keyless = selector.provider == "local"
    if not (selector.key is None if keyless else ID.fullmatch(selector.key or "")):
        raise WorkdirRefused("The workdir's key is not one that a server issues.")
    return PROVIDERS[selector.provider]
