"""Sessions and modes, through chat commands and routes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def listed(person, agent, **query):
    found = person.list(f"/agents/{agent.id}/sessions", terminal=False, **query)
    return {each.number: each for each in found}


def turn(person, where, text, reply="done"):
    attempt = person.wake(where, text)
    attempt.session = attempt.begin()
    attempt.finish(reply)
    return attempt


@pytest.mark.store_matters
def test_a_new_session_gets_no_earlier_message_and_the_old_one_can_be_resumed(team, scout):
    lin = team.lin
    first = turn(lin, "#general", "@scout one", "first *answer*")
    lin.send("#general", "a remark")
    lin.command("#general", "/new")
    assert "Session 2" in lin.command("#general", "/new").text  # The unused one makes way.

    second = turn(lin, "#general", "@scout two")
    assert (second.start.engine_session_id, second.texts) == (None, ["@scout two"])

    answer = lin.machine.serving(lambda: lin.command("#general", "/sessions"), {"items": []})
    assert "- **2** @scout two (current): done" in answer.text
    assert r"- **1** @scout one: first \*answer\*" in answer.text
    assert first.session not in str(answer)

    lin.command("#general", "/resume 1")
    third = lin.wake("#general", "@scout three")
    assert third.start.engine_session_id == first.session
    third.ask()
    assert {n: (s.current, s.state) for n, s in listed(lin, scout).items()} == {
        1: (True, "waiting"),
        2: (False, "idle"),
    }
    assert not any(text.startswith("/") for text in lin.texts("#general"))


def test_a_session_in_a_task_is_named_after_it(team, scout):
    team.lin.task("#general", "Mend the roof", scout)
    team.lin.machine.next_attempt()

    assert listed(team.lin, scout)[1].title == "Mend the roof"


def test_sessions_are_the_owners_alone_and_a_guests_is_in_no_list(team, scout):
    lin, omar = team.lin, team.omar
    turn(lin, "#general", "@scout mine")
    lin.share("#general", omar)
    omar.send("#general", "@scout his")
    guest = lin.machine.next_attempt()
    guest_session = guest.begin()
    guest.finish()

    found = {"items": [{"engine_session_id": guest_session, "title": "his", "used_at": None}]}
    [own] = lin.machine.serving(lambda: lin.list(f"/agents/{scout.id}/sessions"), found)

    assert own.title == "@scout mine"
    with refused("not_found"):
        lin.post(f"/sessions/{lin.run(guest).session_id}/resume")
    for path in (f"/sessions/{own.id}", f"/sessions/{own.id}/handover"):
        with refused("not_found"):
            omar.get(path)
    for command in ("/new", "/sessions", "/resume 1", "/fork", "/archive", "/mode deep"):
        with refused("owner_only"):
            omar.command("#general", command)


@pytest.mark.store_matters
def test_a_terminals_session_comes_into_chat_and_elsewhere_only_when_confirmed(team, scout):
    lin, machine = team.lin, team.lin.machine
    dm = lin.dm(scout)
    offline = lin.get(f"/agents/{scout.id}/sessions")
    assert offline.terminal_problem.code == "machine_offline"

    machine.connect()
    found = {"items": [{"engine_session_id": "tui", "title": "fix\nthe build", "used_at": None}]}
    for _ in range(2):
        [session] = machine.serving(lambda: lin.command(dm, "/sessions"), found).sessions
    assert (session.origin, session.title) == ("terminal", "fix the build")
    assert machine.asked.workdir.project_id == scout.project_id

    lin.command(dm, "/resume 1")
    assert turn(lin, dm, "go on").start.engine_session_id == "tui"
    assert lin.get(f"/sessions/{session.id}/handover").engine_session_id == "tui"

    assert "/resume @scout 1 confirm" in lin.command("#general", "/resume 1").text
    with refused("move_unconfirmed", 409):
        lin.post(f"/sessions/{session.id}/fork", conversation_id=lin.conversation("#general").id)
    lin.command("#general", "/resume @scout 1 confirm")
    moved = lin.wake("#general", "@scout here")
    assert moved.start.engine_session_id == "tui"
    with refused("session_running"):
        lin.post(f"/sessions/{session.id}/resume", conversation_id=dm.id, confirm=True)
    assert lin.wake(dm, "and here").start.engine_session_id is None


@pytest.mark.store_matters
def test_fork_rename_archive_and_restore_go_through_the_engine(team, scout):
    lin, machine = team.lin, team.lin.machine
    with refused("session_empty"):
        lin.command("#general", "/fork")
    lin.command("#general", "/mode deep")
    first = turn(lin, "#general", "@scout one")

    machine.serving(lambda: lin.command("#general", "/fork"), {"engine_session_id": "copy"})
    assert machine.asked.engine_session_id == first.session
    forked = turn(lin, "#general", "@scout two")
    assert (forked.start.engine_session_id, forked.start.effort) == ("copy", "high")
    assert forked.texts == ["@scout two"]

    machine.serving(lambda: lin.command("#general", "/rename 发布 plan"))
    assert (machine.asked.title, listed(lin, scout)[2].title) == ("发布 plan", "发布 plan")

    with refused("session_busy", 409):
        machine.serving(
            lambda: lin.command("#general", "/archive"), code="session_busy", message=""
        )
    machine.serving(lambda: lin.command("#general", "/archive"))
    assert list(listed(lin, scout, archived=True)) == [2]
    fresh = turn(lin, "#general", "@scout three")
    assert (fresh.start.engine_session_id, fresh.texts) == (None, ["@scout three"])

    with refused("session_archived"):
        lin.command("#general", "/resume 2")
    machine.serving(lambda: lin.command("#general", "/restore 2"))
    assert machine.asked.archived is False
    lin.command("#general", "/resume 2")
    assert lin.wake("#general", "@scout four").start.engine_session_id == "copy"


@pytest.mark.store_matters
def test_each_mode_reaches_the_run_and_outlasts_a_restart(team_with):
    team = team_with()
    lin = team.lin
    agent = lin.add_agent("scout", mode="fast", model="gpt-5.5", permission="full")
    expected = {
        "balanced": ("medium", "full", None),
        "planner": (None, "read_only", "planner"),
        "builder": (None, "full", "builder"),
        "reviewer": (None, "read_only", "reviewer"),
        "default": ("low", "full", None),
    }
    for mode, (effort, permission, role) in expected.items():
        lin.command("#general", f"/mode {mode}")
        start = turn(lin, "#general", "@scout go").start
        assert (start.effort, start.permission, start.model) == (effort, permission, "gpt-5.5")
        assert f"you are a {role}" in start.prompt if role else "you are a" not in start.prompt

    lin.command("#general", "/mode DEEP")
    lin.machine.disconnect()
    team.server.restart()
    assert lin.wake("#general", "@scout go").start.effort == "high"
    assert lin.patch(f"/agents/{agent.id}", mode=None).mode is None
    with refused("bad_request"):
        lin.patch(f"/agents/{agent.id}", model="--dangerous")


def test_another_engine_starts_from_a_summary_and_says_so(team, scout):
    lin = team.lin
    lin.send("#general", "before the session")
    lin.patch(f"/agents/{scout.id}", model="gpt-5.5")
    lin.command("#general", "/new")
    first = lin.wake("#general", "@scout edit")
    first.step(key="1", kind="file_change", changes=[{"path": "hello.py", "diff": "+hi"}])
    first.finish("edited it")

    lin.patch(f"/agents/{scout.id}", engine="opencode")
    second = turn(lin, "#general", "@scout go on")

    assert (second.start.engine, second.start.model) == ("opencode", None)
    assert second.start.engine_session_id is None
    assert second.texts == ["@scout edit", "edited it", "@scout go on"]
    assert '"changed_files": ["hello.py"]' in second.prompt
    assert lin.notices("#general") == ["engine_changed"]
    assert "earlier_session" not in lin.wake("#general", "@scout more").prompt
    with refused("other_engine"):
        lin.command("#general", "/resume 1")


def test_a_session_that_read_everyone_is_not_resumed_by_a_private_agent(team):
    lin = team.lin
    agent = lin.add_agent("open", visibility="public")
    turn(lin, "#general", "@open one")
    lin.patch(f"/agents/{agent.id}", visibility="private")

    for command in ("/resume 1", "/fork 1"):
        with refused("session_public"):
            lin.command("#general", command)


def test_an_agent_that_is_made_private_keeps_its_mode_and_what_new_has_hidden(team):
    lin = team.lin
    agent = lin.add_agent("open", visibility="public", permission="full")
    lin.send("#general", "before the session")
    lin.command("#general", "/new")
    lin.command("#general", "/mode planner")
    turn(lin, "#general", "@open one")
    lin.patch(f"/agents/{agent.id}", visibility="private")

    first, second = (turn(lin, "#general", f"@open {word}") for word in ("two", "three"))

    assert (first.start.engine_session_id, second.start.permission) == (None, "read_only")
    assert first.texts == ["@open one", "done", "@open two"]


@pytest.mark.parametrize("fault", ["machine_offline", "machine_silent", "version_mismatch"])
def test_an_errand_that_comes_to_nothing_says_why(team_with, fault):
    team = team_with(errand_seconds=0.2 if fault == "machine_silent" else 30)
    lin, machine, scout = team.lin, team.lin.machine, team.scout
    turn(lin, "#general", "@scout one")

    with refused(fault, 409), ThreadPoolExecutor(1) as pool:
        if fault == "version_mismatch":
            machine.serving(lambda: lin.command("#general", "/fork"), {"other": 1})
        forking = pool.submit(lin.command, "#general", "/fork")
        machine.expect("errand")
        if fault == "machine_offline":
            machine.disconnect()
        forking.result()

    assert list(listed(lin, scout)) == [1]


def test_a_session_that_turns_out_lost_does_not_displace_one_chosen_meanwhile(team, scout):
    lin = team.lin
    turn(lin, "#general", "@scout one")
    resuming = lin.wake("#general", "@scout two")
    lin.command("#general", "/new")

    resuming.interrupt("session_lost")

    assert lin.machine.next_attempt().texts == ["@scout two"]
    assert {n: s.current for n, s in listed(lin, scout).items()} == {1: False, 2: True}
    assert "session_lost" not in lin.notices("#general")


def test_a_guest_whose_session_is_full_gets_another(team, scout):
    lin, omar = team.lin, team.omar
    own = turn(lin, "#general", "@scout mine")
    lin.share("#general", omar)
    omar.send("#general", "@scout one")
    full = lin.machine.next_attempt()
    full.begin()
    full.fail("context_full")
    assert omar.notices("#general") == ["session_retired"]

    omar.send("#general", "@scout two")
    fresh = lin.machine.next_attempt()
    fresh.finish()

    assert (fresh.start.engine_session_id, "earlier_session" in fresh.prompt) == (None, True)
    assert lin.wake("#general", "@scout more").start.engine_session_id == own.session
    assert list(listed(lin, scout)) == [1]


def test_a_stale_rename_is_refused_before_the_engine_is_told(team, scout):
    lin = team.lin
    turn(lin, "#general", "@scout one")
    [session] = listed(lin, scout).values()
    path, seen = f"/sessions/{session.id}", {"title": session.title}
    lin.machine.serving(lambda: lin.patch(path, title="First", expected=seen))

    with refused("edit_clash", 409):
        lin.patch(path, title="Second", expected=seen)

    assert lin.get(path).title == "First"
