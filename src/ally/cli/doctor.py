"""`ally doctor`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.background import adopt_environment
from ally.cli.checks import Check, State
from ally.cli.errors import ExitCode, explain
from ally.cli.forge_checks import check_forges
from ally.cli.lost_memory import check_memory
from ally.cli.output import json_option, note, say, say_json
from ally.cli.sandbox_checks import check_engines_sandbox, check_sandbox
from ally.client import Client
from ally.daemon.engines.acp.generic import acp_command
from ally.daemon.engines.drivers import DRIVERS, INSTALLABLE, find_program, how_to_get
from ally.daemon.engines.inventory import probe_engine
from ally.daemon.git.command import OLDEST_VERSION, has_git
from ally.daemon.hosting import bubblewrap
from ally.daemon.machine.fault import find_fault, full_disk
from ally.daemon.machine.identity import find_machine
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.machines import Engine
from ally.protocol.members import ServerInfo


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the connection, forges, each engine with its login, git and the sandbox.

    Exits with 1 if a check fails. It changes nothing, and spends no tokens.
    """
    home = Home.from_environment()
    if adopt_environment(home):
        note("Checking with the environment of the daemon that runs in the background.")
    checks = list(_check_connection(home))
    fault = asyncio.run(bubblewrap.sandbox_fault())
    checks += [*_check_engines(home, fault), _check_git(), *check_sandbox(home, fault)]
    checks += check_memory(home)
    if as_json:
        say_json(checks)
    else:
        say("\n".join(map(_lines, checks)))
    if any(check.state is State.FAILED for check in checks):
        raise click.exceptions.Exit(ExitCode.FAILED)


def _check_connection(home: Home) -> Iterator[Check]:
    try:
        with signed_in_client(home) as client:
            version = client.request("GET", "/server", returns=ServerInfo).version
            detail = f"Ally {version} at {client.url}, as @{client.me().handle}"
            checks = [Check("server", State.OK, detail), *_check_daemon(home, client)]
    except AllyError as error:
        remedy = full_disk(home) or explain(error)[0]
        checks = [Check("server", State.FAILED, "not connected", remedy)]
    yield from checks


def _check_daemon(home: Home, client: Client) -> Iterator[Check]:
    machine = find_machine(home, client)
    if (fault := find_fault(home)) and not (machine and machine.revoked):
        yield Check("daemon", State.FAILED, "cannot work", fault)
    elif machine and machine.online:
        yield Check("daemon", State.OK, f"connected as {machine.name}")
        yield from check_forges(client, machine.id)
    elif machine and machine.revoked:
        remedy = f"To let it back in, run `ally login {client.url}`."
        yield Check("daemon", State.FAILED, f"{machine.name} is revoked", remedy)
    else:
        yield Check("daemon", State.WARNING, "not connected", "Run `ally start` or `ally daemon`.")


def _check_engines(home: Home, fault: str | None) -> Iterator[Check]:
    """Check each installed engine. One is enough, so the others may be missing."""
    programs = {engine: program for engine in DRIVERS if (program := find_program(home, engine))}
    for engine, program in programs.items():
        yield from _check_engine(engine, program, fault)
    if acp_command() and Engine.ACP not in programs:
        yield Check(Engine.ACP, State.FAILED, "not found", how_to_get(Engine.ACP))
    elif not programs:
        commands = " or ".join(f"`ally engine install {engine}`" for engine in INSTALLABLE)
        yield Check("engine", State.FAILED, "none is installed", f"Run {commands}.")


def _check_engine(engine: Engine, program: Path, fault: str | None) -> Iterator[Check]:
    probe = asyncio.run(probe_engine(engine, program))
    if probe.logged_in is None and probe.remedy:
        yield Check(engine, State.FAILED, f"{program} does not work", probe.remedy)
        return
    yield _check_version(engine, program, probe.version)
    if probe.logged_in:
        state = State.WARNING if probe.remedy else State.OK
        yield Check(f"{engine} login", state, "logged in", probe.remedy)
    elif probe.logged_in is False:
        yield Check(f"{engine} login", State.FAILED, "not logged in", probe.remedy)
    yield check_engines_sandbox(engine, program, fault)


def _check_version(engine: Engine, program: Path, version: str) -> Check:
    pinned = DRIVERS[engine].pinned_version
    if version == pinned or not pinned:
        return Check(engine, State.OK, f"{version} at {program}")
    remedy = f"Ally is tested with {pinned}. If runs fail, try that version."
    return Check(engine, State.WARNING, f"{version} at {program}", remedy)


def _check_git() -> Check:
    if asyncio.run(has_git()):
        return Check("git", State.OK, "works")
    remedy = "Install git {}.{} or later. Until then, tasks get no worktrees."
    return Check("git", State.WARNING, "missing, or too old", remedy.format(*OLDEST_VERSION))


def _lines(check: Check) -> str:
    return f"{check.state:<8} {check.name}: {check.detail}\n{'':<8} {check.remedy}".rstrip()
