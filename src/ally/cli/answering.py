"""Answering an agent with `ally send`."""

from __future__ import annotations

from ally import protocol
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Board
from ally.cli.output import note
from ally.cli.terminal import confirmed, has_terminal
from ally.client import Client


def request_to_answer(client: Client, place: Board, task_number: int) -> str:
    """Find the latest decision request of a task that waits for this person in a place."""
    path = f"/conversations/{place.id}/preview"
    waiting = client.request(
        "POST", path, protocol.delivery.Draft(text=""), returns=protocol.delivery.Preview
    ).could_answer
    for request in reversed(waiting):
        if request.task_number == task_number:
            return request.id
    sentence = f"No decision request of task {task_number} waits for you in {place.name}."
    raise CommandError(sentence, ExitCode.USAGE)


def offer_as_answer(
    client: Client, place: Board, message: protocol.messages.Message
) -> protocol.messages.Message:
    """Offer to make a message that woke nobody the answer to a decision request."""
    if message.routing_mode != "silent":
        return message
    path = f"/messages/{message.id}"
    delivery: protocol.delivery.Delivery = client.plain("GET", f"{path}/delivery")
    for request in (each for each in delivery.could_answer if each.asks):
        number = request.task_number
        about = f" on task {number}" if number else ""
        note(f"It woke nobody. @{request.handle} waits for you{about}.")
        if has_terminal() and confirmed("Send as answer?"):
            answer = protocol.delivery.AsAnswer(request_id=request.id)
            return client.request(
                "POST", f"{path}/answer", answer, returns=protocol.messages.Message
            )
        note(f"Send as answer: {how_to_answer(place, number) if number else 'mention it.'}")
    return message


def how_to_answer(place: Board, task_number: int) -> str:
    return f"`ally send --to {place.name.removeprefix('#')} --answer {task_number} TEXT`"
