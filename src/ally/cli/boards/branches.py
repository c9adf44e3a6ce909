"""`ally task diff`, `merge` and `push`."""

import sys
from collections.abc import Iterator

import click

from ally.cli.boards.on_board import on_task, task_argument
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import json_option, note, say, say_json
from ally.client import Client
from ally.protocol.base import Page
from ally.protocol.workdirs import Branch, Delivered, Diff, FileDiff, NewMerge, NewPush, Unapproved

_branch_option = click.option("--branch", "name", help="Which one, if the task has several.")


@click.command()
@task_argument
@_branch_option
@json_option
def diff(ref: str, name: str | None, as_json: bool) -> None:
    """Show what a task's branch changes."""
    with on_task(ref) as (on, task_id):
        branch = _branch_of(on.client, task_id, name)
        changes = on.client.request("GET", f"/branches/{branch.id}/diff", returns=Diff)
    if as_json:
        say_json({"branch": branch, "diff": changes})
        return
    counts = f"{branch.changed_files} changed, +{branch.additions} -{branch.deletions}"
    note(f"{branch.name} on {branch.machine_name}, {branch.state}: {counts}")
    for file in changes.files:
        say("\n".join(_lines(file)))
    if changes.more_files:
        note(f"{changes.more_files} more files are left out.")


@click.command()
@task_argument
@_branch_option
@json_option
def merge(ref: str, name: str | None, as_json: bool) -> None:
    """Merge a task's branch into its project's base branch."""
    with on_task(ref) as (on, task_id):
        branch = _branch_of(on.client, task_id, name)
        path, new = f"/branches/{branch.id}/merge", NewMerge(head=branch.head)
        done = on.client.request("POST", path, new, returns=Delivered)
    if as_json:
        say_json(done)
    else:
        say(f"Merged {branch.name} into {done.into}.")


@click.command()
@task_argument
@_branch_option
@click.option("--approve", metavar="FINGERPRINT", help="Of a new pull request command.")
@json_option
def push(ref: str, name: str | None, approve: str | None, as_json: bool) -> None:
    """Push a task's branch, and open a pull request."""
    with on_task(ref) as (on, task_id):
        branch = _branch_of(on.client, task_id, name)
        done = _push(on.client, branch, approve)
        if done.unapproved:
            done = _push(on.client, branch, _approval_of(done.unapproved))
    if done.unapproved:
        raise CommandError("The command has changed again, so nothing was pushed.")
    if as_json:
        say_json(done)
    else:
        say(f"Pushed {branch.name}. {done.branch.url or ''}".strip())
    if done.problem:
        note(done.problem)


def _push(client: Client, branch: Branch, approve: str | None) -> Delivered:
    new = NewPush(head=branch.head, approve=approve)
    return client.request("POST", f"/branches/{branch.id}/push", new, returns=Delivered)


def _approval_of(command: Unapproved) -> str:
    note(f"ally.toml has a new command for pull requests:\n\n    {command.command}\n")
    if sys.stdin.isatty() and click.confirm("Run it?", err=True):
        return command.fingerprint
    raise CommandError(f"Nothing was pushed. To run it, add --approve {command.fingerprint}")


def _branch_of(client: Client, task_id: str, name: str | None) -> Branch:
    found = client.request("GET", f"/tasks/{task_id}/branches", returns=Page[Branch]).items
    if not found:
        raise CommandError("This task has no branch. It gets one when an agent works on it in git.")
    if len(chosen := [each for each in found if name in (None, each.name)]) != 1:
        names = ", ".join(each.name for each in found)
        raise CommandError(f"Choose one with --branch: {names}", ExitCode.USAGE)
    return chosen[0]


def _lines(file: FileDiff) -> Iterator[str]:
    yield f"--- a/{file.old_path or file.path}\n+++ b/{file.path}"
    if file.binary or file.diff:
        yield "(binary)" if file.binary else file.diff.removesuffix("\n")
    if file.truncated:
        yield "(the rest is left out)"
