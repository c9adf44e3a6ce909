"""`ally agent secret`."""

import asyncio
import re
import shlex
import sys
from pathlib import Path

import click

from ally.cli.errors import CommandError, ExitCode
from ally.cli.extensions.agents_store import require_among, with_store
from ally.cli.output import columns, json_option, note, say, say_json
from ally.daemon.extensions.store import Declared, ExtensionStore, Recipients
from ally.daemon.hosting.broker.program_check import ProgramCheck, is_inherited
from ally.daemon.hosting.bubblewrap import sandbox_fault
from ally.home import Home
from ally.text import NotText, decode_exactly

# Hiding a shorter one would garble ordinary output, and so give it away.
SHORTEST = 8
MOST_BYTES = 16 * 1024


@click.group()
def secret() -> None:
    """Give secrets to an agent's MCP servers and commands."""


@secret.command("add")
@click.argument("name")
@click.option("--mcp", "servers", multiple=True, metavar="SERVER", help="Gets it. Repeatable.")
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="'PROGRAM [WORDS]'",
    help="A call that begins with this gets it. Repeatable.",
)
@with_store
def add_secret(
    store: ExtensionStore, name: str, servers: tuple[str, ...], commands: tuple[str, ...]
) -> None:
    """Add a secret, or replace its value. That is asked for, or read from standard input.

    Each server and command gets it as the variable NAME. With none named, they stay as they are.
    """
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) or is_inherited(name):
        raise click.UsageError(
            "Name the variable that is to hold it, such as API_TOKEN, and not a basic one such as "
            "PATH. The value is asked for, or read from standard input."
        )
    check, before = ProgramCheck(Home.from_environment()), store.declared()
    if not (servers or commands or name in before.secrets):
        raise click.UsageError("Say what gets it, with --mcp or --command.")
    for server in servers:
        require_among(server, before.mcp_servers, "MCP server")
    given = Recipients(
        mcp_servers=sorted(set(servers)), commands=[_words_of(each, check) for each in commands]
    )
    checksums, value = _checksums(given, before, check), _read_value(name)
    with store.editing() as (declared, values):
        verb = "Replaced" if name in values else "Added"
        if servers or commands:
            declared.secrets[name] = given
        declared.checksums |= checksums
        values[name] = value
    note(f"{verb} the secret {name}, for: {_described(declared.secrets[name])}.")
    if asyncio.run(sandbox_fault()):
        note(
            "Ally's sandbox does not work here, so an approved command can read it, and so can "
            "any under full permission. See `ally doctor`."
        )


@secret.command("list")
@json_option
@with_store
def list_secrets(store: ExtensionStore, as_json: bool) -> None:
    """Show the agent's secrets, and what gets each. No command shows a value."""
    secrets, values = sorted(store.declared().secrets.items()), store.values()
    if as_json:
        say_json([{"name": n, "has_value": n in values, **r.model_dump()} for n, r in secrets])
    elif secrets:
        rows = [[n, "set" if n in values else "missing", _described(r)] for n, r in secrets]
        say(columns([["SECRET", "VALUE", "FOR"], *rows]))
    else:
        note("It has no secrets. Add one with `ally agent secret add`.")


@secret.command("remove")
@click.argument("name")
@with_store
def remove_secret(store: ExtensionStore, name: str) -> None:
    """Erase a secret. A run that has begun keeps it until it ends."""
    with store.editing() as (declared, _):
        require_among(name, declared.secrets, "secret")
        del declared.secrets[name]
    note(f"Removed the secret {name}.")


@secret.command("trust")
@click.option("--yes", is_flag=True, help="Do not ask.")
@with_store
def trust_programs(store: ExtensionStore, yes: bool) -> None:
    """Approve the programs that have changed since they were given a secret."""
    check, before = ProgramCheck(Home.from_environment()), store.declared()
    checksums: dict[str, str] = {}
    for recipients in before.secrets.values():
        checksums |= _checksums(recipients, before, check)
    if not (
        changed := [each for each in checksums if checksums[each] != before.checksums.get(each)]
    ):
        note("No program has changed.")
        return
    say("\n".join(changed))
    if not (yes or _is_at_terminal()):
        raise CommandError("These have changed. Approve them with --yes.", ExitCode.NOT_APPROVED)
    if not (yes or click.confirm("These have changed. Give them their secrets?", err=True)):
        raise CommandError("Nothing was approved.", ExitCode.NOT_APPROVED)
    with store.editing() as (declared, _):
        declared.checksums |= checksums
    note("Approved.")


def _words_of(command: str, check: ProgramCheck) -> list[str]:
    try:
        program, *rest = shlex.split(command)
    except ValueError:
        raise click.UsageError(f"--command {command!r} is empty, or has an open quote.") from None
    return [check.locate(str(Path(program).expanduser()) if program[:1] == "~" else program), *rest]


def _checksums(recipients: Recipients, declared: Declared, check: ProgramCheck) -> dict[str, str]:
    checksums: dict[str, str] = {}
    for server in recipients.mcp_servers:
        checksums |= check.checksums_of_server(declared.mcp_servers[server])
    for command in recipients.commands:
        checksums |= check.checksums_of_command(command)
    return checksums


def _read_value(name: str) -> str:
    """The value, less what a file or a paste adds: a BOM, carriage returns and space around it."""
    if _is_at_terminal():
        data = str(click.prompt(f"Value of {name}", hide_input=True, err=True)).encode()
    else:
        data = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    if len(data) > MOST_BYTES:
        raise CommandError("A secret has at most 16 KB.", ExitCode.USAGE)
    try:
        value = decode_exactly(data).replace("\r\n", "\n").strip()
    except NotText as error:
        raise CommandError(f"The value, {error}. Give it as UTF-8.", ExitCode.USAGE) from None
    if len(value) < SHORTEST:
        problem = (
            f"A secret has at least {SHORTEST} characters, so that it can be hidden in output."
        )
        raise CommandError(problem, ExitCode.USAGE)
    # A key file has to end its last line.
    return f"{value}\n" if "\n" in value else value


def _is_at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _described(recipients: Recipients) -> str:
    servers = [f"MCP server {each}" for each in recipients.mcp_servers]
    return ", ".join([*servers, *map(shlex.join, recipients.commands)]) or "nothing"
