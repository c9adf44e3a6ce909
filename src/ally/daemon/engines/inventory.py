"""Which engines this machine has, and whether they are logged in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from pydantic import ValidationError

from ally.concurrency import cancel_all
from ally.daemon.core.errors import AttemptEnded, AttemptFailed
from ally.daemon.core.folders import file_version
from ally.daemon.engines.drivers import DRIVERS, find_program
from ally.daemon.engines.interface import Probe
from ally.daemon.hosting import bubblewrap
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import ProcessGroup
from ally.home import Home
from ally.protocol.link.frames import FoundEngine
from ally.protocol.machines import Engine
from ally.protocol.runs import Failure

PROBE_SECONDS = 30
# It answers in a fraction of a second. The others take several, so nothing waits for them.
_WAITED_FOR = {Engine.CODEX}


class Inventory:
    def __init__(self, home: Home) -> None:
        self.engines: list[FoundEngine] = []
        self._home = home
        # A key may come from the environment or a keyring, so each new daemon is a new chance.
        self._salt = uuid4().hex
        self._probes: dict[Engine, tuple[str, asyncio.Task[Probe]]] = {}

    async def refresh(self) -> bool:
        """Update the list of engines, and return whether it has changed.

        If nothing has, this starts no process.
        """
        engines = []
        for engine in DRIVERS:
            if program := find_program(self._home, engine):
                engines.append(await self._look_at(engine, program))
        changed, self.engines = engines != self.engines, engines
        return changed

    async def close(self) -> None:
        await cancel_all(*(probe for _, probe in self._probes.values()))

    async def _look_at(self, engine: Engine, program: Path) -> FoundEngine:
        """Describe an engine, and probe it again if its program or its login has changed.

        While a probe is under way, what was known before it stands.
        """
        stamp = self._stamp(engine, program)
        probed, probe = self._probes.get(engine, (None, None))
        if probe is None or (probe.done() and probed != stamp):
            probed, probe = stamp, asyncio.create_task(probe_engine(engine, program))
            self._probes[engine] = (probed, probe)
        if engine in _WAITED_FOR:
            await asyncio.wait([probe])
        if probe.done():
            return _found(engine, probe.result(), probed or stamp)
        known = (found for found in self.engines if found.engine is engine)
        return next(known, _found(engine, Probe("unknown", logged_in=None), stamp))

    def _stamp(self, engine: Engine, program: Path) -> str:
        versions = [file_version(path) for path in (program, *DRIVERS[engine].login_files())]
        return sha256(repr((self._salt, engine, versions)).encode()).hexdigest()


async def probe_engine(engine: Engine, program: Path) -> Probe:
    """Ask an engine for its version and login, and find its abilities on this machine."""
    driver = DRIVERS[engine]
    try:
        async with probe_launcher(program) as launcher:
            probe = await driver.probe(launcher)
    except AttemptEnded as ended:
        probe = Probe(version="unknown", logged_in=None, remedy=str(ended))
    abilities = probe.abilities or driver.abilities
    if driver.can_be_sandboxed and not await bubblewrap.sandbox_fault():
        abilities = abilities.model_copy(update={"has_sandbox": True, "confines_reads": True})
    return replace(probe, abilities=abilities)


async def sandbox_fault(engine: Engine, program: Path) -> str | None:
    """Say why the engine's own sandbox does not work here, or return None if it does."""
    try:
        async with probe_launcher(program) as launcher:
            await DRIVERS[engine].try_sandbox(launcher)
    except AttemptEnded as ended:
        return str(ended)
    return None


@asynccontextmanager
async def probe_launcher(program: Path) -> AsyncIterator[Launcher]:
    processes = ProcessGroup(uuid4().hex)
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            yield Launcher(program, processes)
    except TimeoutError:
        raise AttemptFailed(Failure.ENGINE_ERROR, f"{program} does not answer.") from None
    except ValidationError:
        detail = f"The answers of {program} are not understood. Check its version."
        raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None
    finally:
        await processes.end()


def _found(engine: Engine, probe: Probe, stamp: str) -> FoundEngine:
    return FoundEngine(
        engine=engine,
        version=probe.version[:80],
        logged_in=probe.logged_in,
        login_stamp=stamp,
        abilities=probe.abilities or DRIVERS[engine].abilities,
    )
