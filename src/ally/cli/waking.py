"""Seeing to it that an agent can be woken in a channel, and saying whom a message woke."""

from __future__ import annotations

from ally import protocol
from ally.cli.names import Board
from ally.cli.output import note
from ally.cli.terminal import can_ask, confirmed
from ally.client import Client


def is_in(client: Client, place: Board, agent: protocol.agents.Agent) -> bool:
    there = client.request(
        "GET",
        f"/conversations/{place.id}/members",
        returns=protocol.base.Page[protocol.members.Member],
    )
    return agent.id in (each.id for each in there.items)


def add_to_channel(client: Client, place: Board, agent: protocol.agents.Agent) -> None:
    """Add one's own agent to a channel where it is given work, so that it can be woken there."""
    if _is_ones_to_add(client, place, agent) and not is_in(client, place, agent):
        _add(client, place, agent)


def offer_to_add(client: Client, place: Board, agent: protocol.agents.Agent) -> bool:
    """Ask whether to add one's own agent to a channel, and say whether it is there now."""
    if not _is_ones_to_add(client, place, agent):
        return False
    if can_ask() and confirmed(f"@{agent.handle} is not in {place.name}. Add it?"):
        _add(client, place, agent)
        return True
    note(f"To add it: ally agent join {place.name[1:]} --agent {agent.handle}")
    return False


def note_wakes(client: Client, place: Board, message: protocol.messages.Message) -> None:
    addressed = {verdict.agent_id for verdict in message.verdicts}
    if not addressed:
        return
    delivery: protocol.delivery.Delivery = client.plain("GET", f"/messages/{message.id}/delivery")
    for each in (each for each in delivery.agents if each.agent_id in addressed):
        note(_woke(each) if each.outcome == "targeted" else each.explanation)
        if each.can_add_and_run:
            agent = client.request("GET", f"/agents/{each.agent_id}", returns=protocol.agents.Agent)
            if offer_to_add(client, place, agent):
                client.request(
                    "POST",
                    f"/messages/{message.id}/wakes",
                    protocol.delivery.NewWake(agent_id=agent.id),
                )
                note(_woke(each))


def _is_ones_to_add(client: Client, place: Board, agent: protocol.agents.Agent) -> bool:
    return place.name.startswith("#") and agent.owner_id == client.me().id


def _add(client: Client, place: Board, agent: protocol.agents.Agent) -> None:
    client.request(
        "POST",
        f"/conversations/{place.id}/members",
        protocol.conversations.NewMembership(member_id=agent.id),
    )
    note(f"Added @{agent.handle} to {place.name}.")


def _woke(each: protocol.delivery.AgentDelivery) -> str:
    if each.state in ("stopped", "paused"):
        return f"It waits for @{each.handle}, which is {each.state}."
    if not each.machine_online:
        return f"It waits for @{each.handle}, whose machine is offline."
    return f"It woke @{each.handle}."
