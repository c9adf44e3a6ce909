"""Waiting for a model's quota to reset."""

from ally.protocol.machines import ENGINE_NAMES, Engine
from ally.protocol.runs import Failure, RunState
from ally.server.agents.machines.access import load_machine
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.phrases import annotated, local_time
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.notices import QUOTA_WAIT, QUOTA_WAIT_OR_SWITCH, post_run_notice
from ally.server.runs.states import change_run
from ally.server.runs.stop import fail_run
from ally.server.runs.tables import RunRecord

MOST_WAITS = 5


def wait_for_quota(tx: Transaction, run: RunRecord, seconds: float) -> None:
    """A provider whose reset times keep proving wrong does not hold a run for ever."""
    if run.quota_waits >= MOST_WAITS:
        fail_run(tx, run, Failure.QUOTA_EXHAUSTED)
        return
    until = tx.later(seconds)
    if run.quota_waits == 0:
        reader = access_member(tx, run.originator_id)
        language, zone = reader.language, reader.timezone
        others = other_engines(tx, access_agent(tx, run.agent_id))
        post_run_notice(
            tx,
            run,
            QUOTA_WAIT,
            QUOTA_WAIT_OR_SWITCH if others else None,
            until=annotated(language, local_time(language, until, zone), [zone]),
            others=" / ".join(ENGINE_NAMES[each] for each in others),
        )
    waiting = {"not_before": until, "quota_waits": run.quota_waits + 1}
    change_run(tx, run, state=RunState.WAITING_FOR_QUOTA, **waiting)


def other_engines(tx: Transaction, agent: AgentRecord) -> list[Engine]:
    """Those on its machine that could take over."""
    found = load_machine(tx, agent.machine_id).engines
    return [e.engine for e in found if e.engine is not agent.engine and e.logged_in is not False]
