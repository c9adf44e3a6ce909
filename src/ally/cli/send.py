"""`ally send`."""

import re
from pathlib import Path
from uuid import uuid4

import click

from ally import protocol
from ally.cli.account import signed_in_client
from ally.cli.answering import offer_as_answer, request_to_answer
from ally.cli.attaching import file_option, upload_files
from ally.cli.current_project import agent_option, handle_to_ask, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Board, Names, only_place
from ally.cli.output import json_option, note, say_json
from ally.cli.stdin import read_words
from ally.cli.waking import note_wakes
from ally.client import Client
from ally.home import Home


@click.command()
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--to", metavar="PLACE", help="A channel, as general, or a person, as @lin.")
@file_option
@click.option(
    "--answer", type=int, metavar="N", help="Answer the decision request of task N there."
)
@project_option
@agent_option
@json_option
def send(
    words: tuple[str, ...],
    files: tuple[Path, ...],
    to: str | None,
    answer: int | None,
    path: Path | None,
    handle: str | None,
    as_json: bool,
) -> None:
    """Send a message, by default to this project's agent, and wait for no answer.

    A token that is limited to one channel or DM sends there by default.
    With no TEXT, standard input is the message. With a lone -, it follows the TEXT.
    """
    home = Home.from_environment()
    with signed_in_client(home) as client:
        limits = client.plain("GET", "/workspace").limits
        text = read_words(words, limits.message_bytes)
        if not (text.strip() or files):
            raise CommandError("There is nothing to send.", ExitCode.USAGE)
        if not (to or path or handle):
            to = only_place(client)
        to = to or f"@{handle_to_ask(home, client, path, handle)}"
        place = Names(client).board(to, may_open_dm=True)
        request_id = None if answer is None else request_to_answer(client, place, answer)
        file_ids = upload_files(client, files, limits.file_bytes)
        message = _post(client, place, text, file_ids, request_id)
        if as_json:
            say_json(message)
        else:
            note(f"Sent to {place.name}.")
            note_wakes(client, place, offer_as_answer(client, place, message))


def _post(
    client: Client, place: Board, text: str, file_ids: list[str], refers_to_id: str | None
) -> "protocol.messages.Message":
    if re.search("[\0\ud800-\udfff]", text):  # Bytes that are no text. The wire type says so.
        protocol.messages.NewMessage(text=text)
    new = {"text": text, "client_id": uuid4().hex, "file_ids": file_ids}
    path = f"/conversations/{place.id}/messages"
    sent: protocol.messages.Message = client.plain(
        "POST", path, new | {"refers_to_id": refers_to_id}
    )
    return sent
