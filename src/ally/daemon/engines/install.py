"""Installing an engine's pinned version in the Ally home."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.engines.drivers import DRIVERS, own_program
from ally.errors import DaemonError
from ally.home import Home, make_private_folder
from ally.protocol.machines import Engine

# No package's scripts run, except these. OpenCode's picks the binary that fits this machine.
_SCRIPTS = {Engine.OPENCODE: "node_modules/opencode-ai/postinstall.mjs"}


def install_engine(home: Home, engine: Engine) -> Path:
    """Install an engine with npm, and return its program.

    A copy that is there already is replaced only by a complete one.
    """
    with TemporaryDirectory(dir=make_private_folder(home.engines), prefix=".new-") as scratch:
        draft, folder = Path(scratch, "new"), home.engines / engine
        draft.mkdir()
        _npm_install(f"{DRIVERS[engine].npm_package}@{DRIVERS[engine].pinned_version}", draft)
        if script := _SCRIPTS.get(engine):
            _run(
                [shutil.which("node") or "node", str(draft / script)],
                f"{engine} could not be set up",
            )
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)
    return own_program(home, engine)


def _npm_install(package: str, folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise DaemonError(
            f"{package} is installed with npm, which is not on PATH. Install Node.js, which "
            "includes it, and try again. Or put a copy of the engine on PATH yourself."
        )
    options = ["--ignore-scripts", "--save-exact", "--no-audit", "--no-fund", "--loglevel=error"]
    command = [npm, "install", "--prefix", str(folder), *options, "--no-update-notifier", package]
    _run(command, f"npm could not install {package}")


def _run(command: list[str], message: str) -> None:
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode != 0:
        raise DaemonError(f"{message}. Its own message is above.")
