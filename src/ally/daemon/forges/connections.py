"""A daemon's connections to its projects' forges. Nothing is opened until one is needed."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import httpx

from ally.daemon.core.clock import Clock
from ally.daemon.forges.connect import connect, forge_client
from ally.daemon.forges.interface import Forge, ForgeFailed, Repository
from ally.daemon.forges.locating import base_of, locate
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.forge_setup import ForgeSetup, read_forge_setup
from ally.home import Home
from ally.protocol.base import Problem
from ally.protocol.forges import ForgeStatus


@dataclass(frozen=True)
class Connection:
    setup: ForgeSetup
    forge: Forge
    base: BaseBranch

    def status(self, login: str = "", problem: Problem | None = None) -> ForgeStatus:
        repository, policy = self.forge.repository, self.setup.policy
        return ForgeStatus(
            kind=repository.kind, url=str(repository), login=login, policy=policy, problem=problem
        )


class Connections:
    def __init__(self, home: Home, clock: Clock) -> None:
        self.home = home
        self.clock = clock
        self._http: httpx.AsyncClient | None = None
        self._forges: dict[Repository, Forge] = {}

    async def setup_of(self, project_id: str, folder: Path) -> ForgeSetup:
        allowances = AllowanceStore(self.home, project_id)
        return await asyncio.to_thread(read_forge_setup, allowances, folder)

    async def open(self, setup: ForgeSetup) -> Connection | None:
        """None if the project has no forge. It sends nothing."""
        base = await base_of(setup)
        if base is None or (repository := await locate(setup, base)) is None:
            return None
        self._http = self._http or forge_client()
        if repository not in self._forges:
            self._forges[repository] = connect(repository, self._http, self.clock)
        return Connection(setup, self._forges[repository], base)

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()


def as_problem(failed: ForgeFailed) -> Problem:
    return Problem(code=failed.fault.value, message=str(failed))


def no_forge(setup: ForgeSetup) -> Problem:
    """Why a project that needs a forge has none."""
    if setup.place_is_unapproved:
        sentence = "The forge that ally.toml names is not approved. Run `ally project trust`."
        return Problem(code="forge_unapproved", message=sentence)
    sentence = (
        "The project's remote is no forge that Ally knows. Set `kind` under [forge] in ally.toml."
    )
    return Problem(code="no_forge", message=sentence)
