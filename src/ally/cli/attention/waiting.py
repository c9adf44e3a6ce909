"""Finding what waits for a person by its id, and answering it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ally.cli.attention.text import SHORT_ID, asks_for_decision, takes_a_reply
from ally.cli.errors import CommandError, ExitCode
from ally.client import Client
from ally.protocol.base import Page
from ally.protocol.inbox import Inbox, InboxChange, InboxEntry, InboxItem, InboxKind
from ally.protocol.messages import Message, NewMessage
from ally.protocol.runs import Answer, Approval, Decision
from ally.protocol.today import Today


@dataclass(frozen=True)
class Waiting:
    item: InboxItem
    approval: Approval | None
    stays: bool = False


def list_entries(client: Client, *, done: bool = False) -> Iterator[InboxItem]:
    before = None
    while True:
        query = {"done": done, "before": before}
        page = client.request("GET", "/inbox", query=query, returns=Inbox)
        yield from page.items
        if not page.has_more:
            return
        before = page.items[-1].id


def list_approvals(client: Client) -> dict[str, Approval]:
    found = client.request("GET", "/approvals", returns=Page[Approval]).items
    return {approval.id: approval for approval in found}


def find_waiting(client: Client, *keys: str) -> list[Waiting]:
    """Find inbox entries or rows of Today, each by its id or the end of that."""
    approvals, needs = list_approvals(client), client.request("GET", "/today", returns=Today)
    known = {e.id: Waiting(e, approvals.get(e.approval_id or "")) for e in list_entries(client)}
    known |= {need.id: Waiting(need, need.approval, need.stays) for need in needs.needs_you}

    def find(key: str) -> Waiting:
        match [each for full, each in known.items() if len(key) >= SHORT_ID and full.endswith(key)]:
            case [only]:
                return only
            case []:
                sentence = f"Nothing that waits for you has the ID {key}. `ally inbox` lists them."
            case _:
                sentence = f"Several IDs end in {key}. `ally inbox --json` has them whole."
        raise CommandError(sentence, ExitCode.USAGE)

    return [find(key.strip()) for key in keys]


def send_answer(client: Client, approval: Approval, answer: Answer) -> Approval:
    answered = client.request("POST", f"/approvals/{approval.id}/answer", answer, returns=Approval)
    if answered.lapse:
        raise CommandError(f"That has lapsed, because of its {answered.lapse}. Ask again.")
    return answered


def answer_to_questions(approval: Approval, texts: Sequence[str]) -> Answer:
    """Take one text for each question. A number stands for that option."""
    questions = approval.request.questions
    if not questions:
        raise CommandError("That is an approval. Use `allow` or `deny`.", ExitCode.USAGE)
    given = [" ".join(texts)] if len(questions) == 1 else texts
    if len(given) != len(questions):
        sentence = f"It asks {len(questions)} questions. Give one TEXT for each, in quotes."
        raise CommandError(sentence, ExitCode.USAGE)
    answers = {
        question.id: {str(n): o for n, o in enumerate(question.options, 1)}.get(text.strip(), text)
        for question, text in zip(questions, given, strict=True)
    }
    return Answer(decision=Decision.ALLOW_ONCE, answers=answers)


def send_reply(client: Client, waiting: Waiting, text: str) -> Message:
    """Reply where whoever is waiting will hear it, and mark the entry done if that settles it."""
    item, said = waiting.item, waiting.item.message
    if not takes_a_reply(item):
        raise CommandError("That takes no answer. `ally inbox done` clears it.", ExitCode.USAGE)
    if said and said.author_id and (asks_for_decision(item) or not said.entry):
        wakes = [said.author_id] if said.run_id and not said.entry else []
        new = NewMessage(text=text, refers_to_id=said.id, ask_agent_ids=wakes)
        place_id = said.conversation_id
    else:
        new, place_id = NewMessage(text=text), item.task_id or item.conversation_id
    sent = client.request("POST", f"/conversations/{place_id}/messages", new, returns=Message)
    if not waiting.stays and item.kind != InboxKind.REVIEW_REQUEST:
        mark_done(client, item)
    return sent


def mark_done(client: Client, item: InboxItem) -> InboxEntry:
    return client.request("PATCH", f"/inbox/{item.id}", InboxChange(done=True), returns=InboxEntry)
