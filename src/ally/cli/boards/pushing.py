"""`ally task push` and `fixes`."""

import click

from ally.cli.boards.approving import approval_of, approve_option
from ally.cli.boards.branches import branch_option, on_branch
from ally.cli.boards.delivery import PATIENCE_SECONDS
from ally.cli.boards.on_board import task_argument
from ally.cli.boards.pull_text import describe_pull
from ally.cli.errors import CommandError
from ally.cli.output import json_option, note, say, say_json
from ally.cli.terminal import can_ask, confirmed
from ally.client import Client
from ally.protocol.forge_actions import ForgeChange, ProjectForge, PullChange
from ally.protocol.workdirs import Branch, Delivered, NewPush

# The forge, and then the commands. More than that means that the file is being changed.
MOST_APPROVALS = 2


@click.command()
@task_argument
@branch_option
@click.option(
    "--fixes/--no-fixes",
    default=None,
    help="Whether work that passes the check may follow unasked. The first push asks.",
)
@approve_option
@json_option
def push(
    ref: str, name: str | None, fixes: bool | None, approve: str | None, as_json: bool
) -> None:
    """Push a task's branch, and open a pull request."""
    with on_branch(ref, name) as (client, branch):
        done = _push(client, branch, NewPush(head=branch.head, approve=approve, push_fixes=fixes))
        if as_json:
            say_json(done)
        else:
            say(f"Pushed {branch.pushes_to}. {done.branch.url or ''}".strip())
        if done.problem:
            note(done.problem)
        if (pull := done.branch.pull) and not pull.fixes_chosen and _is_own(client, branch):
            _ask_what_may_follow(client, branch, ref, asks_for_fixes=not pull.push_fixes)


@click.command()
@task_argument
@click.argument("answer", metavar="on|off", type=click.Choice(["on", "off"]))
@branch_option
@json_option
def fixes(ref: str, answer: str, name: str | None, as_json: bool) -> None:
    """Say whether work that passes the check goes to a task's pull request unasked."""
    with on_branch(ref, name) as (client, branch):
        branch = _allow_fixes(client, branch, answer == "on")
    if as_json:
        say_json(branch)
    elif branch.pull:
        say("\n".join(describe_pull(branch.pull)))


def _push(client: Client, branch: Branch, new: NewPush) -> Delivered:
    path = f"/branches/{branch.id}/push"
    for _ in range(MOST_APPROVALS + 1):
        done = client.request("POST", path, new, returns=Delivered, timeout=PATIENCE_SECONDS)
        if done.unapproved is None:
            return done
        new = new.model_copy(update={"approve": approval_of(done.unapproved, "pushed")})
    raise CommandError("The command has changed again, so nothing was pushed.")


def _is_own(client: Client, branch: Branch) -> bool:
    return branch.owner_id == client.me().id


def _ask_what_may_follow(client: Client, branch: Branch, ref: str, *, asks_for_fixes: bool) -> None:
    if not can_ask():
        if asks_for_fixes:
            note(f"Its fixes will wait for you. To let them follow: ally task fixes {ref} on")
        return
    if asks_for_fixes:
        question = "Push its fixes unasked, once they pass the project's check?"
        _allow_fixes(client, branch, confirmed(question))
    path = f"/projects/{branch.project_id}/forge"
    forge = client.request("GET", path, returns=ProjectForge)
    if forge.policy.read_writers and not forge.writers_chosen:
        note("Its agent reads what people with write access say there, and nobody else.")
        trusted = confirmed(
            "Trust them, so that it acts on that without asking you, in this project?"
        )
        client.request("PATCH", path, ForgeChange(trust_writers=trusted), returns=ProjectForge)


def _allow_fixes(client: Client, branch: Branch, allowed: bool) -> Branch:
    change = PullChange(push_fixes=allowed)
    return client.request("PATCH", f"/branches/{branch.id}/pull", change, returns=Branch)
