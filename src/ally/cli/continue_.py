"""`ally continue`."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.asking.answer import print_answer
from ally.cli.asking.follower import Seen
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError
from ally.cli.output import json_option
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import Agent
from ally.protocol.base import Page
from ally.protocol.conversations import Conversation
from ally.protocol.runs import Continuation, Run


@click.command("continue")
@click.argument("run_id", metavar="[RUN]", required=False)
@agent_option
@project_option
@json_option
def continue_(run_id: str | None, handle: str | None, path: Path | None, as_json: bool) -> None:
    """Carry on a run that ran out of time, in the same session, and print its answer.

    With no RUN, it is the latest such run of this project's agent. Ctrl-C cancels it.
    """
    home = Home.from_environment()
    with signed_in_client(home) as client:
        run = (
            client.run(run_id)
            if run_id
            else _latest(client, find_agent(home, client, path, handle))
        )
        agent = client.request("GET", f"/agents/{run.agent_id}", returns=Agent)
        seen = _so_far(client, run)
        client.request("POST", f"/runs/{run.id}/continue", Continuation())
        print_answer(client, agent, lambda: client.run(run.id), seen, as_json=as_json)


def _latest(client: Client, agent: Agent) -> Run:
    for run in client.request("GET", f"/runs?agent_id={agent.id}", returns=Page[Run]).items:
        if run.continuable:
            return run
    raise CommandError(f"None of @{agent.handle}'s latest runs has run out of time.")


def _so_far(client: Client, run: Run) -> Seen:
    steps = client.transcript(run.id, limit=1).total
    in_task = {run.task_id: _last_seq(client, run.task_id)} if run.task_id else {}
    return Seen(run.conversation_id, _last_seq(client, run.conversation_id), in_task, steps)


def _last_seq(client: Client, conversation_id: str) -> int:
    return client.request("GET", f"/conversations/{conversation_id}", returns=Conversation).last_seq
