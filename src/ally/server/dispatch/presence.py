"""Recording which daemon holds a machine's link, and which engines it has found."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from ally import __version__
from ally.protocol.link import PROTOCOL_VERSION
from ally.protocol.link.frames import FoundEngine, Hello
from ally.server.agents.configure import announce_agent
from ally.server.agents.errands.carry import drop_errands
from ally.server.agents.machines.registration import UNLINKED, alert_machine, change_machine
from ally.server.agents.machines.tables import MachineRecord, machines
from ally.server.agents.queries import agents_where
from ally.server.agents.state import set_paused
from ally.server.agents.tables import agents
from ally.server.core.errors import Conflict
from ally.server.core.postgres import living_replicas
from ally.server.core.transaction import Transaction
from ally.server.runs.stop import drop_broadcasts
from ally.server.tasks.delivery.chores import recall_chores


def check_version(protocol: object, version: object) -> None:
    if protocol != PROTOCOL_VERSION:
        raise Conflict(
            "version_mismatch",
            f"This daemon is Ally {version}, with link protocol {protocol}. The server is "
            f"{__version__}, with protocol {PROTOCOL_VERSION}. Update the older of the two.",
        )


def open_link(tx: Transaction, machine: MachineRecord, link_id: str, hello: Hello) -> None:
    """Give a machine's link to a daemon that has said hello.

    A daemon may take over from its own dead socket, but not from another daemon.
    """
    if machine.is_online(tx.now) and machine.instance_id != hello.instance_id:
        raise in_use(machine)
    alert_machine(tx, machine.id)
    recall_chores(tx, machine)
    drop_errands(tx, machine)
    drop_broadcasts(tx, machine.id)
    machine = change_machine(
        tx,
        machine,
        version=hello.version,
        instance_id=hello.instance_id,
        link_id=link_id,
        linked_until=tx.later(tx.settings.link_silence_seconds),
    )
    record_engines(tx, machine, hello.engines)


def keep_link(tx: Transaction, machine: MachineRecord) -> None:
    change_machine(tx, machine, linked_until=tx.later(tx.settings.link_silence_seconds))


def close_link(tx: Transaction, machine: MachineRecord) -> None:
    change_machine(tx, machine, **UNLINKED)
    drop_errands(tx, machine)
    drop_broadcasts(tx, machine.id)


def forget_links(tx: Transaction) -> None:
    """Mark as offline the machines that were linked to a replica which is gone, at start-up."""
    living = living_replicas(tx.connection)
    linked = select(machines).filter_by(workspace_id=tx.workspace_id)
    for machine in tx.all(MachineRecord, linked.where(machines.c.link_id.is_not(None))):
        if (machine.link_id or "").partition(" ")[0] not in living:
            change_machine(tx, machine, **UNLINKED)


def record_engines(tx: Transaction, machine: MachineRecord, engines: Sequence[FoundEngine]) -> None:
    """Store what the machine has found, and tell clients of the agents that this changes.

    A login that may have been mended resumes the agents that were paused for it.
    """
    mended = [
        found.engine
        for found in engines
        if found not in machine.engines and found.logged_in is not False
    ]
    before = agents_where(tx, agents.c.machine_id == machine.id)
    machine = change_machine(tx, machine, engines=tuple(engines))
    for agent in before:
        if agent.paused and agent.engine in mended:
            set_paused(tx, agent, False)
        if replace(agent, machine_engines=machine.engines).confines_guests != agent.confines_guests:
            announce_agent(tx, agent.id)


def in_use(machine: MachineRecord) -> Conflict:
    return Conflict(
        "machine_in_use",
        f"Another daemon is connected as the machine {machine.name}. Stop that one, or give this "
        "one an Ally home of its own.",
    )
