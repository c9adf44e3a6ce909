"""The real Codex's subagents: live, and from its records afterwards."""

import pytest

from ally.protocol.errands.engines import ChangeSession, ForkSession, ListSubagents, ReadSubagent
from ally.protocol.link.updates import Completed
from tests.kit.codex_scripts import OLDER_MODEL, Crew, Delegate, spawn
from tests.kit.daemon import processes_in
from tests.kit.link import PROJECT, answered_by
from tests.kit.model import HttpError, Pause, escalated, say, think
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("codex", "unprobed")]

CODEX = {"engine": "codex", "workdir": PROJECT}


def page_of(server, session_id, current="", archived="", limit=50):
    cursors = {"current": current, "archived": archived, "limit": limit}
    return server.errand(ListSubagents(**CODEX, engine_session_id=session_id, **cursors))


def outline(subagents):
    return {(each.engine_id, each.parent_engine_id, each.name, each.state) for each in subagents}


def test_subagents_two_deep_are_seen_live_and_found_again(daemon, server, model, tmp_path):
    model.fallback = Crew(
        agent=[Delegate("survey"), Delegate("doomed"), [say("The reply.")]],
        survey=[Delegate("dig"), [say("Surveyed.")]],
        dig=[
            [think("Digging.", hidden="musing"), escalated(f"touch {tmp_path}/dug")],
            [say("Dug.")],
        ],
        doomed=[HttpError(400, {"message": "No such luck."})],
    )
    daemon.start()
    attempt = server.start()

    approval = attempt.approval()
    assert approval.request.subagent == "dig"
    until(lambda: attempt.subagents["dig"].state == "waiting_for_approval", "its state")
    assert attempt.subagents["survey"].state == "running"
    attempt.answer(approval, "allow_once")

    assert attempt.ending == Completed(text="The reply.")
    assert (tmp_path / "dug").exists()
    survey, dig, doomed = attempt.subagents.values()
    assert (survey.parent_engine_id, survey.state) == (attempt.session_id, "complete")
    assert (dig.parent_engine_id, dig.state) == (survey.engine_id, "complete")
    assert (doomed.parent_engine_id, doomed.state) == (attempt.session_id, "failed")
    steps = attempt.steps_of(dig.engine_id)
    assert [step.kind for step in steps] == ["reasoning", "command", "message"]
    assert [step.output for step in attempt.steps if step.kind == "message"] == ["The reply."]
    answered = len(model.requests) - 1
    assert attempt.tokens == answered_by(model.requests[0].body["model"], answered)

    live = outline(attempt.subagents.values())
    whole = page_of(server, attempt.session_id)
    assert outline(whole.items) == live
    assert (whole.current.integrity, whole.current.cursor) == ("complete", None)
    assert server.errand(ReadSubagent(**CODEX, engine_id=dig.engine_id)).steps == steps
    [error] = server.errand(ReadSubagent(**CODEX, engine_id=doomed.engine_id)).steps
    assert [error] == attempt.steps_of(doomed.engine_id)
    assert "No such luck." in error.output
    assert "musing" not in str(server.frames)

    fork = server.errand(ForkSession(**CODEX, engine_session_id=attempt.session_id))
    assert page_of(server, fork.engine_session_id).items == []

    server.errand(ChangeSession(**CODEX, engine_session_id=attempt.session_id, archived=True))
    first = page_of(server, attempt.session_id, current="not a cursor", limit=2)
    assert (first.current.integrity, first.archived.integrity) == ("failed", "complete")
    last = page_of(server, attempt.session_id, current=None, archived=first.archived.cursor)
    assert (last.archived.integrity, last.archived.cursor) == ("complete", None)
    assert outline(first.items + last.items) == live
    assert {each.archived for each in first.items + last.items} == {True}


def test_an_older_models_subagents_are_the_same_to_ally(daemon, server, model, codex):
    codex.write_text(f"agents.max_depth = 2\n{codex.read_text()}")
    model.fallback = Crew(agent=[Delegate("survey")], survey=[Delegate("dig")], dig=[[say("Dug.")]])
    daemon.start()

    attempt = server.start(model=OLDER_MODEL)

    assert attempt.ending == Completed(text="ok")
    survey, dig = attempt.subagents.values()
    assert (survey.parent_engine_id, dig.parent_engine_id) == (attempt.session_id, survey.engine_id)
    assert (survey.state, dig.state) == ("complete", "complete")
    assert [step.output for step in attempt.steps_of(dig.engine_id)] == ["Dug."]
    assert (attempt.steps[0].name, attempt.steps[0].input) == ("spawn_agent", "survey")
    assert outline(page_of(server, attempt.session_id).items) == outline([survey, dig])


def test_a_stop_ends_subagents_too(daemon, server, model, folder):
    model.fallback = Crew(agent=[[spawn("dig")], [Pause()]], dig=[[pause := Pause()]])
    daemon.start()
    attempt = server.start()
    until(lambda: pause.reached.is_set() and attempt.subagents, "the subagent to work")

    attempt.stop()

    assert attempt.ending.cause == "stopped"
    assert processes_in(folder) == []
    [dig] = page_of(server, attempt.session_id).items
    assert dig.state == "idle"
