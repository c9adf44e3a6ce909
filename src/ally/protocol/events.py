"""The frames of `GET /events`.

An event is in the workspace's log and has a position. A signal (presence, streamed text) is
never stored, has no position, and reaches only the sockets that ask with `signals=true`.
"""

from typing import Annotated, Literal

from pydantic import Field

from ally.protocol.agents import Agent, AgentState
from ally.protocol.base import Resource
from ally.protocol.conversations import ConversationInfo
from ally.protocol.hooks import Hook
from ally.protocol.inbox import InboxEntry
from ally.protocol.machines import Machine, Project
from ally.protocol.members import Me, Member
from ally.protocol.messages import Message
from ally.protocol.previews import PreviewChange
from ally.protocol.runs import Approval, Chain, Run
from ally.protocol.schedules import Schedule
from ally.protocol.sessions import Session
from ally.protocol.sharing import Grant
from ally.protocol.tasks import Target, Task
from ally.protocol.workdirs import Branch

# WebSocket close codes.
CLOSED_SIGNED_OUT = 4401
CLOSED_TOO_SLOW = 4408
CLOSED_RELOAD = 4409


class Event(Resource):
    position: int = 0
    type: str
    data: Resource


class Signal(Resource):
    position: None = None
    type: str
    data: Resource


class MemberEvent(Event):
    type: Literal["member.created", "member.updated"]
    data: Member


class ProfileEvent(Event):
    """A person's own profile has changed. Only they get it."""

    type: Literal["me.updated"] = "me.updated"
    data: Me


class MachineEvent(Event):
    """A machine was registered, changed or removed. Only its owner gets it."""

    type: Literal["machine.created", "machine.updated"]
    data: Machine


class ProjectEvent(Event):
    """A project was registered or has changed. Only its machine's owner gets it."""

    type: Literal["project.created", "project.updated", "project.removed"] = "project.created"
    data: Project


class AgentEvent(Event):
    type: Literal["agent.created", "agent.updated"]
    data: Agent


class ConversationEvent(Event):
    """A conversation was created or has changed.

    A new DM has its members already. A new channel's creator is added by the next event.
    """

    type: Literal["conversation.created", "conversation.updated"]
    data: ConversationInfo


class MembershipChange(Resource):
    conversation: ConversationInfo
    member_id: str


class MembershipEvent(Event):
    """A member has joined or left a conversation.

    One who is added to a channel has read up to its `last_seq`. For a thread it means taking part,
    which for a person is following; for a task, watching.
    """

    type: Literal["conversation.member_added", "conversation.member_removed"]
    data: MembershipChange


class ReadCursor(Resource):
    conversation_id: str
    seq: int


class ReadEvent(Event):
    """A member's read cursor has moved.

    Only they get it. Writing a message also moves its author's cursor, with no event.
    """

    type: Literal["conversation.read"] = "conversation.read"
    data: ReadCursor


class MessageEvent(Event):
    """A message was sent or has changed.

    An edit or a deletion rewrites that message's earlier events to its new state.
    """

    type: Literal["message.created", "message.updated"]
    data: Message


class ReactionChange(Resource):
    message_id: str
    conversation_id: str
    member_id: str
    emoji: str


class ReactionEvent(Event):
    type: Literal["reaction.added", "reaction.removed"]
    data: ReactionChange


class GrantEvent(Event):
    """A grant was given or has changed.

    Its owner and its person get it. A grant that expires has no event.
    """

    type: Literal["grant.created", "grant.updated"]
    data: Grant


class InboxEvent(Event):
    """An inbox entry was added or has changed. Only its person gets it."""

    type: Literal["inbox.created", "inbox.updated"]
    data: InboxEntry


class ChainEvent(Event):
    """A chain was paused or continued. Only its originator gets it."""

    type: Literal["chain.updated"] = "chain.updated"
    data: Chain


class RunEvent(Event):
    type: Literal["run.created", "run.updated"]
    data: Run


class ApprovalEvent(Event):
    """An approval was raised, became overdue, or was resolved. Those who may answer it get it."""

    type: Literal["approval.created", "approval.updated", "approval.resolved"]
    data: Approval


class SessionEvent(Event):
    """A session was created or has changed.

    Its agent's owner gets it. Runs also start and change sessions, so reload on `run.updated`.
    """

    type: Literal["session.created", "session.updated"]
    data: Session


class ScheduleEvent(Event):
    """A scheduled task was created or has changed, as it does at each firing."""

    type: Literal["schedule.created", "schedule.updated"]
    data: Schedule


class HookEvent(Event):
    """A hook was created or has changed, as it does at each delivery."""

    type: Literal["hook.created", "hook.updated"]
    data: Hook


class TaskEvent(Event):
    type: Literal["task.created", "task.updated"]
    data: Task


class BranchEvent(Event):
    type: Literal["branch.updated"] = "branch.updated"
    data: Branch


class PreviewEvent(Event):
    """A preview has changed its state. Its log grows with no event."""

    type: Literal["preview.updated"] = "preview.updated"
    data: PreviewChange


class TargetEvent(Event):
    """A conversation's active task was set or cleared.

    Each use of a target sets it again, with a later expiry. One that expires has no event.
    """

    type: Literal["target.set", "target.cleared"]
    data: Target


class LogPosition(Resource):
    position: int


class LogSignal(Signal):
    """Where the socket stands in the event log.

    `caught_up` follows the replay, and repeats on a quiet socket as a sign of life. `reload` goes
    to any client that is too far behind to resume, and its socket then closes.
    """

    type: Literal["caught_up", "reload"]
    data: LogPosition


class MachinePresence(Resource):
    machine_id: str
    online: bool


class MachineSignal(Signal):
    type: Literal["machine.presence"] = "machine.presence"
    data: MachinePresence


class AgentPresence(Resource):
    agent_id: str
    state: AgentState


class AgentSignal(Signal):
    type: Literal["agent.presence"] = "agent.presence"
    data: AgentPresence


class RunText(Resource):
    run_id: str
    text: str = Field(description="All so far of the message that the agent is writing.")


class RunTextSignal(Signal):
    type: Literal["run.text"] = "run.text"
    data: RunText


class RunRef(Resource):
    run_id: str
    changed_key: str | None = Field(None, description="Of an earlier step that has new content.")


class TranscriptSignal(Signal):
    """The run's transcript, its subagents or its token use has changed."""

    type: Literal["run.transcript"] = "run.transcript"
    data: RunRef


Frame = Annotated[
    MemberEvent
    | ProfileEvent
    | MachineEvent
    | ProjectEvent
    | AgentEvent
    | ConversationEvent
    | MembershipEvent
    | ReadEvent
    | MessageEvent
    | ReactionEvent
    | GrantEvent
    | InboxEvent
    | ChainEvent
    | TaskEvent
    | TargetEvent
    | BranchEvent
    | PreviewEvent
    | RunEvent
    | ScheduleEvent
    | HookEvent
    | SessionEvent
    | ApprovalEvent
    | LogSignal
    | MachineSignal
    | AgentSignal
    | RunTextSignal
    | TranscriptSignal,
    Field(discriminator="type"),
]
