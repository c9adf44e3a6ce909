"""A whole daemon is killed at each step of a merge, and the next one finishes it."""

import itertools
import json
import random
import signal
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.tasks import TaskDetail
from ally.protocol.workdirs import Branch, NewMerge
from tests.journeys.steps import general
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.waiting import PATIENCE_SECONDS, until
from tests.kit.worktrees import put

pytestmark = [pytest.mark.slow, pytest.mark.extra]


def replace_the_dish(request):
    dish = request.active_task["title"]
    steps = [
        shell(f"rm -r dish-*; mkdir {dish}; echo {dish} | tee {dish}/recipe > menu"),
        ally_tool("request_review", text="Have a look."),
        say("[silent]"),
    ]
    return [steps[len(request.outputs)]]


@pytest.fixture
def shop(laptop, model, ally):
    """@cook works in it, and its owner has a change that is not committed. No daemon runs."""
    model.fallback = replace_the_dish
    put(shop := laptop.folder / "shop", menu="tea\n", hours="nine\n", **{"dish-0/recipe": ""})
    commit_all(shop)
    put(shop, hours="ten, I think\n")
    laptop.serve()
    daemon = laptop.daemon()
    ally("setup", "--handle", "cook", "--project", str(shop))
    daemon.stop()
    lin = laptop.client()
    for agent in lin.agents():
        members = f"/conversations/{general(lin).id}/members"
        lin.request("POST", members, NewMembership(member_id=agent.id))
    return shop


@pytest.mark.timeout(900)
@pytest.mark.parametrize("fault", ["killed_preparing", "daemon_killed"])
def test_the_checkout_is_wholly_old_or_wholly_new(shop, laptop, install, ally, fault, tmp_path):
    lin, chance, trace = laptop.client(), random.Random(fault), tmp_path / "trace"
    environment = laptop.environment | {"PYTHONPATH": Path(__file__).parents[2]}

    def start_daemon(step):
        program = (sys.executable, "-m", "tests.kit.dying_daemon", fault, step, trace)
        return install("laptop", environment, program).start("daemon")

    def merge_a_new_task():
        words = ("general", f"dish-{chance.getrandbits(32):x}", "--assignee", "cook", "--json")
        path = f"/tasks/{json.loads(ally('task', 'create', *words).stdout)['id']}"
        until(lambda: lin.request("GET", path, returns=TaskDetail).status == "in_review", "review")
        [branch] = lin.request("GET", f"{path}/branches", returns=Page[Branch]).items
        lin.request("POST", f"/branches/{branch.id}/merge", NewMerge(wait=False))
        return branch

    def is_merged():
        return lin.request("GET", f"/branches/{branch.id}", returns=Branch).state == "merged"

    def tree_of(commit):
        return git(shop, "rev-parse", f"{commit}^{{tree}}")

    def status():
        return git(shop, "--no-optional-locks", "status", "--short")

    branch, moved, not_committed = None, True, status()
    for step in itertools.count():
        daemon = start_daemon(step)
        if moved:
            if branch:
                daemon.until(is_merged, "the last merge to be recorded")
            old, branch = tree_of("main"), merge_a_new_task()
        until(lambda: trace.exists() or is_merged(), "the merge to end")
        if not trace.exists():
            break
        assert daemon.wait() == -signal.SIGKILL
        trace.unlink()
        with FileLock(shop / ".git/ally-merge.lock", timeout=PATIENCE_SECONDS):
            assert tree_of("HEAD") in (old, tree_of(branch.head)), step
            assert status() == not_committed, step
            assert not (shop / ".git/index.lock").exists(), step
        moved = tree_of("HEAD") != old

    assert (step > 5, tree_of("HEAD")) == (True, tree_of(branch.head))
    assert (shop / "hours").read_text() == "ten, I think\n"
