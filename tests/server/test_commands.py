"""Chat commands: which agent they mean, and those that are not about sessions."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def test_help_lists_every_command_in_the_callers_language(team):
    names = {each.name for each in team.lin.list("/commands")}
    usual = "new sessions resume fork archive mode review stop status tasks schedules memory help"
    assert names >= set(usual.split())

    team.lin.patch("/me", language="zh")
    text = team.lin.command("#general", "／help").text
    assert all(f"`/{name}" in text for name in names)
    assert "开始新的会话" in text


@pytest.mark.store_matters
def test_a_bad_command_says_how_it_is_written(team, scout):
    refusals = {
        "hello": "unknown_command",
        "/new/file.txt": "unknown_command",
        "/resume two": "bad_command",
        "/resume 9": "not_found",
        "/mode loud": "bad_mode",
        "/new @nobody": "unknown_agent",
        "/review branch --output=x": "bad_command",
        "/review task 99": "not_found",
        "/rename": "bad_command",
    }
    for text, code in refusals.items():
        with refused(code):
            team.lin.command("#general", text)
    private = team.lin.channel("private", private=True)
    with refused("not_found"):
        team.omar.command(private, "/status")


@pytest.mark.store_matters
def test_of_several_agents_it_means_the_one_named_or_last_run(team, scout, worker):
    with refused("which_agent"):
        team.lin.command("#general", "/new")
    assert "@scout" in team.lin.command("#general", "/new @scout").text
    team.lin.send("#general", "@worker go")
    assert "@worker" in team.lin.command("#general", "/new").text


def test_status_tasks_and_stop(team, scout):
    lin, omar = team.lin, team.omar
    task = lin.task("#general", "Fix [the] login")
    attempt = lin.wake("#general", "@scout go")
    attempt.use(1200)

    assert lin.command("#general", "/status").text == (
        "- **@scout**: working, on Codex. Session 1, mode default. Tokens today: 1,200. "
        "Cost: price unknown."
    )
    assert omar.command("#general", "/status").text == "- **@scout**: working, on Codex."
    assert omar.command("#general", "/tasks").text == (
        rf"- [1 · Fix \[the\] login]({team.server.url}/t/{task.id}) (backlog)"
    )

    assert omar.command("#general", "/stop").text == "Nothing of yours is running here."
    assert lin.command("#general", "/stop").text == "Stopped @scout."
    assert lin.machine.expect("stop").state == "cancelled"


def test_a_run_in_a_task_is_stopped_from_its_board(team, scout):
    lin = team.lin
    lin.task("#general", "Fix the login", scout)
    lin.machine.next_attempt()

    with refused("bad_command"):
        lin.command("#general", "/stop everything")
    with refused("not_found"):
        lin.command("#general", "/stop task 2")
    assert "Nothing" in lin.command("#general", "/stop").text
    assert "Nothing" in team.omar.command("#general", "/stop task 1").text
    assert lin.command("#general", "/stop task 1").text == "Stopped @scout."


def test_a_colon_alone_is_no_entry_for_memory(team, scout):
    for text in ("/memory add :", "/memory edit 1:", "/memory 记住：", "/memory 修改 1："):
        with refused("bad_command"):
            team.lin.command("#general", text)
