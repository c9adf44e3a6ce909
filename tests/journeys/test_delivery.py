"""Work reaches main from the command line, with real Codex and git, and never wrongly."""

import json
import re
from pathlib import Path

import pytest

from ally.protocol.agents import AgentChange
from ally.protocol.conversations import NewMembership
from tests.journeys.steps import general, invite
from tests.kit.codex import codex_environment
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


@pytest.fixture
def box(shop, laptop, install, model, tmp_path):
    """Omar's computer, where his @clerk works in a clone of the shop, for any member."""
    lin, box = laptop.client(), install("box", codex_environment(tmp_path / "box", model))
    git(box.folder, "clone", "--quiet", shop)
    box.sign_in(laptop.url, invite(lin, "omar"))
    assert box.run("setup", "--handle", "clerk", cwd=box.folder / "shop").returncode == 0
    [clerk] = [agent for agent in lin.agents() if agent.handle == "clerk"]
    opening = AgentChange(visibility="public", open_to="members", trusts_everyone=True)
    box.client().request("PATCH", f"/agents/{clerk.id}", opening)
    members = f"/conversations/{general(lin).id}/members"
    box.client().request("POST", members, NewMembership(member_id=clerk.id))
    box.start("daemon")
    return box


@pytest.mark.extra
def test_the_owner_merges_what_was_approved_after_a_task_passed_to_a_teammate(
    shop, box, task, ally
):
    def heads():
        shown = json.loads(ally("task", "show", "general/1", "--json").stdout)
        return {branch["head"] for branch in shown["branches"]}

    start(task, 1, "echo coffee > menu; echo cake > specials")
    [older] = heads()
    passing = ("update", "general/1", "--assignee", "clerk", "--status", "todo")
    task(*passing, turn=[shell("echo juice > menu"), REVIEW])
    reviewed = task("diff", "general/1")
    assert ("+juice" in reviewed, "+cake" in reviewed) == (True, True)
    task("approve", "general/1")
    until(lambda: len(heads()) == 1, "the newer work to reach Lin's clone")

    assert "Read its diff again" in task("merge", "general/1", "--head", older, code=1)
    task("merge", "general/1", "--head", re.search(r" at (\w+) ", reviewed)[1])

    assert [(shop / name).read_text() for name in ("menu", "specials")] == ["juice\n", "cake\n"]
    assert "no open tasks" in task("list")


@pytest.mark.extra
def test_a_subtask_that_finishes_after_its_parent_was_merged_reaches_main(shop, task, laptop):
    start(task, 1, "echo coffee > menu")
    task("create", "general", "Late", "--parent", "1")
    task("merge", "general/1")
    task("update", "general/1", "--status", "done", "--yes")

    finishing = [shell("cp menu specials"), ally_tool("update_task", status="done")]
    task("update", "general/2", "--assignee", "cook", turn=finishing, ref="general/1")

    assert "done (in parent)" in task("show", "general/2")
    assert "b/menu" not in task("diff", "general/1")
    task("merge", "general/1")
    assert (shop / "specials").read_text() == "coffee\n"


@pytest.mark.extra
def test_a_first_commit_that_fails_is_tried_again_once_the_cause_is_mended(shop, task, model):
    git(shop, "config", "commit.gpgsign", "true")
    git(shop, "config", "gpg.program", "false")
    model.push([shell("echo coffee > menu")], [REVIEW], [say("It is coffee now.")])
    task("create", "general", "Change", "--assignee", "cook")
    until(lambda: "It is coffee now." in task("show", "general/1"), "the reply")
    until(lambda: "could not be committed" in task("check", "general/1", code=1), "the cause")

    git(shop, "config", "commit.gpgsign", "false")
    task("check", "general/1")

    until(lambda: "in_review" in task("list"), "its review")
    assert "+coffee" in task("diff", "general/1")
