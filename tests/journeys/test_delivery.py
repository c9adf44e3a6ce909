"""Work reaches main from the command line, with real Codex and git, and never wrongly."""

import json
from pathlib import Path

import pytest

from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

REVIEW = ally_tool("request_review")


@pytest.fixture
def shop(laptop, ally):
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    git(shop, "config", "user.name", "Lin")
    git(shop, "config", "user.email", "lin@example.com")
    (shop / "ally.toml").write_text(
        "worktrees.check = '! grep --recursive --exclude=ally.toml poison .'"
    )
    laptop.up()
    ally("setup", "--handle", "cook", "--project", str(shop))
    ally("project", "trust", "--yes", "--project", str(shop))
    ally("agent", "set", "--agent", "cook", "--permission", "full")
    return shop


@pytest.fixture
def task(ally, model):
    """Runs `ally task`, with the model's next turn, and waits until the task is at rest."""

    def show(ref):
        return json.loads(ally("task", "show", ref, "--json").stdout)["task"]

    def run(*arguments, turn=(), ref=None, code=0):
        model.push(*([step] for step in [*turn, *[say("[silent]")] * bool(turn)]))
        result = ally("task", *arguments, code=code)
        if turn:
            ref = ref or arguments[1]
            until(lambda: (t := show(ref))["status"] == "in_review" and not t["runs"], "its review")
        return result.output

    return run


def start(task, number, command, *options):
    creating = ("create", "general", f"Change {number}", "--assignee", "cook", *options)
    task(*creating, turn=[shell(command), REVIEW], ref=f"general/{number}")


def test_a_merge_that_an_agent_left_unresolved_is_neither_merged_nor_pushed(shop, task, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", shop, "remote.git")
    git(shop, "remote", "add", "origin", tmp_path / "remote.git")
    start(task, 1, "echo coffee > menu")
    start(task, 2, "echo juice > menu")
    task("merge", "general/1")

    task("comment", "general/2", "Catch up", turn=[shell("git merge main")])

    assert "<<<<<<<" in Path(task("path", "general/2").strip(), "menu").read_text()
    assert "menu" in task("merge", "general/2", code=1)
    assert "menu" in task("push", "general/2", code=1)
    assert "in_review (conflicts)" in task("list")
    assert ((shop / "menu").read_text(), git(tmp_path / "remote.git", "branch")) == (
        "coffee\n",
        "* main",
    )

    task("resolve", "general/2", turn=[shell("printf 'coffee\\njuice\\n' > menu")])
    task("merge", "general/2", "--squash")
    assert (shop / "menu").read_text() == "coffee\njuice\n"
    assert git(shop, "log", "--format=%s").splitlines() == ["Change 2", "Change 1", "Work"]
    assert "Assisted-by: cook" in git(shop, "log", "-1", "--format=%b")


@pytest.mark.extra
def test_an_owner_checks_a_change_by_hand_skips_the_check_and_discards_the_rest(shop, task, ally):
    start(task, 1, "echo coffee > menu")
    start(task, 2, "echo cake > specials")
    worktree = Path(task("path", "general/1").strip())
    assert "passed" in task("check", "general/1")

    (worktree / "specials").write_text("poison\n")
    assert "specials:poison" in task("check", "general/1", code=1)
    task("merge", "general/1", "--skip-check")
    assert "check skipped" in task("show", "general/1")

    task("approve", "general/2")
    assert "#general/2  done (" in task("list")
    assert "task 2" in ally("status", "--project", str(shop)).stdout
    task("discard", "general/2")
    until(lambda: not git(shop, "branch", "--list", "ally/*"), "the clean-up")
    assert "no open tasks" in task("list")


@pytest.mark.extra
def test_a_task_has_the_code_that_it_waited_for_and_follows_it_into_main(shop, task, model):
    start(task, 1, "echo coffee > menu")
    task("create", "general", "Change 2", "--assignee", "cook", "--blocked-by", "1")

    task("approve", "general/1", turn=[shell("cp menu specials"), REVIEW], ref="general/2")

    assert "b/menu" not in task("diff", "general/2")
    assert "#general/1" in task("merge", "general/2", code=1)
    task("merge", "general/1", "--squash")
    task("merge", "general/2")
    assert (shop / "specials").read_text() == "coffee\n"
