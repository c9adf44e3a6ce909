"""`ally task diff` and `path`, and finding the branch that a command is about."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from ally.cli.boards.on_board import on_task, task_argument
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import json_option, note, say, say_json
from ally.client import Client
from ally.daemon.projects.registry import project_folders
from ally.daemon.workdirs import resolve_workdir
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.workdirs import Branch, Diff, FileDiff, Provider, Selector

branch_option = click.option("--branch", "name", help="Which one, if the task has several.")


@click.command()
@task_argument
@branch_option
@json_option
def diff(ref: str, name: str | None, as_json: bool) -> None:
    """Show what merging a task's branch would deliver."""
    with on_branch(ref, name, newest=True) as (client, branch):
        changes = client.request("GET", f"/branches/{branch.id}/diff", returns=Diff)
    if as_json:
        say_json({"branch": branch, "diff": changes})
        return
    counts = f"{branch.changed_files} changed, +{branch.additions} -{branch.deletions}"
    at = f" at {branch.head[:7]}" if branch.head else ""
    note(f"{branch.name}{at} on {branch.machine_name}, {branch.state}: {counts}")
    for commit in changes.commits:
        subject = commit.message.partition("\n")[0]
        note(f"  {commit.id[:7]} {subject}")
    for file in changes.files:
        say("\n".join(_lines(file)))
    if changes.more_files:
        note(f"{changes.more_files} more files are left out.")
    if changes.left_out:
        note(f"No merge delivers these: {', '.join(changes.left_out)}")


@click.command()
@task_argument
@json_option
def path(ref: str, as_json: bool) -> None:
    """Print the path of a task's worktree on this machine."""
    home = Home.from_environment()
    with on_task(ref) as (on, task_id):
        found = _branches_of(on.client, task_id)
    here = [each for each in found if each.project_id in project_folders(home)]
    if not here:
        raise CommandError(f"Its worktree is on {found[0].machine_name}. Run this there.")
    branch = min(here, key=lambda each: each.superseded_by is not None)
    place = {"project_id": branch.project_id, "key": task_id}
    folder = resolve_workdir(
        home, Selector(provider=Provider.WORKTREE, managed=False, **place)
    ).folder
    if not folder.is_dir():
        raise CommandError("It has no worktree now. Its agent's next run makes one.")
    if as_json:
        say_json({"path": folder})
    else:
        say(str(folder))


@contextmanager
def on_branch(
    ref: str, name: str | None, *, newest: bool = False
) -> Iterator[tuple[Client, Branch]]:
    """Sign in, and find a task's branch.

    Of its branches in clones of one repository, that is one's own, or with `newest` the newest.
    """
    with on_task(ref) as (on, task_id):
        found = _branches_of(on.client, task_id)
        chosen = [each for each in found if name in (None, each.name)]
        if len(chosen) > 1 and not newest:
            me = on.client.me().id
            mine = [each for each in chosen if me in (each.owner_id, *each.maintainer_ids)]
            chosen = mine or chosen
        chosen = [each for each in chosen if not each.superseded_by] or chosen
        if len({each.head for each in chosen}) != 1:
            names = ", ".join(each.name for each in found)
            raise CommandError(f"Choose one with --branch: {names}", ExitCode.USAGE)
        yield on.client, chosen[0]


def _branches_of(client: Client, task_id: str) -> list[Branch]:
    found = client.request("GET", f"/tasks/{task_id}/branches", returns=Page[Branch]).items
    if not found:
        raise CommandError("This task has no branch. It gets one when an agent works on it in git.")
    return found


def _lines(file: FileDiff) -> Iterator[str]:
    yield f"--- a/{file.old_path or file.path}\n+++ b/{file.path}"
    if file.binary or file.diff:
        yield "(binary)" if file.binary else file.diff.removesuffix("\n")
    if file.truncated:
        yield "(the rest is left out)"
