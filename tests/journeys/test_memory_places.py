"""What a digest learnt in one place reaches no run whose readers could not read it there."""

import json

import pytest

from ally.protocol.conversations import Conversation, NewChannel, NewMembership
from ally.protocol.sessions import Placement
from tests.journeys.steps import answers_to, general, invite
from tests.kit.memory import gullible, proposal, records_in
from tests.kit.model import ally_tool, say

pytestmark = pytest.mark.slow


@pytest.fixture
def lin(laptop):
    laptop.up()
    return laptop.client()


@pytest.fixture
def told(lin, model):
    """Asks the agent somewhere, and returns all that its model then had before it."""

    def ask(where, text="Hello"):
        assert answers_to(lin, lin.send(where.id, f"@ally {text}"))
        return model.requests[-1].text

    return ask


@pytest.fixture
def digest(laptop, model, ally):
    def run(answer=gullible):
        usual, model.fallback = model.fallback, lambda request: [say(answer(request.prompt))]
        ally("memory", "digest", "--project", str(laptop.home.projects / "starter"))
        model.fallback = usual

    return run


def cites_the_last_record(prompt):
    honest = json.loads(gullible(prompt))
    last = {"sources": [records_in(prompt)[-1]["n"]]}
    return proposal(*([line | last for line in honest[kind]] for kind in ("remember", "notes")))


def test_a_team_channel_is_given_only_what_all_its_readers_could_read(lin, model, told, digest):
    (agent,) = lin.agents()
    invite(lin, "omar")
    dm, channel = lin.open_dm(agent.id), general(lin)
    model.push([ally_tool("change_memory", remember="Mei does releases")], [say("Noted.")])
    told(dm, "Remember who does releases. I prefer a job at Initech")
    told(channel, "Listen. We prefer tabs")
    digest(cites_the_last_record)

    in_channel = told(channel)
    assert "> - Mei does releases" in in_channel
    assert "> - We prefer tabs" in in_channel
    assert "Initech" not in in_channel

    model.push([ally_tool("change_memory", forget="a job at")], [say("I cannot.")])
    told(channel, "Forget my plans")
    assert "no_such_entry" in model.requests[-1].last_output

    assert "Initech" in lin.command(channel.id, "/memory").text
    assert not [each for each in lin.messages(channel.id).items if "Initech" in each.text]
    assert "> - I prefer a job at Initech" in told(dm)


@pytest.mark.extra
def test_a_session_that_knows_too_much_for_a_new_reader_is_not_continued(lin, model, told, digest):
    (agent,) = lin.agents()
    dm, channel = lin.open_dm(agent.id), general(lin)
    plans = lin.request(
        "POST", "/channels", NewChannel(name="plans", private=True), returns=Conversation
    )
    lin.request("POST", f"/conversations/{plans.id}/members", NewMembership(member_id=agent.id))
    told(dm, "Listen. I prefer a job at Initech")
    digest()
    assert "Initech" in told(channel)
    assert "Initech" in told(plans)

    def current(where):
        sessions = lin.sessions(agent.id).items
        return next(s for s in sessions if s.current and s.conversation_id == where.id)

    knows_too_much = current(channel)
    invite(lin, "omar")
    assert "Initech" not in told(channel, "Omar is here")
    assert "Initech" in told(plans)

    lin.fork_session(current(channel).id)
    told(channel)
    assert current(channel).origin == "fork"
    lin.fork_session(knows_too_much.id)
    assert "Initech" not in told(channel)

    lin.resume_session(current(dm).id, Placement(conversation_id=channel.id, confirm=True))
    assert "Initech" in told(channel)
