"""`ally service`."""

import os
import shlex
import subprocess
import textwrap
from contextlib import suppress
from pathlib import Path

import click

from ally.cli.background import ALLY, background_process, exec_background_process
from ally.cli.errors import CommandError
from ally.cli.output import note, say
from ally.cli.units.environment import (
    load_private,
    service_environment,
    store_private,
    will_not_last,
)
from ally.cli.units.managers import service_manager
from ally.home import Home, write_private_file


@click.group()
def service() -> None:
    """Have systemd or launchd keep Ally running."""


@service.command()
def install() -> None:
    """Write a unit that starts Ally when you log in, and say how to turn it on.

    The service gets this shell's variables, so repeat it when they change. Keys go into a private
    file in the Ally home, and never into the unit.
    """
    home, manager = Home.from_environment(), service_manager()
    environment = service_environment(home, os.environ)
    store_private(home, environment.private)
    command = [*ALLY, "service", "run", "--environment", str(home.service_environment)]
    write_private_file(manager.unit, manager.render(command, environment.in_unit))
    say(f"Wrote {manager.unit}")
    names = textwrap.indent(textwrap.fill(" ".join(environment.private), 96), "  ")
    note(f"It takes these from {home.service_environment}, which only you can read:\n{names}")
    for sentence in will_not_last(os.environ):
        note(sentence)
    steps = [shlex.join(each) for each in manager.turn_on]
    steps = ["ally stop --all", *steps] if background_process(home) else steps
    note("\n  ".join(["To turn it on:", *steps]))


@service.command()
def uninstall() -> None:
    """Stop the service, and remove its unit and its stored variables. Your data stays."""
    home, manager = Home.from_environment(), service_manager()
    if not manager.unit.exists():
        home.service_environment.unlink(missing_ok=True)
        say("The service is not installed.")
        return
    if not manager.serves(home):
        raise CommandError(
            f"{manager.unit} is the service of another Ally home. Set ALLY_HOME to that one."
        )
    with suppress(FileNotFoundError):  # It also fails, harmlessly, if it was never turned on.
        subprocess.run(manager.turn_off, capture_output=True, check=False)
    for path in (*manager.files, home.service_environment):
        path.unlink(missing_ok=True)
    say(f"Removed {manager.unit}. Ally no longer starts when you log in.")
    if background_process(home):
        note("It is still running in the background. `ally stop --all` ends it.")


@service.command()
@click.option(
    "--environment",
    type=click.Path(path_type=Path),
    help="The file of variables that `install` wrote.",
)
def run(environment: Path | None) -> None:
    """Run what `ally start` would, in this process. The unit calls this."""
    if environment:
        load_private(environment)
    exec_background_process(Home.from_environment())
