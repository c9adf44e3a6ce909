"""`ally agent mcp`."""

import os
import re
import shlex
import shutil
from pathlib import Path

import click

from ally.cli.extensions.agents_store import require_among, with_store
from ally.cli.output import columns, json_option, note, say, say_json
from ally.daemon.extensions.mcp_servers import REFERENCE, McpServer
from ally.daemon.extensions.store import ExtensionStore
from ally.daemon.hosting.broker.program_check import ProgramCheck
from ally.home import Home

# Engines put a server's name into its tools' names, which have few characters and little room.
_NAME = re.compile(r"(?!ally($|[_-]))[a-z][a-z0-9_-]{0,31}")
_VARIABLE = re.compile(r"(?s)([A-Za-z_][A-Za-z0-9_]*)=(.*)")
_HEADER = re.compile(r"([A-Za-z0-9_-]+): *([ -~]*)")
# A value after a name such as a secret has, or the password in an address.
_WRITTEN_OUT = re.compile(
    r"(?i)(key|token|secret|password|authorization|cookie|(_pat|(?<!by)pass(wd)?|_pwd|x-auth)(?==))"
    r"[=: ]+(\w+ )?[^\s/~-][^\s&]{7}"
    r"|://[^/\s:@]*:[^/\s@]+@"
)


@click.group()
def mcp() -> None:
    """Give an agent MCP servers of its own."""


@mcp.command("add")
@click.argument("name")
@click.argument("command", metavar="[-- COMMAND...]", nargs=-1)
@click.option("--env", multiple=True, metavar="NAME=VALUE", help="For a command. Repeatable.")
@click.option("--url", default="", metavar="URL", help="Of a remote server, instead of a command.")
@click.option("--header", multiple=True, metavar="'NAME: VALUE'", help="For a URL. Repeatable.")
@click.option("--sse", is_flag=True, help="The URL has the older SSE transport.")
@click.option("--auto-approve", is_flag=True, help="Its tools need no approval.")
@with_store
def add_server(
    store: ExtensionStore,
    name: str,
    command: tuple[str, ...],
    env: tuple[str, ...],
    url: str,
    header: tuple[str, ...],
    sse: bool,
    auto_approve: bool,
) -> None:
    """Add an MCP server, or replace the one of that name.

    In --env, --url and --header, ${NAME} stands for a secret. Put it in single quotes.
    """
    if not _NAME.fullmatch(name):
        raise click.UsageError(
            "A name has up to 32 small letters, digits, - and _, and begins with a letter. "
            "`ally` is taken."
        )
    server = McpServer(
        command=_with_whole_paths(command),
        env=_pairs(env, _VARIABLE, "Write --env as NAME=VALUE."),
        url=url.strip(),
        headers=_pairs(header, _HEADER, "Write --header as 'NAME: VALUE', in ASCII."),
        sse=sse,
        auto_approve=auto_approve,
    )
    _check(server)
    with store.editing() as (declared, _):
        if secrets := declared.secrets_of_server(name):
            declared.checksums |= ProgramCheck(Home.from_environment()).checksums_of_server(server)
        verb = "Replaced" if name in declared.mcp_servers else "Added"
        declared.mcp_servers[name] = server
    note(f"{verb} the MCP server {name}.")
    for secret in sorted(server.references - set(secrets)):
        note(f"It needs a secret: ally agent secret add {secret} --mcp {name}")


@mcp.command("list")
@json_option
@with_store
def list_servers(store: ExtensionStore, as_json: bool) -> None:
    """Show the agent's own MCP servers."""
    servers = sorted(store.declared().mcp_servers.items())
    if as_json:
        say_json([{"name": name, **server.model_dump()} for name, server in servers])
    elif servers:
        rows = [
            [
                name,
                "automatic" if each.auto_approve else "asks",
                each.url or shlex.join(each.command),
            ]
            for name, each in servers
        ]
        say(columns([["SERVER", "APPROVAL", "COMMAND OR URL"], *rows]))
    else:
        note("It has no MCP servers of its own. Add one with `ally agent mcp add`.")


@mcp.command("remove")
@click.argument("name")
@with_store
def remove_server(store: ExtensionStore, name: str) -> None:
    """Remove an MCP server. Its secrets stay, and no later server of that name gets them."""
    with store.editing() as (declared, _):
        require_among(name, declared.mcp_servers, "MCP server")
        del declared.mcp_servers[name]
        for secret in declared.secrets_of_server(name):
            declared.secrets[secret].mcp_servers.remove(name)
    note(f"Removed the MCP server {name}.")


def _with_whole_paths(command: tuple[str, ...]) -> list[str]:
    """Name the program and files as this shell finds them, since the server starts elsewhere."""
    if not command:
        return []
    if not (program := shutil.which(command[0])):
        raise click.UsageError(f"{command[0]} is not a program that can be run.")
    # `isfile` also takes an argument that is too long for a path.
    rest = [str(Path(each).absolute()) if os.path.isfile(each) else each for each in command[1:]]  # noqa: PTH113
    return [str(Path(program).absolute()), *rest]


def _pairs(given: tuple[str, ...], form: re.Pattern[str], advice: str) -> dict[str, str]:
    pairs = {}
    for text in given:
        if not (found := form.fullmatch(text.strip())):
            raise click.UsageError(advice)
        pairs[found[1]] = found[2]
    return pairs


def _check(server: McpServer) -> None:
    if bool(server.command) == bool(server.url):
        raise click.UsageError("Give either a command after --, or a --url.")
    if server.env if server.url else server.headers or server.sse:
        raise click.UsageError("--env is for a command, and --header and --sse are for a --url.")
    if server.url and not re.match(r"https?://[^/\s]", server.url):
        raise click.UsageError("--url must begin with https:// or http://.")
    if REFERENCE.search(line := " ".join(server.command)):
        raise click.UsageError(
            "Any user of the machine can see a program's arguments, so they cannot hold a secret. "
            "Pass it in --env."
        )
    settings = [f"{name}={value}" for name, value in (server.env | server.headers).items()]
    for text in [line, server.url, *settings]:
        if _WRITTEN_OUT.search(REFERENCE.sub("/", text)):
            raise click.UsageError(
                "This seems to hold a secret, which would be neither hidden nor left out of "
                "backups. Write '${NAME}' in --env, --url or --header, and give its value with "
                "`ally agent secret add`."
            )
