"""Messages as a project's archive records them, and the merges and approvals that it is sent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select

from ally.protocol.entries import Action, Entry
from ally.protocol.errands.memory import ArchiveDecisions
from ally.protocol.link.frames import Errand
from ally.protocol.memory import Decided, PromptMessage, RecordKind
from ally.protocol.messages import MessageKind, Quoted
from ally.server.agents.machines.capabilities import signed_errand
from ally.server.agents.machines.projects import access_project, project_folder
from ally.server.agents.machines.tables import MachineRecord
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.ids import new_id
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import AN_OUTSIDER
from ally.server.people.queries import access_member, actor_for_person, members_by_id
from ally.server.tasks.access import load_task
from ally.server.tasks.tables import tasks

# How long a machine can be away, and still have the decisions of that time archived.
CAUGHT_UP = timedelta(days=7)

_DECISIONS = {Action.MERGED: RecordKind.MERGE, Action.APPROVED: RecordKind.APPROVAL}
_LATEST_ENTRIES = Prepared(
    select(messages)
    .join(tasks, tasks.c.id == messages.c.conversation_id)
    .join(agents, agents.c.id == tasks.c.assignee_id)
    .where(
        agents.c.machine_id == bindparam("machine_id"),
        tasks.c.updated_at >= bindparam("since"),
        messages.c.created_at >= bindparam("since"),
        messages.c.written_position >= bindparam("position"),
        messages.c.entry.is_not(None),
    )
    .order_by(messages.c.written_position)
)


def said_in(
    tx: Transaction, agent: AgentRecord, page: Sequence[MessageRecord]
) -> list[PromptMessage]:
    """List a prompt's messages for the archive. Quoted words stay their own authors'.

    The archive has two kinds already: what the project's own agents wrote, as the output of their
    runs, and the decisions on their tasks.
    """

    def archived_with(message: MessageRecord) -> str | None:
        if _is_decision(message):
            return load_task(tx, message.conversation_id).assignee_id
        return message.author_id if message.run_id else None

    whose = {each.id: archived_with(each) for each in page}
    named = set(filter(None, whose.values()))
    colleagues = select(agents.c.id).filter_by(project_id=agent.project_id)
    own = set(tx.scalars(colleagues.where(agents.c.id.in_(named)))) if named else set()
    return _as_said(tx, [each for each in page if whose[each.id] not in own])


def decisions_since(tx: Transaction, machine: MachineRecord, position: int) -> Iterator[Errand]:
    """The errands that archive the merges and approvals of a machine's tasks from a position on.

    A run need not follow them, so they cannot wait for a prompt.
    """
    asked = {"machine_id": machine.id, "since": tx.now - CAUGHT_UP, "position": position}
    by_project = defaultdict[str, list[Decided]](list)
    for message in filter(_is_decision, tx.all(MessageRecord, _LATEST_ENTRIES, **asked)):
        agent = access_agent(tx, load_task(tx, message.conversation_id).assignee_id or "")
        by_project[agent.project_id].append(_decided(tx, agent, message))
    for project_id, items in by_project.items():
        workdir = project_folder(access_project(tx, machine.id, project_id))
        request = ArchiveDecisions(workdir=workdir, items=items)
        yield signed_errand(tx, machine.id, new_id("err"), request)


def _is_decision(message: MessageRecord) -> bool:
    return message.entry is not None and message.entry.action in _DECISIONS


def _decided(tx: Transaction, agent: AgentRecord, message: MessageRecord) -> Decided:
    """Describe a decision. Only the owner's own note goes with it, since no gate is passed."""
    discussion = load_conversation(tx, message.conversation_id)
    with_note = message.principal_id == agent.owner_id
    [said] = _as_said(tx, [message], with_notes=with_note)
    return Decided(
        agent=agent.handle,
        owner=access_member(tx, agent.owner_id).handle,
        place=name_target(tx, actor_for_person(tx, agent.owner_id), discussion),
        conversation_id=discussion.id,
        home_id=discussion.home_id,
        said=said,
    )


def _as_said(
    tx: Transaction, page: Sequence[MessageRecord], *, with_notes: bool = True
) -> list[PromptMessage]:
    named = [each for message in page for each in (message.author_id, message.principal_id)]
    named += [each.author_id for message in page for each in message.quoted]
    handles: dict[str | None, str] = {None: "Ally"}
    handles.update((key, each.handle) for key, each in members_by_id(tx, named).items())

    def author(said: MessageRecord | Quoted) -> str:
        return said.outsider.label if said.outsider else handles[said.author_id]

    def principal(said: MessageRecord | Quoted) -> str:
        """Whose words they are. A digest learns only from the owner's."""
        if isinstance(said, Quoted) or said.outsider:
            return author(said)
        return AN_OUTSIDER if said.outsider_led else handles[said.principal_id]

    return [
        PromptMessage(
            message_id=message.id,
            author=author(each),
            principal=principal(each),
            at=each.created_at,
            text=each.text,
        ).model_copy(update=_as_event(message, with_note=with_notes))
        for message in page
        for each in message.quoted or [message]
    ]


def _as_event(message: MessageRecord, *, with_note: bool) -> dict[str, object]:
    """Say what happened to a task, if the message records that. Its text alone would not."""
    entry = message.entry
    if entry is None or entry.action is None or message.kind is MessageKind.BRIEF:
        return {}
    if entry.action is Action.MERGED:
        text = f"Task {entry.number} was merged into {message.text or 'its base'}."
    else:
        # An agent's note on its approval is archived as its run's output.
        repeats = entry.action is Action.APPROVED and message.run_id
        note = message.text if with_note and not repeats else ""
        text = f"{_sentence_for(entry, entry.action)} {note}".strip()
    kind = _DECISIONS.get(entry.action, RecordKind.ACTIVITY)
    return {"kind": kind, "state": entry.action.value, "text": text}


def _sentence_for(entry: Entry, action: Action) -> str:
    if action is Action.APPROVED:
        return f"Task {entry.number} was approved."
    status = f", now {entry.status}" if entry.status else ""
    return f"Task {entry.number}: {action}{status}.".replace("_", " ")
