"""Seeing to it that an agent can be woken in a channel, and saying whom a message woke."""

from ally.cli.names import Board
from ally.cli.output import note
from ally.cli.terminal import can_ask, confirmed
from ally.client import Client
from ally.protocol.agents import Agent, AgentState
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.delivery import AgentDelivery, Delivery, NewWake
from ally.protocol.members import Member
from ally.protocol.messages import Message, Outcome


def is_in(client: Client, place: Board, agent: Agent) -> bool:
    there = client.request("GET", f"/conversations/{place.id}/members", returns=Page[Member])
    return agent.id in (each.id for each in there.items)


def add_to_channel(client: Client, place: Board, agent: Agent) -> None:
    """Add one's own agent to a channel where it is given work, so that it can be woken there."""
    if _is_ones_to_add(client, place, agent) and not is_in(client, place, agent):
        _add(client, place, agent)


def offer_to_add(client: Client, place: Board, agent: Agent) -> bool:
    """Ask whether to add one's own agent to a channel, and say whether it is there now."""
    if not _is_ones_to_add(client, place, agent):
        return False
    if can_ask() and confirmed(f"@{agent.handle} is not in {place.name}. Add it?"):
        _add(client, place, agent)
        return True
    note(f"To add it: ally agent join {place.name[1:]} --agent {agent.handle}")
    return False


def deliveries_of(client: Client, message: Message) -> list[AgentDelivery]:
    """A message's deliveries to the agents that it addressed."""
    addressed = {verdict.agent_id for verdict in message.verdicts}
    if not addressed:
        return []
    delivery = client.request("GET", f"/messages/{message.id}/delivery", returns=Delivery)
    return [each for each in delivery.agents if each.agent_id in addressed]


def note_wakes(client: Client, place: Board, message: Message) -> None:
    for each in deliveries_of(client, message):
        note(_woke(each) if each.outcome == Outcome.TARGETED else each.explanation)
        if each.can_add_and_run:
            agent = client.request("GET", f"/agents/{each.agent_id}", returns=Agent)
            if offer_to_add(client, place, agent):
                client.request("POST", f"/messages/{message.id}/wakes", NewWake(agent_id=agent.id))
                note(_woke(each))


def _is_ones_to_add(client: Client, place: Board, agent: Agent) -> bool:
    return place.name.startswith("#") and agent.owner_id == client.me().id


def _add(client: Client, place: Board, agent: Agent) -> None:
    client.request("POST", f"/conversations/{place.id}/members", NewMembership(member_id=agent.id))
    note(f"Added @{agent.handle} to {place.name}.")


def _woke(each: AgentDelivery) -> str:
    if each.state in (AgentState.STOPPED, AgentState.PAUSED):
        return f"It waits for @{each.handle}, which is {each.state}."
    if not each.machine_online:
        return f"It waits for @{each.handle}, whose machine is offline."
    return f"It woke @{each.handle}."
