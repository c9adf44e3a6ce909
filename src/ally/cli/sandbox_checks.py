"""What `ally doctor` says of the sandbox: what holds on this machine, and the remedy."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ally.cli.checks import Check, State
from ally.daemon.engines import inventory
from ally.daemon.engines.claude.options import HAS_OWN_SANDBOX
from ally.daemon.engines.drivers import DRIVERS
from ally.daemon.hosting import bubblewrap
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.registry import project_folders
from ally.daemon.projects.trust import read_trust
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.allowances import SettingName
from ally.protocol.machines import Engine

APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))

_HOLDS = "commands run unasked inside it, and no run reads Ally's data"
_WITHOUT = "Approved commands, and all under full permission, can read Ally's data."
_ASKS = "none, so each command is asked about"
_OWN = "the engine's own, which has no network until a person approves"


def check_sandbox(home: Home, fault: str | None) -> Iterator[Check]:
    """Check Ally's sandbox. `fault` is why it does not work, or None if it does."""
    if fault:
        yield Check("sandbox", State.WARNING, f"{fault} {_WITHOUT}", _remedy())
        unsealed = 'To seal runs without it, set sandbox = "none" in the project\'s ally.toml.'
        yield Check("sealed runs", State.WARNING, "refused, with no sandbox", unsealed)
        return
    yield Check("sandbox", State.OK, _HOLDS)
    for folder in _unconfined_projects(home):
        remedy = "Take `confine = false` out of its ally.toml."
        yield Check("confine", State.WARNING, f"{folder} is out of the sandbox", remedy)
    if asyncio.run(bubblewrap.nesting_fault()):
        detail = "not on Codex, whose own sandbox cannot be nested here"
        yield Check("sealed runs", State.WARNING, detail, _remedy())
    else:
        yield Check("sealed runs", State.OK, "bubblewrap works")


def check_engines_sandbox(engine: Engine, program: Path, fault: str | None) -> Check:
    name, driver = f"{engine} sandbox", DRIVERS[engine]
    if driver.can_be_sandboxed and not fault:
        return Check(name, State.OK, "Ally's")
    if driver.abilities.has_sandbox:
        if own_fault := asyncio.run(inventory.sandbox_fault(engine, program)):
            remedy = f"{_remedy()} Until then, each command has to ask to leave the sandbox."
            return Check(name, State.FAILED, own_fault, remedy)
        return Check(name, State.OK, _OWN)
    if engine is Engine.CLAUDE and HAS_OWN_SANDBOX:
        return Check(name, State.OK, _OWN)
    return Check(name, State.WARNING, _ASKS)


def _remedy() -> str:
    if sys.platform != "linux":
        return "Ally's sandbox needs Linux. Run the daemon there, in a virtual machine if need be."
    if not Path(bubblewrap.program()).is_absolute():
        return "Install bubblewrap."
    if APPARMOR.exists() and APPARMOR.read_text().strip() == "1":
        return "Give bubblewrap an AppArmor profile that allows `userns`, as docs/sandbox.md shows."
    if any(mark.exists() for mark in CONTAINER_MARKS):
        return "Let the container run bubblewrap, with the options in docs/sandbox.md."
    return "Allow unprivileged user namespaces, which bubblewrap needs."


def _unconfined_projects(home: Home) -> Iterator[Path]:
    with suppress(AllyError):  # The project's own commands name a file that is broken.
        for project_id, folder in project_folders(home).items():
            with suppress(AllyError, OSError):
                if read_trust(AllowanceStore(home, project_id), folder).values(SettingName.CONFINE):
                    yield folder
