"""Loading machines. Only its owner can see or change one."""

from sqlalchemy import select

from ally.protocol.base import Page
from ally.protocol.link.frames import FoundEngine
from ally.protocol.machines import Engine, EngineStatus, Machine
from ally.server.agents.machines.tables import MachineRecord, machines
from ally.server.core.errors import NotFound, bad_token
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def access_machine(tx: Transaction, actor: Actor, machine_id: str) -> MachineRecord:
    machine = tx.lookup(MachineRecord, machines, id=machine_id, owner_id=actor.member_id)
    if machine is None:
        raise NotFound("machine")
    return machine


def authenticate_machine(tx: Transaction, secret: Secret) -> MachineRecord:
    machine = tx.lookup(MachineRecord, machines, token_digest=secret.digest)
    if machine is None:
        raise bad_token()
    return machine


def machines_of(tx: Transaction, owner_id: str) -> list[MachineRecord]:
    query = select(machines).where(machines.c.owner_id == owner_id).order_by(machines.c.id)
    return tx.all(MachineRecord, query)


def load_machine(tx: Transaction, machine_id: str) -> MachineRecord:
    """Load a machine by an id from our own rows, with no access check."""
    return tx.load(MachineRecord, machines, machine_id)


def find_engine(tx: Transaction, machine_id: str, engine: Engine) -> FoundEngine | None:
    found = load_machine(tx, machine_id).engines
    return next((each for each in found if each.engine is engine), None)


def list_machines(tx: Transaction, actor: Actor) -> Page[Machine]:
    return Page(items=[show_machine(tx, machine) for machine in machines_of(tx, actor.member_id)])


def show_machine(tx: Transaction, machine: MachineRecord) -> Machine:
    return Machine(
        id=machine.id,
        name=machine.name,
        owner_id=machine.owner_id,
        online=machine.is_online(tx.now),
        revoked=machine.token_digest is None,
        version=machine.version,
        engines=[EngineStatus.model_validate(vars(found)) for found in machine.engines],
    )
