"""`ally update`."""

import json
import shlex
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import click

from ally.cli.background import background_process
from ally.cli.errors import CommandError
from ally.cli.output import note, say
from ally.home import Home

PACKAGE = "ally-team"


@click.command()
@click.option("--dry-run", is_flag=True, help="Print the commands, and run none.")
def update(dry_run: bool) -> None:
    """Upgrade Ally by the way it was installed: uv, pipx, pip or a clone.

    There is one installation for all projects, and their files stay as they are.
    """
    installed = distribution(PACKAGE)
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    installer = (installed.read_text("INSTALLER") or "").strip()
    version = installed.version
    for command in upgrade_commands(Path(sys.prefix), installer, origin):
        say(shlex.join(command))
        if not dry_run and subprocess.run(command).returncode:
            raise CommandError(f"`{command[0]}` failed, as it says above.")
    if dry_run:
        return
    if not origin and distribution(PACKAGE).version == version:
        note(
            f"The index has nothing newer than Ally {version}. pip and `uv pip` do not remember "
            "which one Ally came from: name it in PIP_INDEX_URL, or in UV_INDEX."
        )
        return
    note("Ally is up to date.")
    if background_process(Home.from_environment()):
        note("The background process still runs the old version: `ally stop --all && ally start`.")


def upgrade_commands(prefix: Path, installer: str, origin: dict[str, Any]) -> list[list[str]]:
    """The commands that upgrade this installation.

    `origin` is the package's `direct_url.json`, which is empty if it came from an index.
    """
    source = Path(unquote(urlsplit(origin.get("url", "")).path))
    cloned = "dir_info" in origin and (source / ".git").exists()
    pull = [["git", "-C", str(source), "pull", "--ff-only"]] if cloned else []
    from_file = "archive_info" in origin and origin["url"].startswith("file:")
    if (prefix / "uv-receipt.toml").exists():
        if from_file:
            raise _no_newer(origin, ["uv", "tool", "install", "--force"])
        # Left to itself, uv builds a folder again only if its pyproject.toml has changed.
        rebuild = ["--reinstall-package", PACKAGE] if cloned else []
        return [*pull, ["uv", "tool", "upgrade", *rebuild, PACKAGE]]
    # Unless it is forced, pip passes over a newer commit that has the same version number.
    forced = "vcs_info" in origin and installer != "uv"
    if (prefix / "pipx_metadata.json").exists():
        if from_file:
            raise _no_newer(origin, ["pipx", "install", "--force"])
        options = ["--pip-args=--force-reinstall"] if forced else []
        return [*pull, ["pipx", "upgrade", *options, prefix.name]]
    python = str(prefix / "bin" / "python3")
    install = (
        ["uv", "pip", "install", "--python", python]
        if installer == "uv"
        else [python, "-m", "pip", "install"]
    )
    if not origin:
        return [[*install, "--upgrade", PACKAGE]]
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        # With the package's name before it, older pips refuse an address that has no host.
        address = f"{vcs['vcs']}+{origin['url']}{revision}"
        return [[*install, "--force-reinstall" if forced else "--upgrade", address]]
    if not cloned:
        raise _no_newer(origin, install)
    if prefix == source / ".venv":
        script = str(source / "scripts" / "prepare.sh")
        return [*pull, ["bash", "-c", 'source "$0" && prepare_app', script]]
    editable = ["--editable"] if origin["dir_info"].get("editable") else []
    return [*pull, [*install, *editable, str(source)]]


def _no_newer(origin: dict[str, Any], install: list[str]) -> CommandError:
    return CommandError(
        f"Ally was installed from {origin['url']}, which has no newer version. "
        f"Install a newer file with `{shlex.join(install)} FILE`."
    )
