"""`ally today`."""

import textwrap
from collections.abc import Iterator

import click

from ally.cli.account import signed_in_client
from ally.cli.attention.text import Wording, delivery_of, when
from ally.cli.money import cost_figure
from ally.cli.names import Names
from ally.cli.output import columns, json_option, say, say_json, start_of
from ally.client import Client
from ally.home import Home
from ally.protocol.members import TokenScope
from ally.protocol.today import Finished, Running, Seen, Today

EXCERPT = 60


@click.command()
@click.option("--clear", is_flag=True, help="Then drop what has finished from the list.")
@json_option
def today(clear: bool, as_json: bool) -> None:
    """Show what needs you, what is running, and what has finished since you last looked.

    It counts as a look, except with --json.
    """
    with signed_in_client(Home.from_environment()) as client:
        found = client.request("GET", "/today", returns=Today)
        if as_json:
            say_json(found)
        else:
            say("\n\n".join(_sections(Wording(Names(client)), found)))
        if clear or (not as_json and _has_all_rights(client)):
            client.request("POST", "/today/seen", Seen(as_of=found.as_of, clear=clear))


def _sections(words: Wording, found: Today) -> Iterator[str]:
    needs = [words.entry(each, each.approval, brief=True) for each in found.needs_you]
    since = when(found.since)
    yield _section("Needs you", len(needs), "\n\n".join(needs)) if needs else "Nothing needs you."
    if rows := [_running(words, each) for each in found.running]:
        yield _section("Running", len(rows), columns(rows))
    if rows := [_finished(words, each) for each in found.finished]:
        yield _section(f"Finished since {since}", len(rows), columns(rows))
    else:
        yield f"Nothing has finished since {since}."
    if found.used and found.used.tokens.total:
        cost, tokens = cost_figure(found.used.cost), found.used.tokens.total
        yield f"Cost since {since}: {cost}, for {tokens:,} tokens"
    if found.mentions:
        yield f"Mentions in `ally inbox`: {found.mentions}"
    if found.has_more:
        yield "There is more than this. See `ally inbox`, and `ally task list --all`."


def _section(title: str, count: int, body: str) -> str:
    return f"{title} ({count})\n{textwrap.indent(body, '  ')}"


def _running(words: Wording, row: Running) -> list[str]:
    run = row.run
    return [
        when(run.started_at or run.created_at),
        words.names.handle(run.agent_id),
        run.state.replace("_", " "),
        _cost(row),
        _about(words, row, run.home_id),
    ]


def _finished(words: Wording, row: Finished) -> list[str]:
    task, run = row.task, row.run
    doer_id = run.agent_id if run else task.assignee_id if task else None
    return [
        when(row.finished_at),
        words.names.handle(doer_id, "-"),
        ", ".join([task.status, *delivery_of(task)]) if task else "answered",
        _cost(row),
        _about(words, row, run.home_id if run else ""),
    ]


def _cost(row: Running | Finished) -> str:
    return cost_figure(row.used.cost) if row.used else "-"


def _about(words: Wording, row: Running | Finished, home_id: str) -> str:
    subject, said = words.subject(row.task, home_id), row.message
    if row.task or said is None:
        return subject
    trigger = said.schedule or said.hook
    return (
        f"{subject} {start_of(f'{trigger.title}: {said.text}' if trigger else said.text, EXCERPT)}"
    )


def _has_all_rights(client: Client) -> bool:
    token = client.current_token()
    return token.scope == TokenScope.FULL and token.conversation_ids is None
