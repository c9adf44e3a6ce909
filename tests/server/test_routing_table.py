"""Sender by agent by place by routing mode: preview, send and diagnostics agree on every row.

Lin owns three agents. Omar is her collaborator, Mei a bystander, and `relay` Zoe's agent,
which speaks in a run of Lin's or of Mei's.
"""

import pytest

from tests.kit.api import Refusal

pytestmark = pytest.mark.extra("postgres")

AGENTS = {
    "private": {},
    "public": {"visibility": "public"},
    "open": {"visibility": "public", "open_to": "members"},
}
PLACES = ("channel", "thread", "group dm")

WAKES, MINE, IDLE = "targeted", "excluded", "not addressed"
REFUSED = None

# What is written -> sender -> the mode, and the outcome for the private, public and open agent.
NAMED = {
    "owner": ("direct_mentions", WAKES, WAKES, WAKES),
    "collaborator": ("direct_mentions", WAKES, WAKES, WAKES),
    "bystander": ("direct_mentions", MINE, MINE, WAKES),
    "owner's relay": ("direct_mentions", WAKES, WAKES, WAKES),
    "bystander's relay": ("direct_mentions", MINE, MINE, WAKES),
}
SILENT = dict.fromkeys(NAMED, ("silent", IDLE, IDLE, IDLE))
REPLY = SILENT | {
    "owner": ("thread_reply", WAKES, WAKES, WAKES),
    "collaborator": ("thread_reply", MINE, MINE, WAKES),
    "bystander": ("thread_reply", MINE, MINE, WAKES),
}
NOWHERE = dict.fromkeys(NAMED, REFUSED)


def broadcast(mode):
    others = (mode, MINE, MINE, MINE)
    return NOWHERE | {
        "owner": (mode, WAKES, WAKES, WAKES),
        "collaborator": others,
        "bystander": others,
    }


TABLE = {
    "plain": {"channel": SILENT, "thread": REPLY, "group dm": SILENT},
    "hello @omar": dict.fromkeys(PLACES, SILENT),
    "@private @public @open": dict.fromkeys(PLACES, NAMED),
    "@all": dict.fromkeys(PLACES, NOWHERE) | {"channel": broadcast("channel_broadcast_all")},
    "@online": dict.fromkeys(PLACES, NOWHERE) | {"channel": broadcast("channel_broadcast_online")},
}


def row(delivery):
    found = {each.handle: each for each in delivery.agents}
    assert all(each.explanation for each in found.values())
    outcomes = (IDLE if found[a].reason == "not_addressed" else found[a].outcome for a in AGENTS)
    return (delivery.routing_mode, *outcomes)


def reasons(delivery):
    return delivery.context, [(each.handle, each.outcome, each.reason) for each in delivery.agents]


class Stage:
    def __init__(self, team, place):
        self.lin, omar, mei = team.lin, team.omar, team.mei
        self.agents = [self.lin.add_agent(name, **each) for name, each in AGENTS.items()]
        zoe = team.join("zoe")
        relay = zoe.add_agent("relay", visibility="public", open_to="members")
        self.where = self.lin.conversation("#general")
        if place == "group dm":
            self.where = self.lin.dm(omar, mei, relay, *self.agents)
        self.lin.share(self.where, omar)
        if place == "thread":
            self.where = self.lin.thread(self.lin.send(self.where, "@private @public @open"))
        self.people = {"owner": self.lin, "collaborator": omar, "bystander": mei}
        self.relays_machine = zoe.machine
        self.lin.machine.connect(ready=False)  # Online, and every run stays queued.

    def send_as_person(self, person, text):
        preview = person.preview(self.where, text)
        try:
            message = person.send(self.where, text, confirm_broadcast=preview.needs_confirmation)
        except Refusal as refusal:
            return refusal.code, preview.refusal.code
        assert preview.refusal is None
        assert reasons(preview) == reasons(person.get(f"/messages/{message.id}/delivery"))
        return message

    def send_as_relay(self, person, text):
        person.send(self.where, "@relay pass it on")
        attempt = self.relays_machine.next_attempt()
        try:
            attempt.call("send_message", text=text)
        except Refusal as refusal:
            return refusal.code, refusal.code
        finally:
            attempt.finish("[silent]")
            if self.where.kind == "thread":
                self.lin.remove(self.where, self.lin.list("/agents")[-1])
        return person.messages(self.where)[-1]

    def observe(self, sender, text):
        self.cancel_runs()
        person = self.people[sender.removesuffix("'s relay")]
        message = (self.send_as_relay if "relay" in sender else self.send_as_person)(person, text)
        if isinstance(message, tuple):
            assert message == ("broadcast_not_allowed",) * 2
            assert self.lin.list("/runs", live=True) == []
            return REFUSED
        delivery = self.lin.get(f"/messages/{message.id}/delivery")
        woken = {each.agent_id for each in message.verdicts if each.outcome == "targeted"}
        assert message.routing_mode == delivery.routing_mode
        assert woken == {each.agent_id for each in delivery.agents if each.run}
        assert woken == {run.agent_id for run in self.lin.list("/runs", live=True)}
        return row(delivery)

    def cancel_runs(self):
        for run in self.lin.list("/runs", live=True):
            self.lin.post(f"/runs/{run.id}/cancel")


@pytest.mark.parametrize("place", PLACES)
def test_the_table(team, place):
    stage = Stage(team, place)

    observed = {text: {sender: stage.observe(sender, text) for sender in NAMED} for text in TABLE}

    assert observed == {text: places[place] for text, places in TABLE.items()}


def test_the_table_for_a_dm_of_one_person_and_one_agent(team):
    """Others can have such a DM only from a time when the agent was open."""
    people = {"owner": team.lin, "collaborator": team.omar, "bystander": team.mei}
    observed = {sender: [] for sender in people}
    for name, settings in AGENTS.items():
        agent = team.lin.add_agent(name, **AGENTS["open"])
        dms = {sender: person.dm(agent) for sender, person in people.items()}
        team.lin.patch(
            f"/agents/{agent.id}", **{"visibility": "private", "open_to": "owner"} | settings
        )
        team.lin.share(dms["collaborator"], team.omar)
        for sender, person in people.items():
            preview = person.preview(dms[sender], "plain")
            delivery = person.get(f"/messages/{person.send(dms[sender], 'plain').id}/delivery")
            assert (reasons(preview), preview.routing_mode) == (reasons(delivery), "direct_message")
            assert bool(delivery.agents[0].run) == (delivery.agents[0].outcome == WAKES)
            observed[sender].append(delivery.agents[0].outcome)

    assert observed == {
        "owner": [WAKES, WAKES, WAKES],
        "collaborator": [WAKES, WAKES, WAKES],
        "bystander": [MINE, MINE, WAKES],
    }
