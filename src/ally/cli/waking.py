"""Seeing to it that an agent can be woken in a channel, and saying whom a message woke."""

from ally.cli.names import Board
from ally.cli.output import note
from ally.client import Client
from ally.protocol.agents import Agent, AgentState
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.delivery import AgentDelivery, Delivery
from ally.protocol.members import Member
from ally.protocol.messages import Message, Outcome


def add_to_channel(client: Client, place: Board, agent: Agent) -> None:
    """Add one's own agent to a channel where it is given work, so that it can be woken there."""
    if place.name.startswith("#") and agent.owner_id == client.me().id:
        path = f"/conversations/{place.id}/members"
        there = client.request("GET", path, returns=Page[Member]).items
        if agent.id not in (each.id for each in there):
            client.request("POST", path, NewMembership(member_id=agent.id))
            note(f"Added @{agent.handle} to {place.name}.")


def deliveries_of(client: Client, message: Message) -> list[AgentDelivery]:
    """A message's deliveries to the agents that it addressed."""
    addressed = {verdict.agent_id for verdict in message.verdicts}
    if not addressed:
        return []
    delivery = client.request("GET", f"/messages/{message.id}/delivery", returns=Delivery)
    return [each for each in delivery.agents if each.agent_id in addressed]


def note_wakes(client: Client, message: Message) -> None:
    for each in deliveries_of(client, message):
        note(_woke(each) if each.outcome == Outcome.TARGETED else each.explanation)


def _woke(each: AgentDelivery) -> str:
    if each.state in (AgentState.STOPPED, AgentState.PAUSED):
        return f"It waits for @{each.handle}, which is {each.state}."
    if not each.machine_online:
        return f"It waits for @{each.handle}, whose machine is offline."
    return f"It woke @{each.handle}."
