"""`ally task import`, and `withheld` and `release` for what strangers write on a forge."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.boards.on_board import on_task, task_argument
from ally.cli.boards.text import table
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Names
from ally.cli.output import json_option, note, quote_lines, say, say_json
from ally.cli.waking import add_to_channel
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Empty, Page, spelled_out
from ally.protocol.forge_actions import Imported, NewImport, NewRelease
from ally.protocol.messages import Message


@click.command("import")
@click.argument("url")
@click.option("--board", "name", metavar="BOARD", help="Default: your DM with the agent.")
@agent_option
@project_option
@json_option
def import_task(
    url: str, name: str | None, handle: str | None, path: Path | None, as_json: bool
) -> None:
    """Make a task of an issue or a pull request, for the project's agent."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, names = find_agent(home, client, path, handle), Names(client)
        new = NewImport(url=url.strip(), agent_id=agent.id)
        board = names.board(name or f"@{agent.handle}", may_open_dm=True)
        add_to_channel(client, board, agent)
        done = client.request("POST", f"/conversations/{board.id}/imports", new, returns=Imported)
        if as_json:
            say_json(done.task)
        elif done.task.home_id == board.id:
            say(table(names, board, [done.task]))
    if not done.is_new:
        note(f"It was a task already: {client.url}/t/{done.task.id}")
    elif done.withheld_id:
        ref = board.ref(done.task.number).removeprefix("#")
        note(f"A stranger wrote it, so it waits for you. Read it with: ally task withheld {ref}")


@click.command()
@task_argument
@json_option
def withheld(ref: str, as_json: bool) -> None:
    """Show what strangers have written on the forge, which no agent has read."""
    with on_task(ref) as (on, task_id):
        found = _withheld_in(on.client, task_id)
        if as_json:
            say_json(found)
            return
        for each in found:
            say(f"{each.seq}  {on.names.author(each)}\n{quote_lines(spelled_out(each.text))}")
    note(f"To pass one on: ally task release {ref} NUMBER" if found else "Nothing is withheld.")


@click.command()
@task_argument
@click.argument("seq", metavar="NUMBER", type=int)
@click.option("--trusted", is_flag=True, help="Its run has all of the agent's permissions.")
@click.option("--sealed", is_flag=True, help="Keep it withheld, and have a sealed run read it.")
@json_option
def release(ref: str, seq: int, trusted: bool, sealed: bool, as_json: bool) -> None:
    """Give a task's agent a withheld text, as a quote. It starts a guest run."""
    if trusted and sealed:
        raise CommandError("Choose one of --trusted and --sealed.", ExitCode.USAGE)
    with on_task(ref) as (on, task_id):
        message = next((x for x in _withheld_in(on.client, task_id) if x.seq == seq), None)
        if message is None:
            raise CommandError(f"Nothing is withheld as {seq}. See `ally task withheld {ref}`.")
        if sealed:
            on.write("POST", f"/messages/{message.id}/sealed-reading", Empty(), as_json)
            return
        path, new = f"/messages/{message.id}/release", NewRelease(trusted=trusted)
        message = on.client.request("POST", path, new, returns=Message)
    if as_json:
        say_json(message)
    else:
        note("Released.")


def _withheld_in(client: Client, task_id: str) -> list[Message]:
    return client.request("GET", f"/tasks/{task_id}/withheld", returns=Page[Message]).items
