"""`ally service`."""

import os
import plistlib
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

import click
from platformdirs import user_config_path

from ally.cli.background import (
    ALLY,
    background_environment,
    background_process,
    exec_background_process,
)
from ally.cli.output import note, say
from ally.home import Home, write_private_file

LABEL = "team.ally"
COMMAND = (*ALLY, "service", "run")

# What engines need to find their programs, their settings and the network. A unit gets no keys.
_KEPT = re.compile(
    r"PATH|LANG|LC_\w+|TZ|(?i:\w+_proxy)|ALLY_\w+|XDG_(CONFIG|DATA|STATE|CACHE)_HOME|CODEX_HOME"
    r"|CLAUDE_CONFIG_DIR|OPENCODE_CONFIG(_DIR)?|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS"
    r"|GH_CONFIG_DIR|GIT_SSL_CAINFO"
)


@click.group()
def service() -> None:
    """Have systemd or launchd keep Ally running."""


@service.command()
def install() -> None:
    """Write a unit that starts Ally when you log in, and say how to turn it on.

    It keeps this shell's PATH, proxy variables and ALLY_* settings. Repeat it when they change.
    """
    home = Home.from_environment()
    environment = kept_environment(home, os.environ)
    if sys.platform == "darwin":
        path = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        write_private_file(path, launchd_job(environment))
        steps = [f"launchctl bootstrap gui/{os.getuid()} {shlex.quote(str(path))}"]
    else:
        path = user_config_path("systemd") / "user" / "ally.service"
        write_private_file(path, systemd_unit(environment))
        steps = ["systemctl --user daemon-reload", "systemctl --user enable --now ally"]
    say(f"Wrote {path}")
    steps = ["ally stop --all", *steps] if background_process(home) else steps
    note("\n  ".join(["To turn it on:", *steps]))
    note("It holds no model keys. An engine that takes its key from a variable needs that added.")


@service.command()
def run() -> None:
    """Run what `ally start` would, in this process. The unit calls this."""
    exec_background_process(Home.from_environment())


def kept_environment(home: Home, inherited: Mapping[str, str]) -> dict[str, str]:
    whole = background_environment(home, inherited)
    return {name: whole[name] for name in sorted(whole) if _KEPT.fullmatch(name)}


def systemd_unit(environment: Mapping[str, str]) -> str:
    return "\n".join(
        [
            "[Unit]",
            "Description=Ally",
            "",
            "[Service]",
            f"ExecStart={' '.join(map(_quoted, COMMAND))}",
            *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()),
            "Restart=on-failure",
            "RestartSec=10",
            "# The daemon ends its engines itself, and reports that.",
            "KillMode=mixed",
            "",
            "[Install]",
            "WantedBy=default.target",
            "",
        ]
    )


def launchd_job(environment: Mapping[str, str]) -> str:
    job = {
        "Label": LABEL,
        "ProgramArguments": COMMAND,
        "EnvironmentVariables": dict(environment),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
    }
    return plistlib.dumps(job).decode()


def _quoted(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"}
    return f'"{text.translate(str.maketrans(escapes))}"'
