"""Whom a message wakes and why: before it is sent, and afterwards."""

from pydantic import Field

from ally.protocol.agents import AgentState
from ally.protocol.base import Id, Input, OpenEnum, Problem, Resource
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import RoutingMode, Verdict
from ally.protocol.runs import Run


class Context(OpenEnum):
    MAIN_LINE = "main_line"
    THREAD = "thread"
    DM = "dm"
    TASK = "task"


class AgentDelivery(Verdict):
    handle: str
    explanation: str = Field(description="In the reader's language.")
    in_conversation: bool = Field(description="Now, like `state` and `machine_online`.")
    state: AgentState
    machine_online: bool
    run: Run | None
    can_run_by_hand: bool = Field(description="Whether the reader may `POST /messages/{id}/wakes`.")
    can_add_and_run: bool = Field(
        False, description="It is the reader's, and was not in the channel. Once added, they may."
    )


class OpenRequest(Resource):
    """What an agent has asked of the reader, or the exchange that they have just had with it."""

    id: str = Field(description="The message that asks, or else the exchange's last.")
    asks: bool
    agent_id: str
    handle: str
    announcement: AnnouncementKind | None
    task_number: int | None


class Delivery(Resource):
    routing_mode: RoutingMode
    context: Context
    agents: list[AgentDelivery] = Field(description="Those addressed, then the others there.")
    could_answer: list[OpenRequest] = Field(
        [], description="For the reader's own plain message in a channel: what it may be meant for."
    )


class Draft(Input):
    text: str
    ask_agent_ids: list[Id] = Field([], max_length=100)
    refers_to_id: Id | None = None
    task_id: Id | None = None


class Preview(Delivery):
    needs_confirmation: bool = Field(description="Whether the send needs `confirm_broadcast`.")
    refusal: Problem | None = Field(description="Why the send would be refused, if it would.")
    root_withheld_from: list[str] = Field(
        description="The caller's agents that it would wake under a root that they cannot read."
    )


class NewWake(Input):
    agent_id: Id


class AsAnswer(Input):
    request_id: Id = Field(description="A decision request in the message's conversation.")
