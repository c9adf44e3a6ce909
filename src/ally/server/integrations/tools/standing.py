"""What a tool's result adds about the run's tasks. Each line is sent only when it is new."""

from ally.json_lines import json_line
from ally.protocol.silence import SILENCE
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tool import Verb, run_scope_of
from ally.server.people.actors import Actor
from ally.server.runs.queries import load_run
from ally.server.runs.tables import RunRecord
from ally.server.runs.workdirs import is_outside_its_task
from ally.server.tasks import briefing
from ally.server.tasks.access import load_task, name_task
from ally.server.tasks.own_tasks import can_be_woken, left_to_new_runs

_ELSEWHERE = "Your active task has its own workdir, which this turn is not in. Change no file here."
_UNSEEN = (
    "Unless it asks a question, your final message now stays in the task, where the asker is not "
    "looking. They see that you took it on, so `announce` only what else they must know."
)
_WOKEN = (
    f"End your turn with {SILENCE}, and you are woken in {{task}} to do it. If you must ask "
    "something first, end with the question, and its answer wakes you instead."
)
_ALSO_WOKEN = "When this turn ends, you are woken in {task} to do it."
_PASSED_ON = (
    "When this turn ends, you are woken in {task} to act on that. Say that you are on it, "
    "and not that it is done."
)
_HELD = "Ally cannot wake you in {task}, so it waits for a person. Say so."
_NO_LONGER = "You are no longer due to be woken in {task} after this turn."


def with_standing(tx: Transaction, actor: Actor, verb: Verb, args: object) -> str:
    """Call a verb, and add to its result what it has changed about where the run stands."""
    before = load_run(tx, run_scope_of(actor).run_id)
    promised = _promises(tx, actor, before)
    result = verb(tx, actor, args)
    assert isinstance(result, str), "only reading gives a picture"
    run = load_run(tx, before.id)
    promises = _promises(tx, actor, run)
    lines = [line for task, line in promises.items() if promised.get(task) != line]
    lines += [_NO_LONGER.format(task=task) for task in promised.keys() - promises.keys()]
    switched = _new_active_task(tx, actor, run) if run.task_id != before.task_id else []
    return "\n".join([result, *switched, *lines])


def _new_active_task(tx: Transaction, actor: Actor, run: RunRecord) -> list[str]:
    if run.task_id is None:
        return [json_line({"active_task": None})]
    lines = [json_line({"active_task": briefing.describe(tx, actor, load_task(tx, run.task_id))})]
    lines += [_UNSEEN] * (run.task_id != run.conversation_id)
    return lines + [_ELSEWHERE] * is_outside_its_task(tx, run)


def _promises(tx: Transaction, actor: Actor, run: RunRecord) -> dict[str, str]:
    """What the agent is told of each task that this run leaves to a new one."""
    promises = {}
    for each in left_to_new_runs(tx, run):
        taken_up = _WOKEN if each.task.id == run.task_id else _ALSO_WOKEN
        words = _PASSED_ON if each.passed_on else taken_up
        name = name_task(tx, actor, each.task)
        promises[name] = (words if can_be_woken(tx, run, each.task) else _HELD).format(task=name)
    return promises
