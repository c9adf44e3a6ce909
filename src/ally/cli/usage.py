"""`ally usage`."""

from collections.abc import Iterable

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import find_agent_to_ask
from ally.cli.money import cost_figure
from ally.cli.names import Names
from ally.cli.output import columns, json_option, note, say, say_json
from ally.home import Home
from ally.protocol.usage import DayTotal, Tokens, Usage, UsageFilter, Used, Whose

BAR_WIDTH = 30


@click.command()
@click.option("--agent", "handle", metavar="HANDLE", help="Only this agent's.")
@click.option("--task", help="Only this task's and its subtasks', as in general/7.")
@click.option("--days", type=click.IntRange(1, 3660), default=30, show_default=True)
@click.option("--my-agents", "whose", flag_value=Whose.MY_AGENTS, help="Only your own agents'.")
@click.option("--workspace", "whose", flag_value=Whose.WORKSPACE, help="Everyone's, for an admin.")
@json_option
def usage(
    handle: str | None, task: str | None, days: int, whose: str | None, as_json: bool
) -> None:
    """Show the tokens and the estimated cost of your agents, and of your requests to others'."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        names = Names(client)
        asked = UsageFilter(
            whose=Whose(whose or Whose.MINE),
            agent_id=find_agent_to_ask(home, client, None, handle).id if handle else None,
            task_id=names.task(task)[1].id if task else None,
            days=days,
        )
        used = client.usage(asked)
    if as_json:
        say_json(used)
    elif used.days:
        say(_describe(used, names))
    else:
        note("No tokens were used in that time.")


def _describe(used: Usage, names: Names) -> str:
    total, cost = used.total, used.cost
    parts = f"{total.input:,} in, of which {total.cached:,} cached; {total.output:,} out"
    several = len(used.people) > 1
    people = [(each, f"asked by {names.handle(each.person_id)}") for each in used.people if several]
    notes = {
        "A ~ marks an estimate, from tokens and prices. It is no bill.": cost.estimated_usd,
        "A ? marks tokens with no known price. See `ally price set`.": cost.unpriced_tokens,
        "A + after tokens marks a figure that an engine reported only in part.": total.partial,
    }
    sections = [
        _chart(used),
        _table((each, each.model) for each in used.models),
        _table(people),
        _table((each, names.handle(each.agent_id)) for each in used.agents),
        _table((each, f"Task {each.number}: {each.title}") for each in used.tasks),
        f"Total: {_figure(total)} ({parts})\nCost: {cost_figure(cost)}",
        "\n".join(text for text, applies in notes.items() if applies),
    ]
    return "\n\n".join(filter(None, sections))


def _chart(used: Usage) -> str:
    """A bar for each day: of its cost if all is priced, and else of its tokens."""

    def height(day: DayTotal) -> float:
        in_money = used.cost.estimated_usd and not used.cost.unpriced_tokens
        return (day.cost.estimated_usd or 0) if in_money else day.tokens.total

    most = max(map(height, used.daily)) or 1
    return _table(
        (each, f"{each.day}  {'█' * round(BAR_WIDTH * height(each) / most)}") for each in used.daily
    )


def _table(rows: Iterable[tuple[Used, str]]) -> str:
    return columns(
        [
            (cost_figure(each.cost).rjust(12), _figure(each.tokens).rjust(14), label)
            for each, label in rows
        ]
    )


def _figure(tokens: Tokens) -> str:
    return f"{tokens.total:,}{'+' if tokens.partial else ''}"
