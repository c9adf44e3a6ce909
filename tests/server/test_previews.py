"""Starting and stopping previews, with the test playing the daemon."""

import json

import pytest

from ally.cli import main
from ally.protocol.link import frames
from ally.server.core.errors import StartError
from ally.server.core.settings import HOUR, load_settings
from tests.kit.api import refused
from tests.kit.previews import calling, is_told_to_keep, path_of, report, start, task_with_worktree

pytestmark = pytest.mark.extra("postgres")

WAITING = {"command": 'worktrees.preview = "vite"', "fingerprint": "f1"}


@pytest.fixture
def working(team, scout):
    return task_with_worktree(team.lin, scout)


@pytest.fixture
def path(working):
    return path_of(working[0])


@pytest.mark.store_matters
def test_a_preview_starts_in_the_worktree_and_readers_see_its_state_and_log(team, working, path):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    events = omar.events()
    assert (omar.get(path).state, omar.get(path).configured) == ("stopped", True)

    assert machine.serving(lambda: lin.post(path)).state == "starting"
    assert machine.asked.workdir == working[1].start.workdir
    is_told_to_keep(machine, preview_id := machine.asked.preview_id)
    with refused("preview_not_running"):
        omar.post(f"{path}/links")

    report(machine, preview_id, log="ready in 90 ms")
    events.through("preview.updated", state="running", task_id=working[0].id)
    assert omar.get(path).log == "ready in 90 ms"
    assert lin.post(path).state == "running"

    assert lin.delete(path).end == "asked"
    is_told_to_keep(machine)


def test_only_the_owner_and_those_whom_the_agent_trusts_start_and_stop(team, scout, path):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    assert not omar.get(path).may_control
    with refused("preview_not_yours", 403):
        omar.post(path)
    start(lin, path)
    with refused("preview_not_yours", 403):
        omar.delete(path)

    lin.patch(f"/agents/{scout.id}", trusted_ids=[omar.id])
    assert omar.delete(path).state == "stopped"
    start(omar, path, machine)
    assert omar.get(path).state == "running"


def test_any_reviewer_restarts_a_preview_that_only_lapsed(team, path):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    report(machine, start(lin, path), end="idle")
    assert (omar.get(path).state, omar.get(path).end) == ("stopped", "idle")

    start(omar, path, machine)
    lin.delete(path)
    with refused("preview_not_yours"):
        omar.post(path)


def test_a_new_command_is_shown_to_its_owner_alone_who_alone_approves(team, scout, path):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    lin.patch(f"/agents/{scout.id}", trusted_ids=[omar.id])

    held = machine.serving(lambda: omar.post(path), {"unapproved": WAITING})
    assert (held.state, held.unapproved) == ("unapproved", None)
    assert lin.get(path).unapproved == WAITING
    with refused("owner_only"):
        omar.post(path, approve="f1")
    machine.serving(lambda: lin.post(path, approve="f1"))
    assert machine.asked.approve == "f1"


def test_a_refusal_and_a_crash_show_on_the_task(team, path):
    lin, machine = team.lin, team.lin.machine
    with refused("not_set_up"):
        machine.serving(lambda: lin.post(path), code="not_set_up", message="Not set up.")
    assert (lin.get(path).state, lin.get(path).log) == ("failed", "Not set up.")

    report(machine, start(lin, path), end="exited", log="Boom")
    assert (lin.get(path).state, lin.get(path).log) == ("failed", "Boom")


def test_a_task_with_no_worktree_or_a_closed_one_has_no_preview(team, working, path):
    lin = team.lin
    plain = path_of(lin.task("#general"))
    assert not lin.get(plain).configured
    with refused("no_worktree"):
        lin.post(plain)

    is_told_to_keep(lin.machine, start(lin, path))
    lin.change(working[0], status="cancelled")
    is_told_to_keep(lin.machine)
    assert lin.get(path).end == "task_closed"
    with refused("task_closed"):
        lin.post(path)


def test_the_state_stays_true_while_the_machine_is_away(team, path):
    lin, machine = team.lin, team.lin.machine
    preview_id = start(lin, path)

    machine.go_offline()
    assert lin.get(path).state == "offline"
    report(machine.connect(), preview_id)
    assert lin.get(path).state == "running"

    machine.go_offline()
    machine.connect().send(frames.PreviewsFound(previews=[]))
    machine.heartbeat()
    assert (lin.get(path).state, lin.get(path).end) == ("stopped", "daemon_ended")
    machine.go_offline()
    with refused("machine_offline"):
        lin.post(path)


def test_a_report_ends_no_preview_that_is_on_its_way_nor_another_machines(team, path):
    lin, machine = team.lin, team.lin.machine
    machine.serving(lambda: lin.post(path))

    machine.send(frames.PreviewsFound(previews=[]))
    machine.heartbeat()
    report(team.omar.machine.connect(), machine.asked.preview_id, end="exited", log="Forged")

    assert (lin.get(path).state, lin.get(path).log) == ("starting", "")


def test_one_whose_machine_never_returns_runs_out(team_with):
    team = team_with()
    path = path_of(task_with_worktree(team.lin, team.scout)[0])
    start(team.lin, path)
    team.lin.machine.go_offline()

    team.server.advance(8 * HOUR)

    assert (team.lin.get(path).state, team.lin.get(path).end) == ("stopped", "time_limit")


def test_the_tool_returns_a_link_that_holds_no_secret(team, working):
    task, attempt = working

    answer = calling(attempt)

    assert answer.endswith(f" {team.server.url}/preview/task/{task.id}")
    assert "opens only on the computer" in answer
    assert attempt.call("start_preview") == answer


def test_the_tool_says_why_the_dev_server_ended(working):
    with refused("preview_failed") as caught:
        calling(working[1], port=None, end="exited", log="vite: not found")
    assert "vite: not found" in caught.value.message


def test_in_chat_the_tool_previews_the_active_task_and_not_the_folder(team, working):
    chat = team.lin.wake("#general", "@scout show me")
    chat.call("set_active_task", task=1)

    assert calling(chat).endswith(f"/preview/task/{working[0].id}")
    chat.call("set_active_task")
    assert chat.call("start_preview", task=1).endswith(f"/preview/task/{working[0].id}")


def test_in_chat_the_owner_alone_previews_the_projects_own_folder(team, scout):
    lin, omar, path = team.lin, team.omar, f"/projects/{scout.project_id}/preview"
    events = omar.events()
    attempt = lin.wake("#general", "@scout show me")

    assert calling(attempt).endswith(f"/preview/project/{scout.project_id}")
    assert lin.machine.asked.workdir.provider == "local"
    assert lin.post(f"{path}/links").url
    for ask in (omar.get, omar.post, omar.delete, lambda at: omar.post(f"{at}/links")):
        with refused("not_found"):
            ask(path)
    lin.send("#general", "the end")
    assert "preview.updated" not in {
        each.type for each in events.through("message.created", text="the end")
    }


def test_a_guests_run_starts_none_unless_trusted_and_in_a_worktree(team):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    agent = lin.add_agent("helper", visibility="public", open_to="members")
    machine.has_repository(agent)
    omar.task("#general", assignee=agent)
    with refused("preview_not_yours"):
        machine.next_attempt().call("start_preview")

    lin.patch(f"/agents/{agent.id}", trusted_ids=[omar.id])
    omar.send("#general", "@helper show me")
    with refused("preview_not_yours"):
        machine.next_attempt().call("start_preview")
    omar.task("#general", assignee=agent)
    assert "/preview/task/" in calling(machine.next_attempt())


@pytest.mark.parametrize(
    ("settings", "code"),
    [({"sealed": True}, "unknown_tool"), ({"permission": "read_only"}, "preview_not_yours")],
)
def test_a_sealed_or_read_only_run_starts_none(team, settings, code):
    team.lin.add_agent("careful", **settings)

    with refused(code):
        team.lin.wake("#general", "@careful show me").call("start_preview")


def test_the_command_prints_a_link_and_stops_the_preview(team, path, lins_terminal):
    def ally(*flags):
        return lins_terminal.invoke(main, ["task", "preview", "general/1", *flags])

    held = team.lin.machine.serving(ally, {"unapproved": WAITING})
    assert held.exit_code == 1
    assert "--approve f1" in held.output

    start(team.lin, path)
    assert ally().stdout.startswith("http://127.0.0.1:17")
    assert json.loads(ally("--json").stdout)["preview"]["state"] == "running"
    assert json.loads(ally("--stop", "--json").stdout)["preview"]["state"] == "stopped"


@pytest.mark.parametrize(
    "given",
    [{"preview_ports": "9-8"}, {"preview_ports": "0"}, {"preview_url": "https://one.example"}],
)
def test_a_setting_that_cannot_work_is_refused_at_start(given):
    with pytest.raises(StartError, match="ALLY_PREVIEW_"):
        load_settings(**given)
