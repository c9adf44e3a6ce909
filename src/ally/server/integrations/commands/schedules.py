"""The chat command for scheduled tasks."""

from ally.protocol.schedules import Schedule, ScheduleChange, ScheduleFilter, ScheduleState
from ally.protocol.sessions import CommandAnswer
from ally.server.core.errors import Invalid, NotFound
from ally.server.core.phrases import Phrase, annotated, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.commands.call import Call, number_in
from ally.server.people.actors import Actor
from ally.server.tasks.schedules import register
from ally.server.tasks.schedules.queries import get_schedule, list_schedules
from ally.server.tasks.schedules.record import times_in_words

ARGUMENTS = "[pause N | resume N | run N | cancel N]"

_NONE = Phrase(
    "Nothing is scheduled here. Ask an agent, such as “every day at 6 pm, sum up today's work”.",
    "这里还没有定时任务。可以对智能体说：“每天下午 6 点总结当天的工作”。",
)
_STARTED = Phrase("“{title}” runs now.", "“{title}”正在运行。")
_STATES = {
    ScheduleState.PAUSED: Phrase(" (paused)", "（已暂停）"),
    ScheduleState.STOPPED: Phrase(" (stopped)", "（已停止）"),
    ScheduleState.CANCELLED: Phrase(" (cancelled)", "（已取消）"),
}


async def schedules(call: Call) -> CommandAnswer:
    if call.rest:
        return await call.caller.write(_act, call)
    lines = (f"{n}. {_line(call, s)}" for n, s in enumerate(await call.caller.read(_here, call), 1))
    return CommandAnswer(text="\n".join(lines) or call.say(_NONE))


def _here(tx: Transaction, actor: Actor, call: Call) -> list[Schedule]:
    """List the conversation's schedules, oldest first, so that their numbers stay the same."""
    asked = ScheduleFilter(conversation_id=call.conversation.id, limit=tx.settings.max_page)
    return list_schedules(tx, actor, asked).items[::-1]


def _act(tx: Transaction, actor: Actor, call: Call) -> CommandAnswer:
    verb, _, word = call.rest.partition(" ")
    usage = f"/schedules {ARGUMENTS}"
    schedule = dict(enumerate(_here(tx, actor, call), 1)).get(number_in(word.strip(), usage))
    if schedule is None:
        raise NotFound("scheduled task")
    match verb:
        case "run":
            run = register.run_now(tx, actor, schedule.id).run
            text = call.say(_STARTED, title=as_text(schedule.brief.title))
            return CommandAnswer(text=text, run_id=run.id if run else None)
        case "pause" | "resume":
            register.change_schedule(tx, actor, schedule.id, ScheduleChange(paused=verb == "pause"))
        case "cancel":
            register.cancel_schedule(tx, actor, schedule.id)
        case _:
            raise Invalid("bad_command", f"Write it as `{usage}`.")
    return CommandAnswer(text=_line(call, get_schedule(tx, actor, schedule.id)))


def _line(call: Call, schedule: Schedule) -> str:
    state = call.say(_STATES[schedule.state]) if schedule.state in _STATES else ""
    line = f"**{as_text(schedule.brief.title)}**{state}"
    return annotated(call.language, line, note=times_in_words(schedule, call.language))
