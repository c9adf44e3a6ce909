"""Answering an agent with `ally send`."""

from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Board
from ally.cli.output import note
from ally.cli.terminal import confirmed, has_terminal
from ally.client import Client
from ally.protocol.delivery import AsAnswer, Delivery, Draft, Preview
from ally.protocol.messages import Message, RoutingMode


def request_to_answer(client: Client, place: Board, task_number: int) -> str:
    """Find the latest decision request of a task that waits for this person in a place."""
    path = f"/conversations/{place.id}/preview"
    waiting = client.request("POST", path, Draft(text=""), returns=Preview).could_answer
    for request in reversed(waiting):
        if request.task_number == task_number:
            return request.id
    sentence = f"No decision request of task {task_number} waits for you in {place.name}."
    raise CommandError(sentence, ExitCode.USAGE)


def offer_as_answer(client: Client, place: Board, message: Message) -> Message:
    """Offer to make a message that woke nobody the answer to a decision request."""
    if message.routing_mode != RoutingMode.SILENT:
        return message
    path = f"/messages/{message.id}"
    offers = client.request("GET", f"{path}/delivery", returns=Delivery).could_answer
    for request in (each for each in offers if each.asks):
        number = request.task_number
        about = f" on task {number}" if number else ""
        note(f"It woke nobody. @{request.handle} waits for you{about}.")
        if has_terminal() and confirmed("Send as answer?"):
            answer = AsAnswer(request_id=request.id)
            return client.request("POST", f"{path}/answer", answer, returns=Message)
        note(f"Send as answer: {how_to_answer(place, number) if number else 'mention it.'}")
    return message


def how_to_answer(place: Board, task_number: int) -> str:
    return f"`ally send --to {place.name.removeprefix('#')} --answer {task_number} TEXT`"
