"""A second person brings a machine and an agent of their own, and later the server moves."""

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.machines import Machine
from tests.journeys.steps import PASSWORD, answers_to, general, invite, run_woken_by
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel, add_file, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def lins_model():
    with ScriptedModel() as scripted:
        yield scripted


def machines(client):
    return client.request("GET", "/machines", returns=Page[Machine]).items


def test_a_second_daemon_runs_its_owners_agent(laptop, model, install, lins_model, tmp_path):
    up = laptop.up()
    invite(laptop.client(), "lin")
    box = install("box", codex_environment(tmp_path / "box", lins_model))
    assert box.run("login", laptop.url, stdin=f"lin\n{PASSWORD}\n").returncode == 0
    daemon = box.daemon()
    lin = box.client()
    (machine,) = machines(lin)
    new_agent = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    scout = lin.request("POST", "/agents", new_agent, returns=Agent)
    channel = general(lin).id
    lin.request("POST", f"/conversations/{channel}/members", NewMembership(member_id=scout.id))

    lins_model.push([add_file("notes.txt", "first")], [say("Noted.")])
    assert answers_to(lin, lin.send(channel, "@scout take a note")) == ["Noted."]
    assert [path.read_text() for path in box.home.projects.glob("*/notes.txt")] == ["first\n"]

    assert daemon.stop() == 0
    until(lambda: not machines(lin)[0].online, "the machine to go offline")
    missed = lin.send(channel, "@scout are you there?")
    assert run_woken_by(lin, missed).state == "queued"
    lins_model.push([say("Back again.")], [say("Nothing else.")])

    daemon = box.daemon()
    assert answers_to(lin, missed) == ["Back again."]
    # A repeat of the missed run would come before this one, and take its answer.
    assert answers_to(lin, lin.send(channel, "@scout anything else?")) == ["Nothing else."]
    assert sum("are you there?" in request.prompt for request in lins_model.requests) == 1
    assert [known.id for known in machines(lin)] == [machine.id]
    assert model.requests == []

    # The server moves to another host, by a backup that is taken while it runs.
    dm, backup, host = lin.open_dm(scout.id).id, tmp_path / "ally.tar", install("host")
    lins_model.push([say("I will.")], [say("It was 42.")])
    assert answers_to(lin, lin.send(dm, "remember 42")) == ["I will."]
    session = lins_model.requests[-1].thread_id
    assert "Backed up" in laptop.run("backup", backup).stdout
    assert "Restored" in host.run("restore", "--server-only", backup).stdout
    host.serve()
    assert (daemon.stop(), up.stop()) == (0, 0)

    assert box.run("login", host.url, stdin=f"lin\n{PASSWORD}\n").returncode == 0
    box.daemon()
    lin = box.client()
    assert answers_to(lin, lin.send(dm, "what was it?")) == ["It was 42."]
    assert (lin.url, lins_model.requests[-1].thread_id) == (host.url, session)
    assert [known.id for known in machines(lin)] == [machine.id]
