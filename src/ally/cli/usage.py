"""`ally usage`."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import find_agent
from ally.cli.names import Names
from ally.cli.output import columns, json_option, note, say, say_json
from ally.home import Home
from ally.protocol.usage import Tokens, Usage, UsageFilter

BAR_WIDTH = 30


@click.command()
@click.option("--agent", "handle", metavar="HANDLE", help="Only this agent's.")
@click.option("--task", help="Only this task's and its subtasks', as in general/7.")
@click.option("--days", type=click.IntRange(1, 3660), default=30, show_default=True)
@json_option
def usage(handle: str | None, task: str | None, days: int, as_json: bool) -> None:
    """Show the tokens that your agents and their subagents have used, by day, agent and task."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        names = Names(client)
        agent_id = find_agent(home, client, None, handle).id if handle else None
        task_id = names.task(task)[1].id if task else None
        used = client.usage(UsageFilter(agent_id=agent_id, task_id=task_id, days=days))
    if as_json:
        say_json(used)
    elif used.days:
        say(_describe(used, names))
    else:
        note("No tokens were used in that time.")


def _describe(used: Usage, names: Names) -> str:
    by_day: dict[date, list[Tokens]] = defaultdict(list)
    for each in used.days:
        by_day[each.day].append(each.tokens)
    days = [_sum(tokens) for tokens in by_day.values()]
    most = max(1, *(tokens.total for tokens in days))
    bars = ["█" * round(BAR_WIDTH * tokens.total / most) for tokens in days]
    total = used.total
    parts = f"{total.input:,} in, of which {total.cached:,} cached; {total.output:,} out"
    sections = [
        _table(
            [(tokens, f"{day}  {bar}") for day, tokens, bar in zip(by_day, days, bars, strict=True)]
        ),
        _table([(each.tokens, names.handle(each.agent_id)) for each in used.agents]),
        _table([(each.tokens, f"Task {each.number}: {each.title}") for each in used.tasks]),
        f"Total: {_figure(total)} ({parts})",
        "A + marks a figure that an engine reported only in part." if total.partial else "",
    ]
    return "\n\n".join(filter(None, sections))


def _table(rows: Sequence[tuple[Tokens, str]]) -> str:
    return columns([(_figure(tokens).rjust(14), label) for tokens, label in rows])


def _sum(parts: Sequence[Tokens]) -> Tokens:
    return Tokens(
        input=sum(part.input for part in parts),
        output=sum(part.output for part in parts),
        partial=any(part.partial for part in parts),
    )


def _figure(tokens: Tokens) -> str:
    return f"{tokens.total:,}{'+' if tokens.partial else ''}"
