"""The link's side of an errand: taking it to the daemon, and bringing the answer back."""

from dataclasses import dataclass
from types import SimpleNamespace

from sqlalchemy import bindparam, select

from ally.protocol.link.frames import Errand, ErrandAnswer, ErrandFailed
from ally.server.agents.errands.tables import errands
from ally.server.agents.machines.capabilities import signed_errand
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.hints import Hint
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction

_TAKE = Prepared(
    errands.update()
    .where(errands.c.machine_id == bindparam("for_id"), errands.c.expires_at > bindparam("now"))
    .where(~errands.c.sent)
    .values(sent=True)
    .returning(errands.c.id, errands.c.request)
)


@dataclass(frozen=True)
class ErrandAnswered(Hint):
    errand_id: str


def take_errands(tx: Transaction, machine: MachineRecord) -> list[Errand]:
    """Mark a machine's unsent errands as sent, and return them.

    Each is sent only once, since some cannot be repeated safely.
    """
    taken = tx.all(SimpleNamespace, _TAKE, for_id=machine.id, now=tx.now)
    return [signed_errand(tx, machine.id, each.id, each.request) for each in taken]


def answer_errand(tx: Transaction, machine: MachineRecord, answer: ErrandAnswer) -> None:
    own = errands.update().filter_by(id=answer.errand_id, machine_id=machine.id)
    if tx.execute(own.where(errands.c.answer.is_(None)), answer=answer, sent=True):
        tx.hints.append(ErrandAnswered(tx.workspace_id, answer.errand_id))


def drop_errands(tx: Transaction, machine: MachineRecord) -> None:
    """Fail the errands that wait for a machine whose socket has closed."""
    message = f"The link to {machine.name} was lost. Check what became of this, and try again."
    for errand_id in tx.scalars(select(errands.c.id).filter_by(machine_id=machine.id)):
        lost = ErrandFailed(errand_id=errand_id, code="machine_offline", message=message)
        answer_errand(tx, machine, lost)
