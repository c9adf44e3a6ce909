"""A solo user loses their laptop, or a file in their home, and has the same agent again."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from ally.protocol.base import Page
from ally.protocol.machines import Machine
from ally.protocol.schedules import Schedule, ScheduleChange
from ally.protocol.tasks import NewTask, TaskDetail
from ally.protocol.workdirs import Branch
from tests.journeys.steps import answers_to
from tests.kit.codex import KEY_VARIABLE, codex_environment
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.postgres import Cluster
from tests.kit.terminal import at_terminal
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

BRIEF = dict.fromkeys(["title", "instructions", "inputs", "output", "if_blocked"], "Count the cups")
SKILL = "---\nname: brew\ndescription: How we make oolong.\n---\nSlowly.\n"
ADD_SECRET = ("agent", "secret", "add", "PIN")
STEPS = {
    "Add coffee": [shell("echo coffee >> menu"), ally_tool("request_review")],
    "Add juice": [shell("echo juice >> drinks"), ally_tool("request_review")],
    "Every day": [ally_tool("create_schedule", when={"every_seconds": 86_400}, brief=BRIEF)],
}


def perform(request):
    if "scheduled_task" in request.prompt:
        return [say("There are 11 cups.")]
    asked = max(STEPS, key=request.prompt.rfind)
    steps = STEPS[asked] if asked in request.prompt and "my cat" not in request.prompt else []
    return steps[len(request.outputs) :][:1] or [say("Done.")]


def ally(computer, *arguments, code=0, **options):
    done = computer.run(*arguments, **options)
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def wait_for_review(client, task):
    def is_ready():
        now = client.request("GET", f"/tasks/{task.id}", returns=TaskDetail)
        return now.status == "in_review" and not now.runs

    until(is_ready, "the task to be ready")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def store(request):
    """The variables that name the next laptop's database."""
    if request.param == "sqlite":
        yield {}
    else:
        with Cluster() as cluster:
            yield {"ALLY_DATABASE_URL": cluster.new_database()}


@pytest.mark.extra("postgres")
def test_a_restored_home_has_the_same_agent_with_its_memory_schedule_and_task(
    laptop, model, install, tmp_path, store
):
    model.fallback = perform
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    git(tmp_path, "clone", "--quiet", "--bare", shop, "remote.git")
    git(shop, "remote", "add", "origin", tmp_path / "remote.git")
    git(shop, "fetch", "--quiet", "origin")
    (shop / "ally.toml").write_text('[worktrees]\ncheck = "grep tea menu"\n')
    running = laptop.up()
    ally(laptop, "setup", cwd=shop)
    ally(laptop, "project", "trust", "--yes", cwd=shop)
    for text in ("Prices are in yuan", "We open at nine"):
        ally(laptop, "memory", "add", text, cwd=shop)
    lin = laptop.client()
    agents = {each.handle: each.id for each in lin.agents()}
    dm = lin.open_dm(agents["shop"])
    answers_to(lin, lin.send(dm.id, "Every day, count the cups. Biscuit will help."))
    for title in ("Add coffee", "Add juice"):
        new = NewTask(title=title, assignee_id=agents["shop"])
        task = lin.request("POST", f"/conversations/{dm.id}/tasks", new, returns=TaskDetail)
        wait_for_review(lin, task)
    [worktree] = laptop.home.worktrees.glob(f"*/{task.id}")
    (worktree / "draft").write_text("by hand")
    (laptop.home.projects / "starter" / "notes").write_text("mine")
    (skill := laptop.folder / "brew.md").write_text(SKILL)
    ally(laptop, "agent", "skill", "add", skill, cwd=shop)
    ally(laptop, "agent", "mcp", "add", "till", "--env", "PIN=${PIN}", "--", "true", cwd=shop)
    ally(laptop, *ADD_SECRET, "--mcp", "till", cwd=shop, stdin="an-agents-secret")
    ally(laptop, "service", "install")
    versions = ally(laptop, "memory", "history", cwd=shop)
    [identity] = json.loads((laptop.home.daemon / "identity.json").read_text())["machines"]

    said = ally(laptop, "backup", backup := tmp_path / "ally.tar")

    assert f"{shop}: its memory and 2 task branch(es)" in said
    assert "Left out: engines with their logins" in said
    key = laptop.environment[KEY_VARIABLE]
    for secret in (identity["token"], laptop.login.token, key, "an-agents-secret"):
        assert secret.encode() not in backup.read_bytes()

    environment = codex_environment(tmp_path / "新 desk", model) | {"ALLY_PORT": "0"} | store
    desk = install("新 desk", environment)
    assert "The original is still running" in ally(desk, "restore", backup, code=1)
    running.stop()
    for lost in (laptop.home.path, shop):
        shutil.rmtree(lost)

    said = ally(desk, "restore", backup)

    assert "must stay off" in said
    assert f"shop: not found at {shop}" in said
    assert (desk.home.projects / "starter" / "notes").read_text() == "mine"
    assert "`ally service install`" in said
    git(desk.folder, "clone", "--quiet", tmp_path / "remote.git", shop := desk.folder / "store")
    assert "@shop is online" in ally(desk, "start", cwd=shop)
    assert "Already set up: @shop" in ally(desk, "setup", cwd=shop)
    lin = desk.client()
    assert {each.handle: each.id for each in lin.agents()} == agents
    [machine] = lin.request("GET", "/machines", returns=Page[Machine]).items
    assert machine.id == identity["machine_id"]
    assert ally(desk, "memory", "history", cwd=shop) == versions

    assert answers_to(lin, lin.send(dm.id, "What is my cat called?"))[-1] == "Done."
    assert "> - Prices are in yuan" in model.requests[-1].prompt
    assert "Biscuit" in model.requests[-1].prompt
    assert "How we make oolong." in json.dumps(model.requests[-1].body)
    assert "till" in ally(desk, "agent", "mcp", "list", cwd=shop)
    [secret] = json.loads(ally(desk, "agent", "secret", "list", "--json", cwd=shop))
    assert not secret["has_value"]
    ally(desk, *ADD_SECRET, cwd=shop, stdin="an-agents-secret")

    [schedule] = lin.request("GET", "/schedules", returns=Page[Schedule]).items
    soon = ScheduleChange(when={"at": datetime.now(UTC) + timedelta(seconds=3)})
    lin.request("PATCH", f"/schedules/{schedule.id}", soon)
    until(lambda: "There are 11 cups." in [m.text for m in lin.messages(dm.id).items], "a firing")

    assert "into main" in ally(desk, "task", "merge", "@shop/1", cwd=shop)
    assert (shop / "menu").read_text() == "tea\ncoffee\n"

    answers_to(lin, lin.send(task.id, "@shop Add juice once more"))
    [worktree] = desk.home.worktrees.glob(f"*/{task.id}")
    assert (worktree / "drinks").read_text() == "juice\njuice\n"
    assert (worktree / "draft").read_text() == "by hand"


def test_setup_takes_a_project_back_and_an_agent_is_moved(laptop, install, tmp_path):
    shop, blog = laptop.folder / "shop", laptop.folder / "blog"
    running = laptop.up()
    for folder in (shop, blog):
        folder.mkdir()
    ally(laptop, "setup", cwd=shop)
    projects = ally(laptop, "project", "list")

    (laptop.home.daemon / "projects.json").write_text('{"projects": {')
    assert "Run `ally setup`" in ally(laptop, "status", cwd=shop, code=1)
    assert "Already set up: @shop" in ally(laptop, "setup", cwd=shop)
    assert ally(laptop, "project", "list") == projects

    assert "@shop is in blog" in ally(laptop, "agent", "move", "shop", cwd=blog)
    assert "None of your projects" in ally(laptop, "agent", "move", "shop", "--to", "x", code=2)
    assert "@shop is in shop" in ally(laptop, "agent", "move", "@shop", "--to", "shop")

    # The server alone was backed up, and the folder was rescued.
    ally(laptop, "backup", tmp_path / "ally.tar")
    running.stop()
    desk = install("desk")
    assert "ally serve" in ally(desk, "restore", "--server-only", tmp_path / "ally.tar")
    assert not desk.home.daemon.exists()
    rescued = shutil.copytree(shop, desk.folder / "shop")
    with at_terminal(desk, "setup", "--project", rescued) as terminal:
        terminal.expect(r"Move @shop here\?")
        terminal.type("y\n")
        assert terminal.wait() == 0
    assert "Already set up: @shop" in terminal.output


def test_a_copy_takes_no_agent_from_a_sleeping_machine_and_a_move_brings_its_branch(
    laptop, model, install, tmp_path
):
    model.fallback = perform
    (shop := laptop.folder / "小 shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    laptop.serve()
    daemon, lin = laptop.daemon(), laptop.client()
    agent = json.loads(laptop.run("setup", "--handle", "shop", "--json", cwd=shop).stdout)
    copy = shutil.copytree(shop, tmp_path / "desk" / "copy")
    new = NewTask(title="Add juice", assignee_id=agent["agent"]["id"])
    task = lin.request("POST", f"/conversations/{agent['dm']['id']}/tasks", new, returns=TaskDetail)
    wait_for_review(lin, task)
    daemon.stop()
    desk = install("desk", codex_environment(tmp_path / "desk", model))
    desk.sign_in(lin.url, laptop.login.token)

    said = ally(desk, "setup", cwd=copy)

    assert "Set up: @copy" in said
    assert "`ally agent move shop`" in said
    assert "is offline" in ally(desk, "agent", "move", "shop", cwd=copy, code=1)

    laptop.daemon()
    desk.daemon()
    assert "@shop is in copy" in ally(desk, "agent", "move", "shop", cwd=copy)
    answers_to(lin, lin.send(task.id, "@shop Add juice once more"))
    wait_for_review(lin, task)
    assert "into main" in ally(desk, "task", "merge", "@shop/1", cwd=copy)
    assert (copy / "drinks").read_text() == "juice\njuice\n"


@pytest.mark.extra
def test_a_branch_follows_though_its_project_is_removed_right_after_the_move(laptop, model):
    model.fallback = perform
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    git(laptop.folder, "clone", "--quiet", shop, clone := laptop.folder / "clone")
    laptop.up()
    lin, agent = laptop.client(), json.loads(laptop.run("setup", "--json", cwd=shop).stdout)
    new = NewTask(title="Add juice", assignee_id=agent["agent"]["id"])
    task = lin.request("POST", f"/conversations/{agent['dm']['id']}/tasks", new, returns=TaskDetail)
    wait_for_review(lin, task)

    ally(laptop, "agent", "move", "shop", cwd=clone)
    until(lambda: not laptop.run("project", "remove", "--yes", cwd=shop).returncode, "the removal")

    path = f"/tasks/{task.id}/branches"
    until(lambda: lin.request("GET", path, returns=Page[Branch]).items[0].head, "the commits")
    assert "into main" in ally(laptop, "task", "merge", "@shop/1", cwd=clone)
    assert (clone / "drinks").read_text() == "juice\n"
