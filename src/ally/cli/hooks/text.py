"""Hooks and their deliveries, for a terminal."""

from collections.abc import Iterator

from ally.cli.output import columns, quote_lines
from ally.cli.scheduling.text import brief_lines, short_id
from ally.protocol.hooks import Hook, HookDelivery


def table(hooks: list[Hook]) -> str:
    return columns(
        [[short_id(each), each.state, f"{each.brief.title}: {_manner(each)}"] for each in hooks]
    )


def summary(hook: Hook) -> str:
    heading = f"{hook.brief.title} ({short_id(hook)}, {hook.state}): {_manner(hook)}"
    return "\n".join([heading, *_conditions(hook)])


def detail(hook: Hook, deliveries: list[HookDelivery]) -> str:
    return "\n\n".join([summary(hook), brief_lines(hook.brief), *map(delivery, deliveries)])


def delivery(found: HookDelivery) -> str:
    outcome = (found.run.state if found.run else found.outcome).replace("_", " ")
    marks = [found.event, found.replay_of_id and "a replay", found.shortened and "shortened"]
    at = f"{found.received_at.astimezone():%a %Y-%m-%d %H:%M:%S}"
    heading = "  ".join(each for each in (short_id(found), at, outcome, *marks) if each)
    said = found.result.text if found.result else found.explanation
    return f"{heading}\n{quote_lines(said)}" if said else heading


def _manner(hook: Hook) -> str:
    action = "opens a task" if hook.opens_task else "starts a run"
    signature = f"signed ({hook.signature})" if hook.signature else "unsigned"
    return f"{action}, {signature}, {'trusted' if hook.trusted else 'as a guest'}"


def _conditions(hook: Hook) -> Iterator[str]:
    if hook.filter.events:
        yield f"Events: {', '.join(hook.filter.events)}"
    for word, fields in (("Where", hook.filter.fields), ("Unless", hook.filter.unless)):
        yield from (f"{word} {path} is {' or '.join(values)}" for path, values in fields.items())
