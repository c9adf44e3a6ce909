"""Scheduled tasks, on a clock that the test turns."""

import asyncio
import json
from contextlib import closing

import pytest

from ally.server.consequences import apply_consequences
from ally.server.core.database import Database
from ally.server.core.settings import DAY, HOUR, MINUTE
from ally.server.core.stores import open_store
from ally.server.dispatch.sweep import sweep
from ally.server.runs.routing.jobs import start_job
from tests.kit.api import refused
from tests.kit.postgres import Cluster
from tests.kit.server import Server
from tests.kit.team import Team

pytestmark = pytest.mark.extra("postgres")

BRIEF = {
    "title": "Daily table",
    "instructions": "Turn today's work into a table.",
    "inputs": "Today's archive.",
    "output": "A Markdown table.",
    "if_blocked": "Say what is missing.",
}
AT_SIX = {"cron": "0 18 * * *"}  # The clock starts at 09:00 UTC on Monday 2030-01-07.


@pytest.fixture
def team(team_with):
    return team_with(heartbeat_seconds=30 * DAY, lease_seconds=30 * DAY, max_schedules_per_agent=3)


def schedule(person, agent, when=AT_SIX, where="#general", **brief):
    place = {"agent_id": agent.id, "conversation_id": person.conversation(where).id}
    return person.post("/schedules", **place, when=when, brief=BRIEF | brief)


def outcomes(person, made):
    found = person.list(f"/schedules/{made.id}/firings")
    return [(each.due_at[5:16], each.outcome, each["count"]) for each in reversed(found)]


@pytest.mark.store_matters
def test_an_agent_registers_one_and_it_fires_in_a_session_of_its_own(team, scout):
    lin, dm = team.lin, team.lin.dm(scout)
    lin.patch("/me", timezone="Asia/Shanghai")
    chat = lin.wake(dm, "every day at 6 pm, turn today's work into a table")
    session = chat.begin()
    with refused("bad_arguments") as caught:
        chat.call("create_schedule", when=AT_SIX, brief=BRIEF | {"output": " "})
    assert "lacks output. Ask the person first" in caught.value.message
    for _ in range(2):
        chat.call("create_schedule", when=AT_SIX, brief=BRIEF)
    chat.finish("Will do.")
    [made] = lin.list("/schedules")
    assert lin.texts(dm)[1] == (
        "“Daily table” is scheduled for @scout. At 18:00 every day (Asia/Shanghai). "
        "Next: 7 Jan 2030 at 18:00, 8 Jan 2030 at 18:00, 9 Jan 2030 at 18:00."
    )

    team.server.advance(HOUR)
    firing = lin.machine.next_attempt()
    assert (firing.start.engine_session_id, firing.texts) == (None, [])
    assert json.dumps(BRIEF) in firing.prompt
    assert (firing.start.memory, firing.start.facts.schedule) == (True, "Daily table")
    with refused("in_a_firing"):
        firing.call("create_schedule", when={"every_seconds": 60}, brief=BRIEF)
    with refused("in_a_firing"):
        firing.call("create_schedule", when={"every_seconds": 60}, brief=BRIEF, replaces=made.id)
    firing.finish("| table |")

    assert lin.messages(dm)[-1].schedule == {"id": made.id, "title": "Daily table"}
    assert lin.list(f"/schedules/{made.id}/firings")[0].result.text == "| table |"
    after = lin.wake(dm, "why so short?")
    assert (after.start.engine_session_id, after.texts) == (session, ["why so short?"])
    assert "| table |" in after.history()
    assert made.id in after.call("list_schedules")
    assert made.id in lin.machine.serving(lambda: after.call("get_report"), {"records": []})
    after.call("cancel_schedule", id=made.id)
    assert lin.list("/schedules", ended=True)[0].next_run_at is None
    assert lin.notices(dm)[-1] == "schedule_cancelled"


def test_a_firing_is_told_that_it_works_in_its_owners_checkout(team, scout):
    team.lin.machine.has_repository(scout)

    team.lin.post(f"/schedules/{schedule(team.lin, scout).id}/run")

    assert "stays uncommitted" in team.lin.machine.next_attempt().prompt


def test_what_a_firing_wakes_cannot_schedule_either(team, scout, worker):
    lin = team.lin
    busy = lin.wake("#general", "@worker go")
    lin.send("#general", "@worker and then plan the day")
    lin.post(f"/schedules/{schedule(lin, scout).id}/run")
    lin.machine.next_attempt().finish("@worker over to you")
    with refused("cannot_steer"):
        lin.post(f"/runs/{lin.list('/runs')[0].id}/steer")
    busy.finish("Gone.")

    asked = lin.machine.next_attempt()
    asked.call("create_schedule", when=AT_SIX, brief=BRIEF)
    asked.finish("Planned.")
    with refused("in_a_firing"):
        lin.machine.next_attempt().call("create_schedule", when=AT_SIX, brief=BRIEF)


@pytest.mark.store_matters
def test_a_restart_across_the_time_fires_once_and_a_week_away_only_the_latest(team, scout):
    lin, made = team.lin, schedule(team.lin, scout)

    def come_back(seconds):
        lin.machine.disconnect()
        team.server.restart(after_seconds=seconds)
        team.server.advance(0)
        team.server.advance(1)

    come_back(9 * HOUR + 5 * MINUTE)
    lin.machine.next_attempt().finish()
    come_back(0)
    come_back(7 * DAY)
    lin.machine.next_attempt().finish()
    come_back(2 * DAY + 2 * HOUR)

    assert outcomes(lin, made) == [
        ("01-07T18:00", "started", 1),
        ("01-08T18:00", "missed", 6),
        ("01-14T18:00", "started", 1),
        ("01-15T18:00", "missed", 2),
    ]
    assert lin.notices("#general") == ["schedule_set", "schedule_missed"]
    assert len(lin.list("/runs")) == 2


def test_a_machine_that_is_away_catches_up_only_the_latest_within_the_window(team, scout):
    lin = team.lin
    often, daily = schedule(lin, scout, {"every_seconds": HOUR}), schedule(lin, scout)
    for seconds in (HOUR, HOUR, 7 * HOUR, HOUR + 1):
        team.server.advance(seconds)

    lin.machine.next_attempt().finish()
    assert [outcome for _, outcome, _ in outcomes(lin, often)] == ["missed"] * 4 + ["started"]
    assert outcomes(lin, daily) == [("01-07T18:00", "missed", 1)]
    assert lin.notices("#general") == ["schedule_set"] * 2 + ["schedule_missed"] * 2


def test_a_frequent_one_is_told_missed_only_when_its_machine_stays_away(team, scout):
    lin = team.lin
    schedule(lin, scout, {"every_seconds": 20 * MINUTE})

    def told_after(firings):
        for _ in range(firings):
            team.server.advance(20 * MINUTE)
        return lin.notices("#general").count("schedule_missed")

    assert [told_after(3), told_after(1), told_after(3)] == [0, 1, 1]


def test_a_row_of_misses_is_told_once_though_its_first_made_way_for_another(team, scout):
    lin, made = team.lin, schedule(team.lin, scout, {"cron": "0,30 10 * * *"})

    def miss_a_day():
        for hours in (1, 0.5, 1, 21.5):
            team.server.advance(hours * HOUR)

    miss_a_day()
    miss_a_day()
    assert [outcome for _, outcome, _ in outcomes(lin, made)] == ["missed"] * 4
    assert lin.notices("#general") == ["schedule_set", "schedule_missed"]

    lin.post(f"/schedules/{made.id}/run")
    lin.machine.next_attempt().finish()
    lin.machine.go_offline()
    miss_a_day()
    assert lin.notices("#general").count("schedule_missed") == 2


def test_a_firing_waits_its_turn_past_the_window_but_not_for_a_machine_that_then_goes(team, scout):
    lin, made = team.lin, schedule(team.lin, scout)
    lin.wake("#general", "@scout take your time")
    for hours in (9, 2):
        team.server.advance(hours * HOUR)
    assert outcomes(lin, made) == [("01-07T18:00", "started", 1)]

    lin.machine.go_offline()
    team.server.advance(HOUR + 1)
    assert outcomes(lin, made) == [("01-07T18:00", "missed", 1)]


@pytest.mark.store_matters
def test_firings_never_overlap_and_five_failures_in_a_row_pause_it(team, scout):
    lin, made = team.lin, schedule(team.lin, scout, {"every_seconds": 60})
    lin.machine.connect()

    def fire():
        team.server.advance(60)
        return lin.machine.next_attempt()

    fire().fail("model_unreachable")
    slow = fire()
    team.server.advance(60)
    with refused("already_firing"):
        lin.post(f"/schedules/{made.id}/run")
    slow.finish()
    assert outcomes(lin, made)[-1][1] == "skipped"

    for _ in range(5):
        assert lin.get(f"/schedules/{made.id}").state == "active"
        fire().fail("model_unreachable")
    paused = lin.get(f"/schedules/{made.id}")
    assert (paused.state, paused.next_run_at) == ("paused", None)
    assert lin.inbox()[0] == "schedule_halted"

    team.server.advance(DAY)
    assert "Every minute" in lin.command("#general", "/schedules resume 1").text
    assert "schedule_halted" not in lin.inbox()
    fire().finish()
    assert [outcome for _, outcome, _ in outcomes(lin, made)].count("missed") == 0


def test_it_fires_for_whoever_wrote_its_brief_and_stops_with_their_right(team, scout):
    lin, omar, mei = team.lin, team.omar, team.mei
    with refused("cannot_wake", 403):
        schedule(omar, scout)
    lin.share("#general", omar)
    made = schedule(omar, scout)
    path = f"/schedules/{made.id}"
    with refused("not_yours"):
        mei.patch(path, paused=True)

    def fired_as_guest():
        lin.post(f"{path}/run")
        firing = lin.machine.next_attempt()
        firing.finish()
        assert firing.start.memory is not firing.start.guest
        return firing.start.guest

    assert fired_as_guest()
    assert made.id not in lin.wake(lin.dm(scout), "list them").call("list_schedules")
    lin.patch(path, brief=BRIEF | {"output": "A list."})
    assert not fired_as_guest()
    omar.patch(path, brief=BRIEF)
    assert fired_as_guest()

    lin.unshare("#general", omar)
    assert (lin.get(path).state, omar.inbox()) == ("stopped", ["schedule_halted"])
    with refused("cannot_wake"):
        omar.patch(path, paused=False)
    omar.delete(path)
    assert omar.inbox() == []


def test_a_single_time_finishes_and_a_blocked_firing_says_why(team, scout):
    lin = team.lin
    made = schedule(lin, scout, {"at": "2030-01-07T18:00:00+08:00"})
    lin.patch(f"/agents/{scout.id}", auto_wake=False)
    team.server.advance(HOUR)

    [firing] = lin.list(f"/schedules/{made.id}/firings")
    assert (firing.outcome, lin.get(f"/schedules/{made.id}").state) == ("blocked", "finished")
    assert "Auto-wake is off" in lin.texts("#general")[-1]
    again = lin.patch(f"/schedules/{made.id}", when={"at": "2031-01-01T00:00:00Z"})
    assert (again.state, again.next_times) == ("active", ["2031-01-01T00:00:00Z"])


@pytest.mark.store_matters
def test_asking_again_for_one_that_is_paused_sets_it_going(team, scout):
    lin, made = team.lin, schedule(team.lin, scout)
    lin.patch(f"/schedules/{made.id}", paused=True)

    again = schedule(lin, scout)
    assert (again.id, again.state, again.next_run_at) == (made.id, "active", made.next_run_at)
    assert lin.notices("#general") == ["schedule_set"] * 2


def test_one_that_breaks_in_the_server_holds_up_nothing_else(team, scout, monkeypatch):
    lin = team.lin
    broken, sound = (schedule(lin, scout, title=title) for title in ("Broken", "Sound"))
    lin.post("/reports", conversation_id=lin.conversation("#general").id)

    def start_unless_broken(*given, **options):
        assert given[-1].schedule_id != broken.id
        return start_job(*given, **options)

    monkeypatch.setattr("ally.server.tasks.schedules.fire.start_job", start_unless_broken)
    monkeypatch.setattr("ally.server.tasks.reports.subscriptions.compose", lambda *_: 1 / 0)
    team.server.advance(9 * HOUR)

    assert outcomes(lin, sound) == [("01-07T18:00", "started", 1)]
    assert lin.get(f"/schedules/{broken.id}").state == "paused"
    assert lin.inbox() == ["schedule_halted"]
    assert lin.list("/reports")[0].next_run_at == "2030-01-08T18:00:00Z"


def test_bad_times_are_refused_and_a_preview_gives_the_good_ones(team, scout):
    refusals = [
        ({"every_seconds": 59}, "too_often"),
        ({"cron": "* * * * * *"}, "bad_cron"),
        ({"cron": "0 0 30 2 *"}, "bad_cron"),
        ({"cron": "0 18 * * *", "timezone": "../etc"}, "bad_timezone"),
        ({"at": "2020-01-01T00:00:00Z"}, "never_due"),
        ({"at": "2031-01-01T00:00:00Z", "every_seconds": 60}, "bad_request"),
    ]
    for when, code in refusals:
        with refused(code, 422):
            schedule(team.lin, scout, when)
    for title in "abc":
        schedule(team.lin, scout, title=title)
    with refused("too_many_schedules"):
        schedule(team.lin, scout)

    when = {"cron": "30 2 * * *", "timezone": "America/New_York"}
    preview = team.lin.post("/schedules/preview", when=when, after="2030-03-09T08:00:00Z", count=2)
    assert preview.times == ["2030-03-10T07:00:00Z", "2030-03-11T06:30:00Z"]


@pytest.mark.postgres
def test_two_schedulers_on_postgres_fire_each_occurrence_once(tmp_path):
    with (
        Cluster() as cluster,
        Server(tmp_path, database_url=cluster.new_database()) as server,
        closing(Team(server)) as team,
        closing(open_store(server.settings)) as store,
    ):
        made = schedule(team.lin, team.scout, {"every_seconds": 60})
        schedulers = [
            server.database,
            Database(store, server.settings, server.clock, apply_consequences),
        ] * 3

        async def race():
            await asyncio.gather(*map(sweep, schedulers))

        for _ in range(10):
            server.clock.advance(60)
            server.wait_for(race())

        assert len(outcomes(team.lin, made)) == len(team.lin.list("/runs")) == 10


def test_a_firing_joins_no_other_run_and_stops_with_its_creators_deactivation(team, scout):
    lin, omar = team.lin, team.omar
    lin.share("#general", omar)
    made = schedule(omar, scout)
    omar.send("#general", "@scout before")
    omar.post(f"/schedules/{made.id}/run")
    omar.send("#general", "@scout after")
    assert [(run.purpose, run.last_seq) for run in lin.list("/runs")] == [
        ("firing", 0),
        ("chat", 3),
    ]

    lin.post(f"/members/{omar.id}/deactivate")

    assert (lin.get(f"/schedules/{made.id}").state, lin.list("/runs", live=True)) == ("stopped", [])
