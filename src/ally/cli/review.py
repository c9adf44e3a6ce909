"""`ally review`: an independent review by one's own agent, with its verdict as the exit code."""

from pathlib import Path

import click
from pydantic import ValidationError

from ally.cli.account import signed_in_client
from ally.cli.asking.endings import cancelled_on_interrupt, require_completed
from ally.cli.asking.follower import RunFollower, Seen
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Names
from ally.cli.output import json_option, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import Agent
from ally.protocol.reviews import ReviewTarget, ReviewVerdict, Scope


@click.command()
@click.option("--branch", metavar="NAME", help="What the checkout has that this branch has not.")
@click.option("--commit", metavar="SHA", help="One commit.")
@click.option("--task", metavar="TASK", help="The work done for a task, as in general/7.")
@agent_option
@project_option
@json_option
def review(
    branch: str | None,
    commit: str | None,
    task: str | None,
    handle: str | None,
    path: Path | None,
    as_json: bool,
) -> None:
    """Have an agent review its project's uncommitted changes, in a new, read-only session.

    The exit code is 0 if it approves, and 7 if it asks for changes or gives no verdict.
    """
    scopes = {Scope.BRANCH: branch, Scope.COMMIT: commit, Scope.TASK: task}
    named = [(scope, ref) for scope, ref in scopes.items() if ref is not None]
    if len(named) > 1:
        raise CommandError("Give only one of --branch, --commit and --task.", ExitCode.USAGE)
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent = find_agent(home, client, path, handle)
        conversation_id, target = _place_and_target(client, agent, *named)
        last = client.messages(conversation_id, limit=1).items
        seen = Seen(conversation_id, last[-1].seq if last else 0)
        run = client.review(conversation_id, agent.id, target)
        follower = RunFollower(client, agent, run, seen, quiet=as_json)
        with cancelled_on_interrupt(client, agent, lambda: client.run(run.id)):
            run = follower.until_ended()
        found = next((message.review for message in follower.messages if message.review), None)
        if as_json:
            say_json({"run": run, "review": found})
        require_completed(client, agent, run)
    if found is None or found.verdict is not ReviewVerdict.APPROVE:
        raise click.exceptions.Exit(ExitCode.NOT_APPROVED)


def _place_and_target(
    client: Client, agent: Agent, named: tuple[Scope, str | None] = (Scope.UNCOMMITTED, None)
) -> tuple[str, ReviewTarget]:
    """Where a review's findings go, and what it reviews.

    A task's go to its discussion, and all others to the DM.
    """
    scope, ref = named
    if scope is Scope.TASK:
        _, task = Names(client).task(ref or "")
        return task.discussion_id, ReviewTarget(scope=scope, ref=task.id)
    try:
        target = ReviewTarget(scope=scope, ref=ref)
    except ValidationError:
        raise CommandError(f"“{ref}” does not name a {scope}.", ExitCode.USAGE) from None
    return client.open_dm(agent.id).id, target
