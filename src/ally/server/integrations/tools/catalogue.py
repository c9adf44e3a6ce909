"""The agent tools, and what calling one means."""

from collections.abc import Mapping
from inspect import iscoroutinefunction
from typing import Any, cast

from pydantic import ValidationError
from sqlalchemy import select

from ally.protocol.messages import OutsideSource
from ally.protocol.runs import Purpose
from ally.protocol.workdirs import Provider
from ally.server.core.errors import Invalid, describe_problems
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools import (
    delivery,
    files,
    forge,
    memory,
    planning,
    previews,
    progress,
    reading,
    reports,
    schedules,
    tasks,
    writing,
)
from ally.server.integrations.tools.standing import with_standing
from ally.server.integrations.tools.tables import tool_results
from ally.server.integrations.tools.tool import Picture, SlowVerb, Tool, Verb, run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.queries import load_run
from ally.server.tasks.forge.replies import pull_to_answer

TOOLS = {
    tool.name: tool
    for tool in (
        Tool(writing.send_message, writes=True),
        Tool(writing.edit_message, writes=True),
        Tool(writing.delete_message, writes=True),
        Tool(writing.react, writes=True),
        Tool(reading.read_history),
        Tool(reading.search_messages),
        Tool(reading.list_members),
        Tool(files.read_file),
        Tool(memory.change_memory, writes=True),
        Tool(reports.get_report),
        Tool(tasks.list_tasks),
        Tool(tasks.get_task),
        Tool(tasks.set_active_task, writes=True),
        Tool(planning.create_tasks, writes=True),
        Tool(planning.update_task, writes=True),
        Tool(planning.claim_task, writes=True),
        Tool(planning.request_review, writes=True),
        Tool(planning.review_task, writes=True),
        Tool(delivery.update_branch, writes=True),
        Tool(progress.add_discussion_entry, writes=True),
        Tool(progress.add_checkpoint, writes=True),
        Tool(progress.add_artifact, writes=True),
        Tool(progress.announce, writes=True),
        Tool(previews.start_preview, writes=True),
        Tool(schedules.create_schedule, writes=True),
        Tool(schedules.list_schedules),
        Tool(schedules.cancel_schedule, writes=True),
    )
}
# Only a run that a forge has woken is offered it.
_REPLY = Tool(forge.reply_on_forge, writes=True)

# By these, what a sealed run has read could become orders for a run that is not sealed.
_BEYOND_A_SEAL = {
    "create_tasks",
    "claim_task",
    "set_active_task",
    "create_schedule",
    "cancel_schedule",
    "change_memory",
    "update_branch",
    "start_preview",
}
# A run that a forge has woken could post there whatever these tell it.
_BEYOND_ITS_TASK = {
    "get_report",
    "change_memory",
    "create_schedule",
    "list_schedules",
    "cancel_schedule",
}


def tools_for(tx: Transaction, actor: Actor) -> Mapping[str, Tool]:
    """Return the tools that a run is offered.

    A digest gets none, since it reads what anyone may have written.
    """
    run = load_run(tx, run_scope_of(actor).run_id)
    if run.purpose is Purpose.DIGEST:
        return {}
    left_out = _BEYOND_A_SEAL if run.provider is Provider.SEALED else set()
    if run.lineage.comes_from(OutsideSource.FORGE):
        left_out = left_out | _BEYOND_ITS_TASK
    offered = {name: tool for name, tool in TOOLS.items() if name not in left_out}
    return offered | ({_REPLY.name: _REPLY} if pull_to_answer(tx, actor) and not run.job else {})


async def call_tool(
    caller: Caller,
    offered: Mapping[str, Tool],
    name: str,
    arguments: dict[str, Any],
    key: str | None,
) -> str | Picture:
    if name not in offered:
        raise Invalid("unknown_tool", f"The tools are: {', '.join(offered) or 'none'}.")
    tool = offered[name]
    try:
        args = tool.arguments.model_validate(_without_nulls(arguments))
    except ValidationError as invalid:
        raise Invalid("bad_arguments", describe_problems(invalid.errors())) from None
    if iscoroutinefunction(tool.verb):
        return await cast(SlowVerb, tool.verb)(caller, args)
    verb = cast(Verb, tool.verb)
    return await (caller.write(_once, verb, args, key) if tool.writes else caller.read(verb, args))


def _without_nulls(value: Any) -> Any:
    """Drop the null arguments, which models often write for one that they mean to leave out."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value


def _once(tx: Transaction, actor: Actor, verb: Verb, args: object, key: str | None) -> str:
    if key is None:
        return with_standing(tx, actor, verb, args)
    call = {"run_id": run_scope_of(actor).run_id, "key": key}
    result: str | None = tx.scalar(select(tool_results.c.result).filter_by(**call))
    if result is None:
        result = with_standing(tx, actor, verb, args)
        tx.insert(tool_results, {**call, "result": result})
    return result
