"""The model and the mode of a run, and what each mode means."""

from dataclasses import dataclass

from ally.protocol.agents import Mode
from ally.protocol.link.orders import Effort
from ally.protocol.runs import Purpose
from ally.server.agents.tables import AgentRecord
from ally.server.core.transaction import Transaction
from ally.server.runs.sessions.current import find_current, load_session
from ally.server.runs.sessions.tables import SessionRecord, TaskModelRecord, task_models
from ally.server.runs.tables import RunRecord


@dataclass(frozen=True)
class ModeSettings:
    """What a mode sets.

    Its role goes into each prompt, since an engine keeps a session's first instructions.
    """

    effort: Effort | None = None
    role: str = ""
    read_only: bool = False


MODE_SETTINGS: dict[Mode | None, ModeSettings] = {
    None: ModeSettings(),
    Mode.FAST: ModeSettings(Effort.LOW),
    Mode.BALANCED: ModeSettings(Effort.MEDIUM),
    Mode.DEEP: ModeSettings(Effort.HIGH),
    Mode.PLANNER: ModeSettings(
        role="For this turn you are a planner, and can change no file. Study the code, then give "
        "the steps in order, with their risks and how each is to be checked.",
        read_only=True,
    ),
    Mode.BUILDER: ModeSettings(
        role="For this turn you are a builder. Make the change in small steps, run the checks, "
        "and report what you saw them do."
    ),
    Mode.REVIEWER: ModeSettings(
        role="For this turn you are a reviewer, and can change no file. Look for what is wrong or "
        "untested, worst first, each with its file and lines.",
        read_only=True,
    ),
}


def mode_settings_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> ModeSettings:
    """Return the settings of a run's mode.

    A review or a digest has its own orders, and takes only the effort from a mode.
    """
    session = None if run.job else _session_with_mode(tx, agent, run)
    choices = (session, _chosen_by_task(tx, agent, run), agent)
    mode_settings = MODE_SETTINGS[next((c.mode for c in choices if c and c.mode), None)]
    if run.purpose in (Purpose.REVIEW, Purpose.DIGEST):
        return ModeSettings(mode_settings.effort, read_only=True)
    return mode_settings


def model_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> str | None:
    chosen = _chosen_by_task(tx, agent, run)
    return (chosen.model if chosen and chosen.engine is agent.engine else None) or agent.model


def _chosen_by_task(tx: Transaction, agent: AgentRecord, run: RunRecord) -> TaskModelRecord | None:
    """What the run's task has chosen, if it is this agent's, which still trusts who chose."""
    if run.task_id is None or run.purpose is Purpose.REVIEW:
        return None
    chosen = tx.lookup(TaskModelRecord, task_models, id=run.task_id, agent_id=agent.id)
    return chosen if chosen and agent.trusts(chosen.chosen_by) else None


def _session_with_mode(tx: Transaction, agent: AgentRecord, run: RunRecord) -> SessionRecord | None:
    """The conversation's current session, unless the run belongs to one that was left since."""
    if run.session_id and not (own := load_session(tx, run.session_id)).current:
        return own
    return find_current(tx, agent, run.conversation_id, run.lineage)
