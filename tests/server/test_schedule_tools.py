"""An agent sets, changes and moves its schedules with its tools."""

import pytest

from tests.kit.api import refused
from tests.server.test_schedules import AT_SIX, BRIEF, schedule

pytestmark = pytest.mark.extra("postgres")


def test_an_agent_schedules_for_a_channel_and_changes_it_from_there(team, scout, worker):
    lin = team.lin
    chat = lin.wake(lin.dm(scout), "post a table in #general")
    chat.call("create_schedule", when=AT_SIX, brief=BRIEF, target="#general")
    chat.finish()
    [made] = lin.list("/schedules")
    earlier = {"when": {"cron": "0 17 * * *"}, "brief": BRIEF, "replaces": made.id}
    with refused("not_yours"):
        lin.wake("#general", "@worker make it five").call("create_schedule", **earlier)

    lin.wake("#general", "@scout make it five").call("create_schedule", **earlier)

    assert [(each.id, each.when.cron) for each in lin.list("/schedules")] == [
        (made.id, "0 17 * * *")
    ]
    assert lin.notices("#general") == ["schedule_set"] * 2
    assert "“Daily table” has changed" in lin.texts("#general")[-1]


@pytest.mark.parametrize(("zone", "hour"), [(None, "07"), ("Europe/London", "06")])
def test_an_agents_time_with_no_offset_is_read_in_its_zone(team, scout, zone, hour):
    chat = team.lin.wake("#general", "@scout once, at seven")
    with refused("bad_timezone"):
        chat.call("create_schedule", when={"at": "2030-07-01T07:00", "timezone": "/"}, brief=BRIEF)

    chat.call("create_schedule", when={"at": "2030-07-01T07:00", "timezone": zone}, brief=BRIEF)

    assert team.lin.list("/schedules")[0].next_run_at == f"2030-07-01T{hour}:00:00Z"


def test_an_agent_moves_a_schedule_to_another_chat(team, scout):
    lin, dm = team.lin, team.lin.dm(scout)
    made = schedule(lin, scout, where=dm)

    lin.wake(dm, "post it in #general instead").call(
        "create_schedule", when=AT_SIX, brief=BRIEF, replaces=made.id, target="#general"
    )

    assert [each.conversation_id for each in lin.list("/schedules")] == [
        lin.conversation("#general").id
    ]
    assert lin.notices(dm)[-1] == "schedule_cancelled"


def test_an_agent_that_sets_a_paused_schedule_anew_resumes_it(team, scout):
    lin, made = team.lin, schedule(team.lin, scout)
    lin.patch(f"/schedules/{made.id}", paused=True)

    lin.wake("#general", "@scout make it five").call(
        "create_schedule", when={"cron": "0 17 * * *"}, brief=BRIEF, replaces=made.id
    )

    assert lin.get(f"/schedules/{made.id}").state == "active"
    assert lin.notices("#general") == ["schedule_set"] * 2
