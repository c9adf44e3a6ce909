"""Connecting to a repository on a forge."""

import os
from contextlib import suppress
from weakref import WeakValueDictionary

import httpx

from ally import __version__
from ally.daemon.core.clock import Clock
from ally.daemon.forges.api import Api
from ally.daemon.forges.gitea.forge import Gitea, gitea_api
from ally.daemon.forges.github.forge import GitHub, github_api
from ally.daemon.forges.interface import Forge, Repository
from ally.protocol.forges import ForgeKind
from ally.proxies import ProxiedTransport

_apis = WeakValueDictionary[tuple[httpx.AsyncClient, str], Api]()


def connect(repository: Repository, http: httpx.AsyncClient, clock: Clock | None = None) -> Forge:
    """It sends nothing yet. Repositories on one forge share their part of its rate limit."""
    is_github = repository.kind == ForgeKind.GITHUB
    fresh = (github_api if is_github else gitea_api)(repository.url, http, clock or Clock())
    api = _apis.setdefault((http, fresh.root), fresh)
    return GitHub(repository, api) if is_github else Gitea(repository, api)


def forge_client() -> httpx.AsyncClient:
    """It takes the owner's proxy for all but loopback, and trusts what their gh and git do."""
    trusted = httpx.create_ssl_context()
    trusted.load_default_certs()
    if more := os.environ.get("GIT_SSL_CAINFO"):
        with suppress(OSError):  # The first request then says that the certificate is unknown.
            trusted.load_verify_locations(more)
    return httpx.AsyncClient(
        transport=ProxiedTransport(trusted),
        headers={"user-agent": f"ally/{__version__}"},
        timeout=30,
    )
