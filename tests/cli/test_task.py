"""`ally task`, against a real server."""

import json

import pytest
from click.testing import CliRunner

from ally.cli import main


@pytest.fixture
def task(lins_terminal):
    """Runs `ally task` as Lin, and checks its exit code."""

    def run(*arguments, code=0, stdin=None):
        result = lins_terminal.invoke(
            main, ["task", *arguments], input=stdin, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


def test_a_task_goes_from_the_backlog_to_done(team, task):
    omar = team.omar
    made = task("create", "#General", "Fix it", "--description", "-", "--json", stdin="细节")
    assert (made["number"], made["description"]) == (1, "细节")
    assert task("claim", "general/1") == "#general/1  backlog  normal  @lin  Fix it\n"
    task("update", "#general/1", "--status", "blocked", "--note", "No key", "--priority", "high")
    assert "Blocked:\n  No key" in task("show", "general/1")
    task("checkpoint", "general/1", "Half way", "--next-step", "Test it")
    task("comment", "general/1", "Nearly there")
    assert task("request-review", "general/1", "@omar", "--json")["reviewer_id"] == omar.id
    assert "in_progress" in task("request-changes", "general/1", "No test")
    task("request-review", "general/1", "me")
    assert "done" in task("approve", "general/1")

    shown = task("show", "general/1")
    for part in ("细节", "Next step: Test it", "Nearly there", "review requested @omar", "No test"):
        assert part in shown
    assert task("show", "general/1", "--json")["history"][-1]["entry"]["action"] == "approved"
    assert task("list") == "#general has no open tasks.\n"
    assert [each["priority"] for each in task("list", "--status", "done", "--json")] == ["high"]


def test_ones_own_agent_joins_the_channel_whose_task_it_is_given(team, task):
    agent = team.lin.add_agent("小助手", to=None)
    task("create", "general", "First", "--assignee", "小助手")
    task("create", "general", "Second", "--assignee", "me")

    assert agent.id in [each.id for each in team.lin.list(f"{team.lin.path('#general')}/members")]
    assert sorted(task("list").splitlines()) == [
        "#general/1  backlog  normal  @小助手  First",
        "#general/2  backlog  normal  @lin     Second",
    ]


def test_a_send_says_whom_it_woke_and_a_schedule_brings_its_agent_along(team, task, tmp_path):
    def ally(*arguments):
        return CliRunner(env={"ALLY_HOME": str(tmp_path)}).invoke(main, arguments).stderr

    team.lin.add_agent("clerk", to=None)
    brief = [f"--{part}=Say hello" for part in ("instructions", "inputs", "output", "if-blocked")]

    assert "not a member" in ally("send", "--to", "general", "@clerk hello")
    added = ally("schedule", "add", "Hello", "--every=2h", "--to=general", "--agent=clerk", *brief)
    assert added == "Added @clerk to #general.\n"
    sent = ally("send", "--to", "general", "@clerk hello")
    assert sent.endswith("It waits for @clerk, whose machine is offline.\n")
    assert ally("send", "--to", "general", "hello") == "Sent to #general.\n"


def test_subtasks_dependencies_and_assignees_are_set_and_cleared(team, task):
    scout = team.scout
    task("create", "general", "Root")
    task("create", "general", "First", "--parent", "1", "--assignee", "SCOUT")
    task("create", "general", "Second", "--parent", "general/1", "--blocked-by", "2")

    assert task("list", "--assignee", "@scout") == "#general/2  backlog  normal  @scout  First\n"
    assert "Subtasks:\n  #general/2" in task("show", "general/1")
    assert "Waits for:\n  #general/2" in task("show", "general/3")
    assert "It waits for @scout" in task("comment", "general/2", "Any news?")
    assert task("update", "general/2", "--title", "One", "--json")["assignee_id"] == scout.id
    assert task("update", "general/2", "--assignee", "", "--json")["assignee_id"] is None
    assert task("update", "general/3", "--blocked-by", "", "--json")["blocked_by"] == []


def test_a_dm_has_a_board_of_its_own(team, task):
    omar, mei = team.omar, team.mei
    assert "no DM with @omar" in task("list", "@omar", code=1)

    assert task("create", "@omar", "Ours").startswith("@omar/1 ")
    task("create", "@mei,@omar", "All three")

    assert task("show", "@omar/1", "--json")["task"]["home_id"] == team.lin.dm(omar).id
    assert task("list", "@omar,@mei", "--json")[0]["home_id"] == team.lin.dm(omar, mei).id


def test_peoples_text_cannot_steer_the_terminal(team, task):
    team.omar.send(team.omar.task("#general", "Red\x1b[31m"), "Clear\x1b[2J\nStatus: done")

    shown = task("list") + task("show", "general/1")

    assert "\x1b" not in shown
    assert "Red\\u001b[31m" in shown
    assert "Clear\\u001b[2J\n    Status: done" in shown
    assert task("list", "--json")[0]["title"] == "Red\x1b[31m"


def test_what_is_refused_is_explained_and_changes_nothing(team, task):
    before = team.lin.task("#general", assignee=team.omar)

    for code, cause, *arguments in [
        (2, "general/7", "show", "1"),
        (1, "no task #general/9", "show", "general/9"),
        (1, "no channel nowhere", "list", "nowhere"),
        (1, "called nobody", "update", "general/1", "--assignee", "nobody"),
        (2, "what to change", "update", "general/1"),
        (2, "--note", "update", "general/1", "--status", "blocked"),
        (2, "Bad title", "create", "general", " "),
        (1, "version", "update", "general/1", "--title", "New", "--if-version", "0"),
        (1, "cannot wait", "update", "general/1", "--blocked-by", "1"),
        (1, "assigned to @omar", "claim", "general/1"),
        (1, "not in review", "approve", "general/1"),
    ]:
        assert cause in task(*arguments, code=code)

    assert [each["version"] for each in task("list", "--json")] == [before.version]


def test_closing_a_parent_with_open_subtasks_asks_first(task):
    task("create", "general", "Whole")
    task("create", "general", "Part", "--parent", "1")

    assert "#general/2" in task("update", "general/1", "--status", "done", code=1)
    assert "backlog" in task("show", "general/1")
    assert "done" in task("update", "general/1", "--status", "done", "--yes")
