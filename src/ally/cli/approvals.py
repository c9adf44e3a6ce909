"""`ally approvals`: what waits for one's answer, also from runs that have stopped waiting."""

import click

from ally.cli.account import signed_in_client
from ally.cli.asking.approvals import describe_request
from ally.cli.attention.text import Wording
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Names
from ally.cli.output import json_option, note, say, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import Agent
from ally.protocol.base import Page
from ally.protocol.runs import Answer, Approval, ApprovalKind, Decision
from ally.protocol.today import Today


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def approvals(context: click.Context, as_json: bool) -> None:
    """List the approvals that wait for you, or answer one by its ID.

    Allowing one that nobody answered in time carries its run on.
    """
    if context.invoked_subcommand:
        return
    with signed_in_client(Home.from_environment()) as client:
        waiting = _waiting(client)
        if as_json:
            say_json(waiting)
            return
        tasks = _tasks_of_approvals(client)
        for approval in waiting:
            state = "nobody answered in time" if approval.overdue else "its run is waiting"
            request = describe_request(_handle(client, approval), approval.request)
            task = f"\nFor {tasks[approval.id]}" if approval.id in tasks else ""
            say(f"{approval.id} ({state}){task}\n{request}\n")
    note("Answer with `ally approvals allow ID`, or `deny ID`." if waiting else "Nothing waits.")


@approvals.command()
@click.argument("approval_id", metavar="ID")
@json_option
def allow(approval_id: str, as_json: bool) -> None:
    """Allow it once."""
    _answer(approval_id, Decision.ALLOW_ONCE, as_json=as_json)


@approvals.command()
@click.argument("approval_id", metavar="ID")
@json_option
def deny(approval_id: str, as_json: bool) -> None:
    """Deny it."""
    _answer(approval_id, Decision.DENY, as_json=as_json)


def _answer(approval_id: str, decision: Decision, *, as_json: bool) -> None:
    with signed_in_client(Home.from_environment()) as client:
        if approval_id not in (each.id for each in _waiting(client)):
            sentence = "No such approval waits for you. `ally approvals` lists those that do."
            raise CommandError(sentence, ExitCode.USAGE)
        path = f"/approvals/{approval_id}/answer"
        approval = client.request("POST", path, Answer(decision=decision), returns=Approval)
        if as_json:
            say_json(approval)
        if approval.lapse:
            raise CommandError(f"That has lapsed, because of its {approval.lapse}. Ask again.")
        if decision is Decision.DENY:
            note("Denied.")
        else:
            note(f"Allowed. @{_handle(client, approval)} carries on.")


def _waiting(client: Client) -> list[Approval]:
    found = client.request("GET", "/approvals", returns=Page[Approval]).items
    return [each for each in found if each.request.kind != ApprovalKind.QUESTION]


def _tasks_of_approvals(client: Client) -> dict[str, str]:
    words, needs = Wording(Names(client)), client.request("GET", "/today", returns=Today).needs_you
    return {
        each.approval_id: words.subject(each.task, each.home_id)
        for each in needs
        if each.approval_id and each.task
    }


def _handle(client: Client, approval: Approval) -> str:
    return client.request("GET", f"/agents/{approval.agent_id}", returns=Agent).handle
