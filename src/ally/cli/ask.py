"""`ally ask`: one message to an agent, and the run that answers it."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.asking.answer import print_answer
from ally.cli.asking.follower import Seen
from ally.cli.attaching import file_option, upload_files
from ally.cli.current_project import agent_option, find_agent_in, find_agent_to_ask, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Board, Names, only_place
from ally.cli.output import json_option
from ally.cli.stdin import read_words
from ally.cli.waking import is_in, offer_to_add
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import Agent, OpenTo
from ally.protocol.delivery import Delivery
from ally.protocol.messages import Message
from ally.protocol.runs import Run

_NOTHING_TO_ASK = 'There is nothing to ask. Try `ally ask "a question"`.'


@click.command()
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--to", metavar="PLACE", help="Ask in this channel, as general. Default: your DM.")
@file_option
@agent_option
@project_option
@json_option
def ask(
    words: tuple[str, ...],
    files: tuple[Path, ...],
    to: str | None,
    handle: str | None,
    path: Path | None,
    as_json: bool,
) -> None:
    """Ask an agent, in your DM with it, and print its answer.

    With --agent, it can be any that you may wake.
    With no TEXT, standard input is the message. With a lone -, it follows the TEXT.
    Ctrl-C cancels the run. A token that is limited to one channel or DM asks there.

    \b
      ally ask "add a greeting to hello.py"
      git diff | ally ask "review this" -
      ally ask "total these by month" --file sales.xlsx
    """
    home = Home.from_environment()
    with signed_in_client(home) as client:
        to = to or only_place(client)
        place = Names(client).board(to, may_open_dm=True) if to else None
        if place and not (path or handle):
            agent = find_agent_in(client, place)
        else:
            agent = find_agent_to_ask(home, client, path, handle)
        _check_reachable(client, agent, place)
        limits = client.workspace().limits
        text = read_words(words, limits.message_bytes)
        if not (text.strip() or files):
            raise CommandError(_NOTHING_TO_ASK, ExitCode.USAGE)
        file_ids = upload_files(client, files, limits.file_bytes)
        if place:
            message = client.send(place.id, text, file_ids=file_ids, ask_agent_ids=[agent.id])
        else:
            message = client.send(client.open_dm(agent.id).id, text, file_ids=file_ids)
        seen = Seen(message.conversation_id, message.seq)
        print_answer(client, agent, lambda: _run_for(client, agent, message), seen, as_json=as_json)


def _check_reachable(client: Client, agent: Agent, place: Board | None) -> None:
    """Refuse, before anything is sent, an agent that would not be woken there."""
    if place:
        if not (is_in(client, place, agent) or offer_to_add(client, place, agent)):
            raise CommandError(f"@{agent.handle} is not in {place.name}.", ExitCode.USAGE)
    elif agent.owner_id != client.me().id and agent.open_to != OpenTo.MEMBERS:
        raise CommandError(
            f"@{agent.handle} is not open to members. If its owner has shared a channel with you, "
            "ask there, with --to."
        )


def _run_for(client: Client, agent: Agent, message: Message) -> Run:
    """Find the run that a message woke. It is stored with the message, so it exists by now."""
    own = None
    if any(verdict.agent_id == agent.id for verdict in message.verdicts):
        delivery = client.request("GET", f"/messages/{message.id}/delivery", returns=Delivery)
        own = next((each for each in delivery.agents if each.agent_id == agent.id), None)
    if own is None or own.run is None:
        why = own.explanation if own else "It mentions another agent."
        raise CommandError(f"The message was sent, but did not wake @{agent.handle}. {why}")
    return own.run
