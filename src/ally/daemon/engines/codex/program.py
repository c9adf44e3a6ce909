"""Finding Codex's own binary, behind whatever launcher starts it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.programs import package_of

_NPM_SCRIPT = "node_modules/@openai/codex/bin/codex.js"
_BINARY = "codex-*/vendor/*/bin/codex"


def without_node(launcher: Launcher) -> Launcher:
    """Start the binary that npm's script would. That spares a start of Node, and its memory.

    The script adds only a hint on how to upgrade. Any other program is started as it is.
    """
    script = launcher.program.resolve()
    if not script.match(_NPM_SCRIPT):
        return launcher
    package = script.parent.parent
    # A global installation has the platform's package inside it, and any other beside it.
    found = [*package.glob(f"node_modules/@openai/{_BINARY}")] or [*package.parent.glob(_BINARY)]
    return replace(launcher, program=found[0]) if len(found) == 1 else launcher


def installation(pid: int) -> Path:
    """Where the running Codex really lies.

    It runs that program again for its commands and patches, so a sandbox has to hold it.
    """
    launcher = psutil.Process(pid)
    program = Path(launcher.exe())
    for child in launcher.children(recursive=True):
        with suppress(psutil.Error):
            if "app-server" in child.cmdline():
                program = Path(child.exe())
    return package_of(program)
