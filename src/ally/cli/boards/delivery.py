"""`ally task check`, `merge`, `resolve` and `discard`."""

import time
from collections.abc import Callable

import click

from ally.cli.boards.approving import approval_of, approve_option
from ally.cli.boards.branches import branch_option, on_branch
from ally.cli.boards.on_board import task_argument
from ally.cli.errors import CommandError
from ally.cli.output import json_option, note, say, say_json
from ally.client import ApiError, Client
from ally.protocol.base import Empty
from ally.protocol.workdirs import (
    Approving,
    AtHead,
    Branch,
    BranchState,
    CheckState,
    CheckWithLog,
    Delivered,
    NewMerge,
)

POLL_SECONDS = 0.25
# It outlasts the server's wait for a push, whose hook may run the tests.
PATIENCE_SECONDS = 2000
LOG_LINES = 40


@click.command()
@task_argument
@branch_option
@approve_option
@json_option
def check(ref: str, name: str | None, approve: str | None, as_json: bool) -> None:
    """Run the project's check on a task's branch. Exits 0 only if it passes."""
    with on_branch(ref, name) as (client, branch):
        branch = _check(client, branch, approve)
        if branch.check and branch.check.unapproved:
            branch = _check(client, branch, approval_of(branch.check.unapproved, "run"))
        if branch.not_committed:
            raise CommandError(f"Its last changes could not be committed. {branch.not_committed}")
        if branch.check is None:
            raise CommandError(
                "The project has no check. Set `check` under [worktrees] in ally.toml."
            )
        result = _result(client, branch)
    if as_json:
        say_json(result)
    elif result.log:
        say(result.log)
    if result.state != CheckState.PASSED:
        raise CommandError(f"The check of {result.commit[:7]} did not pass: {result.state}.")
    note(f"The check of {result.commit[:7]} passed.")


@click.command()
@task_argument
@branch_option
@click.option("--head", metavar="COMMIT", default="", help="Refuse unless the branch is at this.")
@click.option("--squash", is_flag=True, help="As one commit.")
@click.option("--skip-check", is_flag=True, help="The task's history says that you did.")
@approve_option
@json_option
def merge(
    ref: str,
    name: str | None,
    head: str,
    squash: bool,
    skip_check: bool,
    approve: str | None,
    as_json: bool,
) -> None:
    """Merge a task's branch into its project's base branch, once the result passes the check."""
    with on_branch(ref, name) as (client, branch):
        if not (branch.head or "").startswith(head):
            raise ApiError(409, "branch_moved", f"It is not at {head}. Read its diff again.")
        how = {"squash": squash, "skip_check": skip_check, "wait": False}
        new = NewMerge(head=branch.head, approve=approve, **how)
        branch = _merge(client, branch, new)
        if branch.refusal and branch.check and branch.check.unapproved and not skip_check:
            fingerprint = approval_of(branch.check.unapproved, "merged")
            branch = _merge(client, branch, new.model_copy(update={"approve": fingerprint}))
        if branch.refusal and branch.refusal.code == "check_failed":
            note("\n".join(_result(client, branch).log.splitlines()[-LOG_LINES:]))
    if branch.refusal:
        raise ApiError(409, branch.refusal.code, branch.refusal.message)
    if branch.state != BranchState.MERGED:
        raise CommandError("The branch has changed meanwhile. See `ally task show`.")
    if as_json:
        say_json(Delivered(branch=branch, into=branch.into))
    else:
        say(f"Merged {branch.name} into {branch.into}.")


@click.command()
@task_argument
@branch_option
@json_option
def resolve(ref: str, name: str | None, as_json: bool) -> None:
    """Bring the base into a task's branch, and wake its agent if that conflicts."""
    with on_branch(ref, name) as (client, branch):
        path = f"/branches/{branch.id}/resolve"
        done = client.request("POST", path, Empty(), returns=Delivered, timeout=PATIENCE_SECONDS)
    if as_json:
        say_json(done)
    elif conflicts := done.branch.conflicts:
        say(f"These conflict, and are its assignee's to resolve: {', '.join(conflicts)}")
    else:
        say(f"{done.branch.name} has its base brought in, with no conflicts.")
    if done.problem:
        note(done.problem)


@click.command()
@task_argument
@branch_option
@json_option
def discard(ref: str, name: str | None, as_json: bool) -> None:
    """Give up a task's unmerged work, and cancel the task if it is open."""
    with on_branch(ref, name) as (client, branch):
        path = f"/branches/{branch.id}/discard"
        branch = client.request("POST", path, AtHead(head=branch.head), returns=Branch)
    if as_json:
        say_json(branch)
    else:
        say(f"Discarded {branch.name}. Reopening the task brings its commits back.")


def _check(client: Client, branch: Branch, approve: str | None) -> Branch:
    path = f"/branches/{branch.id}/check"
    branch = client.request("POST", path, Approving(approve=approve), returns=Branch)
    return _wait_while(
        client, branch, lambda b: bool(b.check and b.check.state == CheckState.RUNNING)
    )


def _merge(client: Client, branch: Branch, new: NewMerge) -> Branch:
    branch = client.request("POST", f"/branches/{branch.id}/merge", new, returns=Delivered).branch
    if branch.has_check and not new.skip_check:
        note("Checking the merged result. This goes on if you leave.")
    return _wait_while(client, branch, lambda each: each.state == BranchState.MERGING)


def _wait_while(client: Client, branch: Branch, is_busy: Callable[[Branch], bool]) -> Branch:
    while is_busy(branch):
        if not branch.machine_online:
            raise CommandError(
                f"{branch.machine_name} has gone offline. This goes on when it is back."
            )
        time.sleep(POLL_SECONDS)
        branch = client.request("GET", f"/branches/{branch.id}", returns=Branch)
    return branch


def _result(client: Client, branch: Branch) -> CheckWithLog:
    return client.request("GET", f"/branches/{branch.id}/check", returns=CheckWithLog)
