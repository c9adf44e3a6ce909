"""`ally engine`."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import click

from ally.cli.errors import CommandError
from ally.cli.output import columns, json_option, note, say, say_json
from ally.daemon.engines.drivers import DRIVERS, INSTALLABLE, find_program, how_to_get
from ally.daemon.engines.install import install_engine
from ally.daemon.engines.inventory import probe_engine
from ally.home import Home
from ally.protocol.machines import Abilities, Engine

_LOGIN_WORDS = {True: "logged in", False: "not logged in", None: "login unknown"}


@dataclass(frozen=True)
class _Row:
    engine: Engine
    abilities: Abilities
    path: Path | None = None
    version: str | None = None
    logged_in: bool | None = None


@click.group()
def engine() -> None:
    """Install the engines that agents run on."""


@engine.command()
@click.argument("name", type=click.Choice([name.value for name in INSTALLABLE]))
def install(name: str) -> None:
    """Install the version that Ally is tested with, in the Ally home. It needs npm."""
    home, chosen = Home.from_environment(), Engine(name)
    note(f"Installing {chosen} {DRIVERS[chosen].pinned_version} with npm...")
    program = install_engine(home, chosen)
    probe = asyncio.run(probe_engine(chosen, program))
    if probe.logged_in is None:
        raise CommandError(f"{program} is installed, but does not work. {probe.remedy}")
    say(f"Installed {chosen} {probe.version} at {program}")
    if (used := find_program(home, chosen)) != program:
        note(f"Ally goes on using {used}, for as long as that is on PATH.")
    if not probe.logged_in:
        note(f"It is not logged in yet. {probe.remedy}")


@engine.command("list")
@json_option
def list_engines(as_json: bool) -> None:
    """Show each engine that Ally can drive, and the copy that this machine would use."""
    rows = [_look_at(Home.from_environment(), name) for name in DRIVERS]
    if as_json:
        say_json(rows)
    else:
        say(columns([_cells(row) for row in rows]))


def _cells(row: _Row) -> list[str]:
    if row.path is None:
        return [row.engine, "-", "not installed", how_to_get(row.engine)]
    return [row.engine, str(row.version), _LOGIN_WORDS[row.logged_in], str(row.path)]


def _look_at(home: Home, name: Engine) -> _Row:
    abilities = DRIVERS[name].abilities
    if (program := find_program(home, name)) is None:
        return _Row(name, abilities)
    probe = asyncio.run(probe_engine(name, program))
    return _Row(name, probe.abilities or abilities, program, probe.version, probe.logged_in)
