"""Registering a machine, and giving or taking its token."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict, Unpack

from ally.protocol.audit import Audited
from ally.protocol.events import MachineEvent, MachinePresence, MachineSignal
from ally.protocol.link.frames import FoundEngine
from ally.protocol.machines import RegisteredMachine
from ally.server.agents.machines.access import access_machine, machines_of, show_machine
from ally.server.agents.machines.capabilities import capability_key
from ally.server.agents.machines.tables import MachineRecord, machines
from ally.server.core.events.log import EVERYONE, append_event, only, send_signal
from ally.server.core.facts import MachineRevoked
from ally.server.core.hints import Hint
from ally.server.core.ids import Secret, new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit


class MachineChanges(TypedDict, total=False):
    """What can change in a machine's row."""

    token_digest: str | None
    version: str
    engines: tuple[FoundEngine, ...]
    instance_id: str | None
    link_id: str | None
    linked_until: datetime | None


UNLINKED: MachineChanges = {"instance_id": None, "link_id": None, "linked_until": None}


@dataclass(frozen=True)
class MachineConcerned(Hint):
    """There may be something to tell this machine's daemon."""

    machine_id: str


def alert_machine(tx: Transaction, machine_id: str) -> None:
    tx.hints.append(MachineConcerned(tx.workspace_id, machine_id))


def register_machine(tx: Transaction, actor: Actor, name: str) -> RegisteredMachine:
    secret = Secret.new(tx.workspace_id)
    machine = MachineRecord(
        new_id("mac"), tx.workspace_id, actor.member_id, name, tx.now, secret.digest
    )
    shown = show_machine(tx, tx.add(machines, machine))
    append_event(tx, MachineEvent(type="machine.created", data=shown), only(machine.owner_id))
    return _registered(tx, machine, secret)


def replace_machine_token(tx: Transaction, actor: Actor, machine_id: str) -> RegisteredMachine:
    secret = Secret.new(tx.workspace_id)
    machine = set_machine_token(tx, access_machine(tx, actor, machine_id), secret)
    return _registered(tx, machine, secret)


def revoke_machine_token(tx: Transaction, actor: Actor, machine_id: str) -> None:
    set_machine_token(tx, access_machine(tx, actor, machine_id), None)
    audit(tx, actor.member_id, Audited.MACHINE_REVOKED, machine_id)


def revoke_machine_tokens_of(tx: Transaction, owner_id: str) -> None:
    for machine in machines_of(tx, owner_id):
        set_machine_token(tx, machine, None)


def set_machine_token(
    tx: Transaction, machine: MachineRecord, secret: Secret | None
) -> MachineRecord:
    """Replace or revoke a machine's token.

    A daemon that holds the old token loses its link at once.
    """
    alert_machine(tx, machine.id)
    if secret is None:
        tx.record(MachineRevoked(machine.id))
    changes: MachineChanges = {**UNLINKED, "token_digest": secret.digest if secret else None}
    return change_machine(tx, machine, **changes)


def change_machine(
    tx: Transaction, machine: MachineRecord, **changes: Unpack[MachineChanges]
) -> MachineRecord:
    changed = tx.change(machines, machine, **changes)
    before, after = show_machine(tx, machine), show_machine(tx, changed)
    if before.model_copy(update={"online": after.online}) != after:
        append_event(tx, MachineEvent(type="machine.updated", data=after), only(machine.owner_id))
    if before.online != after.online or machine.link_id != changed.link_id:
        presence = MachinePresence(machine_id=machine.id, online=after.online)
        send_signal(tx, MachineSignal(data=presence), EVERYONE)
    return changed


def _registered(tx: Transaction, machine: MachineRecord, secret: Secret) -> RegisteredMachine:
    key = capability_key(tx, machine.id)
    audit(tx, machine.owner_id, Audited.MACHINE_ADMITTED, machine.id)
    return RegisteredMachine(
        machine=show_machine(tx, machine), token=secret.text, capability_key=key
    )
