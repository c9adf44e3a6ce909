"""An edit that says what it saw never undoes a change that it has not seen."""

import json

import pytest

from ally.cli import main
from ally.client import Client
from tests.kit.api import refused
from tests.kit.furnish import BRIEF

pytestmark = pytest.mark.extra("postgres")


def schedule_of(team, agent):
    place = {"agent_id": agent.id, "conversation_id": team.lin.conversation("#general").id}
    return team.lin.post("/schedules", **place, when={"cron": "0 18 * * *"}, brief=BRIEF)


PATHS = {
    "agent": lambda team: f"/agents/{team.scout.id}",
    "channel": lambda team: team.lin.path("#general"),
    "profile": lambda team: "/me",
    "task": lambda team: f"/tasks/{team.lin.task('#general').id}",
    "message": lambda team: f"/messages/{team.lin.send('#general', 'Hello').id}",
}


@pytest.mark.parametrize(
    ("thing", "field", "theirs", "mine"),
    [
        ("agent", "permission", "read_only", "full"),
        ("agent", "model", "one", None),
        ("channel", "topic", "Theirs", "Mine"),
        ("profile", "timezone", "Asia/Tokyo", "Europe/Paris"),
        ("task", "description", "On Monday", "On Friday"),
        ("task", "urls", ["https://a.test"], ["https://b.test"]),
        ("message", "text", "Theirs", "Mine"),
    ],
)
@pytest.mark.store_matters
def test_a_field_that_changed_is_replaced_only_once_seen(team, thing, field, theirs, mine):
    lin, path = team.lin, PATHS[thing](team)
    seen = lin.get(path)[field]
    lin.patch(path, **{field: theirs})

    with refused("edit_clash", 409) as refusal:
        lin.patch(path, **{field: mine}, expected={field: seen})

    assert f"`{field}`" in refusal.value.message
    assert lin.get(path)[field] == theirs
    assert lin.patch(path, **{field: mine}, expected={field: theirs})[field] == mine


def test_two_people_who_edit_different_fields_both_succeed(team):
    task = team.lin.task("#general", "Ship it")

    team.omar.change(task, description="On Monday", expected={"description": ""})
    changed = team.lin.change(task, title="Ship it all", expected={"title": "Ship it"})

    assert (changed.title, changed.description) == ("Ship it all", "On Monday")


def test_a_refused_edit_changes_none_of_its_fields(team):
    path = f"/agents/{team.scout.id}"
    team.lin.patch(path, permission="read_only")

    with refused("edit_clash"):
        team.lin.patch(path, display_name="Scout", expected={"permission": "ask"})

    assert team.lin.get(path).display_name == "scout"


def test_an_edit_that_is_sent_twice_does_not_clash_with_itself(team):
    for _ in range(2):
        me = team.lin.patch("/me", language="zh", expected={"language": "en"})

    assert me.language == "zh"


def test_a_misspelt_field_is_refused_and_not_taken_as_met(team):
    with refused("bad_request", 422):
        team.lin.patch("/me", language="zh", expected={"langauge": "en"})

    assert team.lin.get("/me").language == "en"


def test_an_expectation_tells_an_outsider_nothing(team):
    vault = team.lin.channel("vault", private=True)

    for guess in ("", "a wrong guess"):
        with refused("not_found"):
            team.omar.patch(team.lin.path(vault), topic="Mine", expected={"topic": guess})


def test_a_tasks_output_and_ones_own_level_are_checked(team):
    lin, path = team.lin, PATHS["task"](team)
    team.omar.patch(f"{path}/output", discussion_wakes="nobody")
    lin.put(f"{path}/notifications", level="muted")

    seen = {"discussion_wakes": "assignee_and_watchers"}
    with refused("edit_clash"):
        lin.patch(f"{path}/output", discussion_wakes="assignee", expected=seen)
    with refused("edit_clash"):
        lin.put(f"{path}/notifications", level="mentions", expected={"level": "all"})
    lin.patch(f"{path}/output", replies_in_source=True, expected={"replies_in_source": False})
    task = lin.put(f"{path}/notifications", level="mentions", expected={"level": "muted"})

    assert task.notifications == "mentions"
    assert (task.output.discussion_wakes, task.output.replies_in_source) == ("nobody", True)


@pytest.mark.store_matters
def test_each_part_of_a_brief_is_a_field_of_its_own(team):
    lin, made = team.lin, schedule_of(team, team.scout)
    path = f"/schedules/{made.id}"
    lin.patch(path, brief={"output": "A chart"}, when={"every_seconds": 3600})

    with refused("edit_clash") as refusal:
        lin.patch(path, brief={"output": "A list"}, expected={"brief": {"output": BRIEF["output"]}})
    with refused("edit_clash"):
        lin.patch(path, when={"cron": "0 9 * * *"}, expected={"when": made.when})
    changed = lin.patch(path, brief={"title": "New"}, expected={"brief": {"title": BRIEF["title"]}})

    assert "`brief.output`" in refusal.value.message
    assert changed.brief == BRIEF | {"title": "New", "output": "A chart"}


@pytest.fixture
def edit_as_it_changes(team, lins_terminal, monkeypatch, tmp_path_factory):
    """Runs `ally schedule edit`, and makes another change between its read and its write."""
    monkeypatch.chdir(tmp_path_factory.mktemp("shop"))
    assert lins_terminal.invoke(main, ["project", "add"]).exit_code == 0
    [project] = team.lin.list("/projects")
    place = {"machine_id": project.machine_id, "project_id": project.id}
    agent = team.lin.post("/agents", handle="shop", engine="codex", **place)
    team.lin.add("#general", agent)
    made, request = schedule_of(team, agent), Client.request

    def edit(*options, **meanwhile):
        def overtaken(client, method, path, *arguments, **more):
            if method == "PATCH":
                team.lin.patch(path, **meanwhile)
            return request(client, method, path, *arguments, **more)

        monkeypatch.setattr(Client, "request", overtaken)
        return lins_terminal.invoke(main, ["schedule", "edit", made.id, "--json", *options])

    return edit


def test_the_command_keeps_a_part_of_the_brief_that_changed_meanwhile(edit_as_it_changes):
    edited = edit_as_it_changes("--title", "New", brief=BRIEF | {"output": "A chart"})

    assert json.loads(edited.stdout)["brief"] == BRIEF | {"title": "New", "output": "A chart"}


@pytest.mark.store_matters
def test_the_command_does_not_bring_old_times_back_with_a_new_zone(team, edit_as_it_changes):
    edited = edit_as_it_changes("--timezone", "Asia/Tokyo", when={"cron": "0 9 * * *"})

    assert "`when.cron`" in edited.stderr
    assert edited.exit_code == 1
    assert team.lin.list("/schedules")[0].when.cron == "0 9 * * *"
