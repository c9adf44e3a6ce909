"""`ally task`."""

import sys
from typing import Unpack

import click

from ally.cli.boards import branches, delivery, importing, pushing
from ally.cli.boards.listing import list_tasks
from ally.cli.boards.on_board import OnBoard, TaskOptions, on_board, on_task, task_argument
from ally.cli.boards.preview import task_preview
from ally.cli.boards.text import detail
from ally.cli.errors import CommandError, ExitCode
from ally.cli.money import Dollars
from ally.cli.output import json_option, note, say, say_json
from ally.protocol import tasks as wire
from ally.protocol.agents import Mode
from ally.protocol.base import Empty, Page
from ally.protocol.entries import Priority, Status
from ally.protocol.messages import Message
from ally.protocol.reviews import ReviewVerdict
from ally.protocol.workdirs import Branch, Provider

_STATUS = click.Choice([status.value for status in Status])
_OPEN = set(Status) - {Status.DONE, Status.CANCELLED}

_description_option = click.option("--description", help="Markdown, or - for standard input.")
_assignee_option = click.option("--assignee", metavar="HANDLE", help="A person, an agent, or me.")
_priority_option = click.option("--priority", type=click.Choice([each.value for each in Priority]))
_blocked_by_option = click.option(
    "--blocked-by", metavar="TASK", multiple=True, help="A task to wait for. Repeat it for more."
)
_yes_option = click.option("--yes", is_flag=True, help="Close it though it has open subtasks.")
_workdir_option = click.option(
    "--workdir",
    "provider",
    type=click.Choice([*(each.value for each in Provider), "default"]),
    help="Where it is worked on. The default is a worktree in git, and else the project's folder.",
)
_model_option = click.option("--model", metavar="NAME|default", help="For its agent's runs on it.")
_budget_option = click.option(
    "--cost-budget", type=Dollars(budget=True), metavar="USD|none", help="With its subtasks."
)
_mode_option = click.option(
    "--mode", type=click.Choice([*(each.value for each in Mode), "default"])
)


@click.group()
def task() -> None:
    """List, open, change and review tasks, and merge or push their branches.

    A BOARD is a channel, as general, or a DM, as @lin. A TASK is general/7 or @lin/7.
    A TEXT of - is read from standard input.
    """


for command in (
    list_tasks,
    branches.diff,
    branches.path,
    delivery.check,
    delivery.merge,
    pushing.push,
    pushing.fixes,
    importing.import_task,
    importing.withheld,
    importing.release,
    delivery.resolve,
    delivery.discard,
    task_preview,
):
    task.add_command(command)


@task.command()
@task_argument
@json_option
def show(ref: str, as_json: bool) -> None:
    """Show a task, with its subtasks and latest history."""
    with on_task(ref) as (on, task_id):
        shown = on.get(task_id)
        history = on.client.request("GET", f"/tasks/{task_id}/history", returns=Page[Message])
        found = on.client.request("GET", f"/tasks/{task_id}/branches", returns=Page[Branch]).items
        if as_json:
            say_json({"task": shown, "branches": found, "history": history.items})
        else:
            related = [on.get(each) for each in (shown.parent_id, *shown.blocked_by) if each]
            say(detail(on.names, on.board, shown, related, found, history))


@task.command()
@click.argument("name", metavar="BOARD")
@click.argument("title")
@_description_option
@_assignee_option
@_priority_option
@click.option("--parent", metavar="TASK", help="Make it a subtask of this one.")
@click.option("--branch", metavar="BRANCH", help="Go on with this existing branch.")
@_blocked_by_option
@_workdir_option
@_model_option
@_mode_option
@_budget_option
@json_option
def create(name: str, as_json: bool, **options: Unpack[TaskOptions]) -> None:
    """Open a task. An agent that it is assigned to is woken."""
    with on_board(name, may_open_dm=True) as on:
        new = wire.NewTask(**on.fields(options))
        on.write("POST", f"/conversations/{on.board.id}/tasks", new, as_json)


@task.command()
@task_argument
@click.option("--title")
@_description_option
@click.option("--status", type=_STATUS)
@click.option("--note", help="Goes with the status. With blocked, it is the reason.")
@_assignee_option
@_priority_option
@_blocked_by_option
@_workdir_option
@_model_option
@_mode_option
@_budget_option
@click.option("--if-version", "version", type=int, help="Refuse if the task has changed since.")
@_yes_option
@json_option
def update(ref: str, yes: bool, as_json: bool, **options: Unpack[TaskOptions]) -> None:
    """Change a task. An empty --assignee or --blocked-by clears it."""
    if options["status"] == Status.BLOCKED and not options["note"]:
        raise CommandError("Say with --note what it is waiting for.", ExitCode.USAGE)
    with on_task(ref) as (on, task_id):
        fields = on.fields(options)
        if not fields.keys() - {"version"}:
            raise CommandError("Say what to change. --help lists the options.", ExitCode.USAGE)
        if options["status"] and options["status"] not in _OPEN and not yes:
            _confirm_closing(on, task_id, Status(options["status"]))
        on.write("PATCH", f"/tasks/{task_id}", wire.TaskChange(**fields), as_json)


@task.command()
@task_argument
@json_option
def claim(ref: str, as_json: bool) -> None:
    """Take an unassigned task. Of several claims at once, one wins."""
    with on_task(ref) as (on, task_id):
        on.write("POST", f"/tasks/{task_id}/claim", Empty(), as_json)


@task.command()
@task_argument
@click.argument("text")
@json_option
def comment(ref: str, text: str, as_json: bool) -> None:
    """Write in a task's discussion."""
    with on_task(ref) as (on, task_id):
        on.print_entry(on.client.send(task_id, on.text(text)), as_json)


@task.command()
@task_argument
@click.argument("text")
@click.option("--focus", default="", help="What is being worked on now.")
@click.option("--next-step", default="", help="What comes after it.")
@json_option
def checkpoint(ref: str, text: str, focus: str, next_step: str, as_json: bool) -> None:
    """Record where a task stands."""
    with on_task(ref) as (on, task_id):
        new = wire.NewCheckpoint(text=on.text(text), focus=focus, next_step=next_step)
        path = f"/tasks/{task_id}/checkpoints"
        on.print_entry(on.client.request("POST", path, new, returns=Message), as_json)


@task.command("request-review")
@task_argument
@click.argument("reviewer")
@click.argument("text", default="")
@json_option
def request_review(ref: str, reviewer: str, text: str, as_json: bool) -> None:
    """Ask a person or an agent to review a task."""
    with on_task(ref) as (on, task_id):
        new = wire.NewReviewRequest(reviewer_id=on.names.member_id(reviewer), text=on.text(text))
        on.write("POST", f"/tasks/{task_id}/review-requests", new, as_json)


@task.command()
@task_argument
@click.argument("text", default="")
@_yes_option
@json_option
def approve(ref: str, text: str, yes: bool, as_json: bool) -> None:
    """Approve a task that is in review, which makes it done. `merge` delivers its branch."""
    with on_task(ref) as (on, task_id):
        if not yes:
            _confirm_closing(on, task_id, Status.DONE)
        _review(on, task_id, ReviewVerdict.APPROVE, text, as_json)


@task.command("request-changes")
@task_argument
@click.argument("text")
@json_option
def request_changes(ref: str, text: str, as_json: bool) -> None:
    """Send a task that is in review back to its assignee, with your findings."""
    with on_task(ref) as (on, task_id):
        _review(on, task_id, ReviewVerdict.REQUEST_CHANGES, text, as_json)


def _review(on: OnBoard, task_id: str, verdict: ReviewVerdict, text: str, as_json: bool) -> None:
    review = wire.NewReview(verdict=verdict, text=on.text(text))
    on.write("POST", f"/tasks/{task_id}/reviews", review, as_json)


def _confirm_closing(on: OnBoard, task_id: str, status: Status) -> None:
    """Ask before closing a task that has open subtasks. A script can cancel one unasked."""
    below = [
        on.board.ref(each.number) for each in on.get(task_id).descendants if each.status in _OPEN
    ]
    asks = sys.stdin.isatty()
    if not below or (status is Status.CANCELLED and not asks):
        return
    fate = "are cancelled with it" if status is Status.CANCELLED else "stay open"
    note(f"Its open subtasks {fate}: {', '.join(below)}")
    if not (asks and click.confirm("Close it?", err=True)):
        raise CommandError("Nothing was changed. To close it all the same, add --yes.")
