"""Which of an agent's maintainers a run is open to.

That is settled as each attempt starts, since it is then that the run is given only what those who
read its conversation may be told. Naming a maintainer therefore opens no earlier run.
"""

from ally.protocol.runs import Purpose
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import private_readers
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import RunRecord


def maintainers_of(agent: AgentRecord, run: RunRecord) -> set[str]:
    return set(run.maintainer_ids) & set(agent.maintainer_ids)


def maintainers_still_reading(tx: Transaction, agent: AgentRecord, run: RunRecord) -> set[str]:
    return _readers_among(tx, run, maintainers_of(agent, run))


def maintainers_for_attempt(
    tx: Transaction, agent: AgentRecord, run: RunRecord, *, in_private_session: bool
) -> tuple[str, ...]:
    """Those who read the run's conversation now, and have at each of its earlier attempts."""
    named = maintainers_of(agent, run) if run.started_at else set(agent.maintainer_ids)
    if in_private_session or run.purpose is Purpose.DIGEST:
        return ()
    return tuple(sorted(_readers_among(tx, run, named)))


def _readers_among(tx: Transaction, run: RunRecord, people: set[str]) -> set[str]:
    return people and people & private_readers(tx, [run.home_id]).get(run.home_id, people)
