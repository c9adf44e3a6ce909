"""`ally inbox`."""

from itertools import islice

import click

from ally.cli import task
from ally.cli.account import signed_in_client
from ally.cli.asking.approvals import describe_request, read_answer
from ally.cli.attention.text import Wording
from ally.cli.attention.waiting import (
    Waiting,
    answer_to_questions,
    find_waiting,
    list_approvals,
    list_entries,
    mark_done,
    send_answer,
    send_reply,
)
from ally.cli.errors import CommandError, ExitCode
from ally.cli.groups import ShowsByDefault
from ally.cli.names import Names
from ally.cli.output import json_option, note, say, say_json
from ally.cli.stdin import read_stdin
from ally.cli.terminal import can_ask, read_line
from ally.cli.waking import note_wakes
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Empty
from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Answer, Approval, Decision

MOST_DONE = 50

_id_argument = click.argument("key", metavar="ID")


@click.group(cls=ShowsByDefault)
def inbox() -> None:
    """List what waits for you, and answer it.

    An ID is as this command or `ally today` prints it. A TEXT of - is read from standard input.
    """


@inbox.command()
@click.option("--done", is_flag=True, help=f"The latest {MOST_DONE} that are done.")
@json_option
def show(done: bool, as_json: bool) -> None:
    """List the entries, newest first."""
    with signed_in_client(Home.from_environment()) as client:
        items = list(islice(list_entries(client, done=done), MOST_DONE if done else None))
        if as_json:
            say_json(items)
        elif items:
            words, asked = Wording(Names(client)), list_approvals(client)
            say("\n\n".join(words.entry(each, asked.get(each.approval_id or "")) for each in items))
        else:
            note("Nothing is done yet." if done else "Nothing waits for you.")


@inbox.command()
@_id_argument
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@json_option
def answer(key: str, texts: tuple[str, ...], as_json: bool) -> None:
    """Answer a question or a decision request, or reply to any other entry.

    A number chooses that option of a question. With no TEXT, you are asked at the terminal.
    """
    with signed_in_client(Home.from_environment()) as client:
        [waiting] = find_waiting(client, key)
        if texts == ("-",):
            texts = (read_stdin(client.workspace().limits.message_bytes),)
        if not "".join(texts).strip() and (texts or not can_ask()):
            raise CommandError("Give your answer as TEXT.", ExitCode.USAGE)
        if approval := waiting.approval:
            given = answer_to_questions(approval, texts) if texts else _ask(client, approval)
            _decide(client, approval, given, as_json)
        else:
            _reply(client, waiting, " ".join(texts), as_json)


@inbox.command()
@_id_argument
@click.option(
    "--session", "scope", flag_value=Decision.ALLOW_SESSION.value, help="For its session."
)
@click.option("--always", "scope", flag_value=Decision.ALLOW_PROJECT.value, help="For its project.")
@json_option
def allow(key: str, scope: str | None, as_json: bool) -> None:
    """Allow what an agent asks to do, by default once."""
    with signed_in_client(Home.from_environment()) as client:
        approval = _find_approval(client, key)
        if approval.request.questions:
            raise CommandError("That is a question. Use `answer` or `deny`.", ExitCode.USAGE)
        _decide(client, approval, Answer(decision=Decision(scope or Decision.ALLOW_ONCE)), as_json)


@inbox.command()
@_id_argument
@json_option
def deny(key: str, as_json: bool) -> None:
    """Deny an approval, or dismiss a question."""
    with signed_in_client(Home.from_environment()) as client:
        _decide(client, _find_approval(client, key), Answer(decision=Decision.DENY), as_json)


@inbox.command()
@_id_argument
@click.argument("text", default="")
@click.option("--yes", is_flag=True, help="Close it though it has open subtasks.")
@json_option
@click.pass_context
def approve(context: click.Context, key: str, text: str, yes: bool, as_json: bool) -> None:
    """Approve a task that waits for your review. `ally task merge` delivers its branch."""
    context.invoke(task.approve, ref=_task_in_review(key), text=text, yes=yes, as_json=as_json)


@inbox.command("request-changes")
@_id_argument
@click.argument("text")
@json_option
@click.pass_context
def request_changes(context: click.Context, key: str, text: str, as_json: bool) -> None:
    """Send a task that waits for your review back, with your findings."""
    context.invoke(task.request_changes, ref=_task_in_review(key), text=text, as_json=as_json)


@inbox.command("done")
@click.argument("keys", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All but approvals and unmerged work.")
def mark(keys: tuple[str, ...], everything: bool) -> None:
    """Mark entries as done."""
    if bool(keys) == everything:
        raise click.UsageError("Give one or more IDs, or --all.")
    with signed_in_client(Home.from_environment()) as client:
        found = find_waiting(client, *keys) if keys else []
        for key, waiting in zip(keys, found, strict=True):
            if _cannot_be_marked(waiting):
                sentence = f"{key} stays until it is dealt with. `ally today` says how."
                raise CommandError(sentence, ExitCode.USAGE)
        for waiting in found:
            mark_done(client, waiting.item)
        if everything:
            client.request("POST", "/inbox/done", Empty())
    note("Done.")


def _cannot_be_marked(waiting: Waiting) -> bool:
    """Whether it is an approval, unmerged work, or a row of Today that has no entry."""
    item = waiting.item
    undelivered = item.kind in (InboxKind.UNMERGED, InboxKind.NOT_COMMITTED)
    return waiting.approval is not None or undelivered or item.id == item.task_id


def _find_approval(client: Client, key: str) -> Approval:
    [waiting] = find_waiting(client, key)
    if waiting.approval is None:
        raise CommandError(f"{key} is no approval that you can answer.", ExitCode.USAGE)
    return waiting.approval


def _task_in_review(key: str) -> str:
    with signed_in_client(Home.from_environment()) as client:
        [waiting] = find_waiting(client, key)
        if waiting.item.kind != InboxKind.REVIEW_REQUEST or waiting.item.task is None:
            raise CommandError(f"{key} does not ask for your review.", ExitCode.USAGE)
        return Wording(Names(client)).ref(waiting.item.task)


def _ask(client: Client, approval: Approval) -> Answer:
    always = approval.project_decider_id == client.me().id
    handle = Names(client).handle(approval.agent_id).removeprefix("@")
    note(describe_request(handle, approval.request, always=always))
    return read_answer(approval.request, read_line, always=always)


def _decide(client: Client, approval: Approval, given: Answer, as_json: bool) -> None:
    answered = send_answer(client, approval, given)
    if as_json:
        say_json(answered)
    elif given.decision is Decision.DENY:
        note("Denied.")
    else:
        agent = Names(client).handle(approval.agent_id)
        note(f"{'Answered' if given.answers else 'Allowed'}. {agent} carries on.")


def _reply(client: Client, waiting: Waiting, text: str, as_json: bool) -> None:
    words = Wording(Names(client))
    if not text:
        note(words.entry(waiting.item, None))
        if not (text := read_line("Answer: ")):
            raise CommandError("Nothing was sent.")
    sent = send_reply(client, waiting, text)
    if as_json:
        say_json(sent)
    else:
        note("Sent.")
        note_wakes(client, words.board(sent.home_id), sent)
