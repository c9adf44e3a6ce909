"""A server's clock that jumps ahead by 30 days, and is corrected."""

from contextlib import closing
from datetime import datetime

import pytest

from ally.clocks import DOUBT_SECONDS, ClockWatch
from ally.server.core.settings import DAY, HOUR, MINUTE
from tests.kit.api import refused
from tests.kit.previews import Browser, path_of, start, task_with_worktree
from tests.kit.waiting import until
from tests.server.test_schedules import outcomes, schedule

pytestmark = pytest.mark.extra("postgres")

MONTH = 30 * DAY


@pytest.fixture
def team(team_with):
    return team_with(heartbeat_seconds=2 * MONTH)


def next_times(person, *schedules):
    return [person.get(f"/schedules/{each.id}").next_run_at[5:16] for each in schedules]


@pytest.mark.store_matters
def test_schedules_and_reports_wait_for_their_next_real_time(team, scout):
    lin, server = team.lin, team.server
    daily = schedule(lin, scout)
    once = schedule(lin, scout, {"at": "2030-01-20T12:00:00Z"}, title="Once")
    interval = schedule(lin, scout, {"every_seconds": 7 * DAY}, title="Weekly")
    paused = schedule(lin, scout, title="Paused")
    lin.patch(f"/schedules/{paused.id}", paused=True)
    lin.post("/reports", project_id=scout.project_id, hour=12)
    before = next_times(lin, daily, once, interval)

    server.advance(MONTH)
    server.advance(-MONTH)

    assert next_times(lin, daily, once, interval) == before
    assert lin.get(f"/schedules/{paused.id}").state == "paused"
    assert outcomes(lin, once) == []
    lin.wake("#general", "@scout go").finish("Something to report.")
    server.advance(3 * HOUR)
    assert lin.notices(lin.dm(scout)) == ["report"]
    server.advance(6 * HOUR)
    assert outcomes(lin, daily)[-1] == ("01-07T18:00", "started", 1)


def test_a_correction_while_the_server_is_off_is_noticed(team, scout):
    daily = schedule(team.lin, scout)
    team.server.advance(MONTH + 9 * HOUR)
    team.lin.machine.next_attempt().finish()
    team.lin.machine.disconnect()

    team.server.restart(after_seconds=-MONTH - 9 * HOUR)

    def rewound():
        team.server.advance(0)
        return next_times(team.lin, daily) == ["01-07T18:00"]

    until(rewound, "the schedule to be rewound")
    team.server.advance(9 * HOUR)
    assert outcomes(team.lin, daily)[-1] == ("01-07T18:00", "started", 1)


def test_a_small_correction_fires_nothing_twice(team, scout):
    daily = schedule(team.lin, scout)
    team.server.advance(9 * HOUR)
    team.lin.machine.next_attempt().finish()

    team.server.advance(-10 * MINUTE)
    team.server.advance(20 * MINUTE)

    assert outcomes(team.lin, daily) == [("01-07T18:00", "started", 1)]
    assert next_times(team.lin, daily) == ["01-08T18:00"]


def test_leases_retries_and_invites_last_no_longer_than_new_ones(team, scout, worker):
    lin, server = team.lin, team.server
    server.advance(MONTH)
    held = lin.wake("#general", "@worker go")
    held.fail("quota_exhausted", resets_in_seconds=HOUR)
    silent = lin.wake("#general", "@scout go")
    invite = lin.post("/invites")

    server.advance(-MONTH)
    server.advance(server.settings.lease_seconds + 1)

    assert not lin.list("/machines")[0].online
    assert lin.run(silent).state == "queued"
    assert lin.run(held).state == "queued"
    server.advance(server.settings.invite_seconds)
    with refused("bad_link"):
        lin.post("/join", code=invite.code, handle="late", password="correct horse battery")


def test_an_approval_lapses_in_its_usual_time(team, scout):
    lin, server = team.lin, team.server
    server.advance(MONTH)
    lin.wake("#general", "@scout deploy").ask()

    server.advance(-MONTH)

    [approval] = lin.list("/approvals")
    left = datetime.fromisoformat(approval.expires_at) - server.clock()
    assert left.total_seconds() == pytest.approx(server.settings.approval_seconds)


def test_a_preview_and_its_link_end_in_their_usual_time(team, scout):
    lin, server = team.lin, team.server
    server.advance(MONTH)
    start(lin, path := path_of(task_with_worktree(lin, scout)[0]))
    link = lin.post(f"{path}/links")

    server.advance(-MONTH)

    server.advance(server.settings.preview_link_seconds)
    with closing(Browser(link.url)) as late:
        assert "set-cookie" not in late.entry.headers
    assert lin.get(path).end is None
    server.advance(server.settings.preview_seconds)
    assert lin.get(path).end == "time_limit"


def test_a_jump_ahead_is_doubted_until_it_is_corrected_or_a_week_has_passed():
    wall = steady = 0
    watch = ClockWatch(lambda: wall, lambda: steady)

    wall = steady = MONTH  # As after a long sleep.
    assert not watch.is_in_doubt()
    wall += MONTH
    assert watch.is_in_doubt()
    wall -= MONTH
    assert not watch.is_in_doubt()
    wall += MONTH
    steady += DOUBT_SECONDS
    assert not watch.is_in_doubt()
