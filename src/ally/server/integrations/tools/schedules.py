"""The tools for scheduled tasks."""

from datetime import UTC, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from ally.json_lines import json_line
from ally.protocol.base import Empty, Id, Input
from ally.protocol.schedules import (
    Brief,
    BriefChange,
    NewSchedule,
    Schedule,
    ScheduleChange,
    ScheduleFilter,
    ScheduleState,
    When,
)
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.messages.addresses import name_target
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.transaction import Transaction
from ally.server.dispatch.sizes import count_fitting
from ally.server.integrations.tools.tool import Target, conversation_for, run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.profiles import check_timezone
from ally.server.people.queries import access_member
from ally.server.tasks.schedules import queries, register
from ally.server.tasks.schedules.record import times_in_words

_CONFIRMED = (
    "Scheduled. Ally has confirmed it, with its times, in the chat that gets its results. "
    "Do not repeat that there."
)
_ONLY_THERE = (
    "One that was set in another DM or a private channel is hidden from here. The person can "
    "change it there, or under Scheduled tasks in the app. Say so, and make no second one."
)
_FAR_FROM_THE_LIMITS = Field(
    gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(9998, 1, 1, tzinfo=UTC)
)


class LocalWhen(When):
    # Models write the time that the person said, with no offset.
    at: Annotated[datetime, _FAR_FROM_THE_LIMITS] | None = None


class CreateScheduleArgs(Input):
    when: LocalWhen
    brief: Brief
    target: Target = None
    replaces: Id | None = None

    @model_validator(mode="before")
    @classmethod
    def _whole_brief(cls, given: Any) -> Any:
        brief: Any = given.get("brief", {}) if isinstance(given, dict) else None
        parts = Brief.model_fields if isinstance(brief, dict) else {}
        if lacking := ", ".join(key for key in parts if not str(brief.get(key, "")).strip()):
            raise ValueError(f"the brief lacks {lacking}. Ask the person first, and do not guess")
        return given


def create_schedule(tx: Transaction, actor: Actor, args: CreateScheduleArgs) -> str:
    """Schedule work for yourself. `when` takes one of `at`, `every_seconds` and `cron`. A firing
    sees only the brief.
    """
    if run_scope_of(actor).sealed and (args.target or args.replaces):
        raise Forbidden("sealed", "A sealed run schedules only where it is, and changes none.")
    schedule = _replace(tx, actor, args) if args.replaces else _create(tx, actor, args)
    line = _line(tx, actor, schedule)
    return f"{_CONFIRMED}\n{line}"


def _create(tx: Transaction, actor: Actor, args: CreateScheduleArgs) -> Schedule:
    place = conversation_for(tx, actor, args.target)
    when = _in_its_zone(tx, actor, args.when)
    new = NewSchedule(
        agent_id=actor.member_id, conversation_id=place.id, when=when, brief=args.brief
    )
    return register.create_schedule(tx, actor, new)


def _replace(tx: Transaction, actor: Actor, args: CreateScheduleArgs) -> Schedule:
    """Give one of the agent's schedules new times and a new brief, and resume it if paused."""
    old = queries.access_schedule(tx, actor, args.replaces or "")
    if old.agent_id != actor.member_id:
        raise Forbidden("not_yours", "That schedule is another agent's.")
    check_writable(tx, actor, load_conversation(tx, old.conversation_id))
    if args.target and conversation_for(tx, actor, args.target).id != old.conversation_id:
        register.cancel_schedule(tx, actor, old.id)  # Its past results stay with their readers.
        return _create(tx, actor, args)
    brief = BriefChange(**args.brief.model_dump())
    change = ScheduleChange(when=_in_its_zone(tx, actor, args.when), brief=brief, paused=False)
    changed = register.change_schedule(tx, actor, old.id, change)
    if changed.state is ScheduleState.FINISHED:
        raise Invalid("never_due", "That time has passed. Give a later one.")
    return changed


def _in_its_zone(tx: Transaction, actor: Actor, when: LocalWhen) -> When:
    fields = when.model_dump()
    if when.at and when.at.tzinfo is None:
        check_timezone(zone := when.timezone or access_member(tx, actor.principal_id).timezone)
        fields["at"] = when.at.replace(tzinfo=ZoneInfo(zone))
    return When(**fields)


def list_schedules(tx: Transaction, actor: Actor, args: Empty) -> str:
    """List your schedules."""
    lines = schedule_lines(tx, actor)
    fit = count_fitting(lines)
    more = [f"And {len(lines) - fit} older ones."] * (len(lines) > fit)
    hidden = [] if run_scope_of(actor).in_owners_dm else [_ONLY_THERE]
    return "\n".join([*(lines[:fit] or ["You have none here."]), *more, *hidden])


def schedule_lines(tx: Transaction, actor: Actor) -> list[str]:
    asked = ScheduleFilter(agent_id=actor.member_id, limit=tx.settings.max_page)
    return [_line(tx, actor, each) for each in queries.list_schedules(tx, actor, asked).items]


class CancelScheduleArgs(Input):
    id: Id


def cancel_schedule(tx: Transaction, actor: Actor, args: CancelScheduleArgs) -> str:
    """Cancel a schedule."""
    schedule = queries.access_schedule(tx, actor, args.id)
    check_writable(tx, actor, load_conversation(tx, schedule.conversation_id))
    register.cancel_schedule(tx, actor, schedule.id)
    return "Cancelled. Ally has said so in its chat."


def _line(tx: Transaction, actor: Actor, schedule: Schedule) -> str:
    return json_line(
        {
            "id": schedule.id,
            "in": name_target(tx, actor, load_conversation(tx, schedule.conversation_id)),
            "state": schedule.state,
            "when": times_in_words(schedule, actor.language),
            "brief": schedule.brief.model_dump(),
        }
    )
