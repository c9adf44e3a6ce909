"""Two subtasks edit one repository at once, on two machines, and the owner delivers the whole."""

import json
import threading

import pytest

from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.tasks import TaskDetail
from ally.protocol.workdirs import Branch
from tests.journeys.steps import general, runs
from tests.kit.git import commit_all, git
from tests.kit.model import add_file, ally_tool, say, shell
from tests.kit.opencode import opencode_environment
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

DONE = ally_tool("update_task", status="done", note="It is in the menu.")


@pytest.fixture
def meeting():
    return threading.Barrier(2, timeout=PATIENCE_SECONDS)


@pytest.fixture
def shop(laptop, install, model, ally, meeting, tmp_path):
    """@cook (Codex) works in it, and @clerk (OpenCode) in a clone with no remote, on the box."""

    def perform(request):
        drink = request.active_task["title"]
        if "these conflict" in request.prompt:
            steps = [shell("cat menu; sed -i '/^[<=>]/d' menu"), DONE]
        else:
            waits = ally_tool("update_task", status="in_review", note="Have a look.")
            steps = [shell(f"echo {drink} > menu"), add_file(f"{drink}.md", "fresh"), waits]
            if not request.outputs:
                meeting.wait()
        return [[*steps, say("[silent]")][len(request.outputs)]]

    model.fallback = perform
    box = install(
        "box", opencode_environment(tmp_path / "box", model) | {"ALLY_MACHINE_NAME": "box"}
    )
    (shop := laptop.folder / "shop").mkdir()
    for name, text in {"menu": "tea\n", "hours": "nine\n", ".gitignore": "AGENTS.md\n"}.items():
        (shop / name).write_text(text)
    commit_all(shop)
    git(box.folder, "clone", "--quiet", shop)
    git(box.folder / "shop", "remote", "remove", "origin")
    (shop / "AGENTS.md").write_text("Prices are in yuan.\n")
    (shop / "hours").write_text("ten, I think\n")
    laptop.up()
    ally("setup", "--handle", "cook", "--project", str(shop))
    box.sign_in(laptop.url, laptop.login.token)
    assert (
        box.run(
            "setup", "--handle", "clerk", "--engine", "opencode", cwd=box.folder / "shop"
        ).returncode
        == 0
    )
    box.start("daemon")
    ally("agent", "set", "--agent", "clerk", "--permission", "full")
    return shop


def test_two_subtasks_meet_in_their_parent_which_is_pushed_and_merged(
    shop, laptop, model, ally, meeting, tmp_path
):
    lin = laptop.client()
    for agent in lin.agents():
        members = f"/conversations/{general(lin).id}/members"
        lin.request("POST", members, NewMembership(member_id=agent.id))

    def create(*arguments):
        return json.loads(ally("task", "create", "general", *arguments, "--json").stdout)["id"]

    def task(task_id):
        return lin.request("GET", f"/tasks/{task_id}", returns=TaskDetail)

    def branch(task_id):
        return lin.request("GET", f"/tasks/{task_id}/branches", returns=Page[Branch]).items[0]

    root = create("Drinks")
    assert "has no branch" in ally("task", "diff", "general/1", code=1).stderr
    coffee = create("coffee", "--parent", "1", "--assignee", "cook")
    until(lambda: model.requests, "the first subtask to start")
    juice = create("juice", "--parent", "1", "--assignee", "clerk")
    until(lambda: all(run.ended_at for run in runs(lin)), "both subtasks", 120)

    assert (meeting.broken, "Prices are in yuan" in model.requests[0].text) == (False, True)
    assert (branch(juice).machine_name, task(juice).workdirs[0].provider) == ("box", "worktree")
    for ref, ours, theirs in [("general/2", "coffee", "juice"), ("general/3", "juice", "coffee")]:
        shown = ally("task", "diff", ref).stdout
        assert (f"-tea\n+{ours}" in shown, theirs in shown) == (True, False)

    assert "Workdir: worktree on box" in ally("task", "show", "general/3").stdout
    assert "its parent" in ally("task", "merge", "general/2", code=1).stderr
    ally("task", "update", "general/2", "--status", "done")
    until(lambda: branch(coffee).state == "merged", "the first merge")
    ally("task", "update", "general/3", "--status", "done")
    until(lambda: branch(juice).state == "merged", "the conflict to be resolved")

    assert "merge_conflict" in ally("task", "show", "general/3", "--json").stdout
    assert "juice\n=======\ncoffee" in model.requests[-1].outputs[0]
    changed = json.loads(ally("task", "diff", "general/1", "--json").stdout)["diff"]["files"]
    assert [file["path"] for file in changed] == ["coffee.md", "juice.md", "menu"]
    assert (shop / "menu").read_text() == "tea\n"

    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    git(shop, "remote", "add", "origin", tmp_path / "remote.git")
    (shop / "ally.toml").write_text("[worktrees]\npull_request = 'echo https://forge.example/7'")
    fingerprint = ally("task", "push", "general/1", code=1).stderr.split()[-1]
    assert "forge.example/7" in ally("task", "push", "general/1", "--approve", fingerprint).stdout
    assert git(tmp_path / "remote.git", "show", f"{branch(root).name}:menu") == "juice\ncoffee"

    (shop / "juice.md").write_text("my own notes\n")
    assert "juice.md" in ally("task", "merge", "general/1", code=1).stderr
    (shop / "juice.md").rename(shop / "notes.md")
    assert "into main" in ally("task", "merge", "general/1").stdout
    ally("task", "update", "general/1", "--status", "done")

    assert (shop / "menu").read_text() == "juice\ncoffee\n"
    assert (shop / "hours").read_text() == "ten, I think\n"
    assert git(shop, "diff", "--name-only", "HEAD") == "hours"
    until(lambda: not git(shop, "branch", "--list", "ally/*"), "the clean-up")
    until(lambda: not list(tmp_path.glob("*/ally/worktrees/*/*")), "the worktrees to go")
    assert {run.state for run in runs(lin)} == {"completed"}
