"""Today's Ally opens a home that the release with schema 0001 wrote, and work goes on in it.

`tests/kit/released/record_laptop.py` tells what that home holds.
"""

from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.journeys.steps import answers_to
from tests.kit.api import Api
from tests.kit.codex import codex_environment
from tests.kit.git import git
from tests.kit.memory import gullible, records_in
from tests.kit.model import ScriptedModel, ally_tool, say, shell
from tests.kit.processes import Installation
from tests.kit.released import unpack_laptop
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

STEPS = {
    "Add juice too": shell("echo juice >> menu"),
    "Remember that we open at nine": ally_tool("change_memory", remember="We open at nine"),
}


def perform(request):
    """The firing and the digest that are overdue come at any moment."""
    if "scheduled_task" in request.prompt:
        return [say("There are 11 cups.")]
    if records_in(request.prompt):
        return [say(gullible(request.prompt))]
    steps = [step for words, step in STEPS.items() if words in request.prompt]
    return [say("Done.")] if request.outputs or not steps else steps[-1:]


@contextmanager
def running(installation, model):
    installation.up()
    with httpx.Client(trust_env=False) as http:
        lin = Api(SimpleNamespace(url=installation.url, http=http), installation.login.token)
        [cook] = [agent for agent in lin.list("/agents") if agent.handle == "cook"]
        yield SimpleNamespace(
            installation=installation,
            model=model,
            lin=lin,
            cook=cook,
            dm=lin.post("/dms", member_ids=[cook.id]),
            shop=installation.folder / "shop",
        )


def tell(old, conversation, text):
    """Wait for the answer, and return the first request that the model got for it."""
    client = old.installation.client()
    assert answers_to(client, client.send(conversation.id, text)) == ["Done."]
    return next(request for request in old.model.requests if text in request.prompt)


def texts(old):
    return [message.text for message in old.lin.list(f"/conversations/{old.dm.id}/messages")]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    unpack_laptop(folder := tmp_path_factory.mktemp("laptop"))
    with (
        ScriptedModel(perform) as model,
        Installation(folder, codex_environment(folder, model)) as laptop,
        running(laptop, model) as old,
    ):
        yield old


def test_its_session_is_resumed_with_its_history(old):
    request = tell(old, old.dm, "What is my cat called?")

    assert "My cat is Biscuit" in request.text
    assert "A fine name." in request.texts("assistant")
    assert "My cat is Biscuit" not in request.prompt


def test_its_tasks_worktree_gets_more_work_and_is_merged(old):
    [general] = [each for each in old.lin.list("/conversations") if each.name == "general"]
    [task] = old.lin.list(f"/conversations/{general.id}/tasks")
    [worktree] = old.installation.home.worktrees.glob("*/*")

    request = tell(old, task, "@cook Add juice too")

    assert "Coffee is on the menu." in request.texts("assistant")
    assert (worktree / "menu").read_text() == "tea\ncoffee\njuice\n"
    assert (old.shop / "menu").read_text() == "tea\n"

    merged = old.installation.run("task", "merge", "general/1")
    assert "into main" in merged.stdout, merged.stderr
    assert git(old.shop, "show", "main:menu") == "tea\ncoffee\njuice"

    old.lin.patch(f"/tasks/{task.id}", status="done")
    until(lambda: not worktree.exists(), "the worktree to go")


def test_its_schedule_fires_with_its_brief_and_memory(old):
    until(lambda: "There are 11 cups." in texts(old), "the firing's result")

    firing = next(each for each in old.model.requests if "scheduled_task" in each.prompt)
    assert "Count the cups" in firing.prompt
    assert "> - Prices are in yuan" in firing.prompt
    assert "> - I prefer oolong" in firing.prompt
    assert "There are 12 cups." in texts(old)


def test_its_memory_is_added_to_and_keeps_its_sources(old):
    memory = f"/projects/{old.cook.project_id}/memory"

    tell(old, old.dm, "Remember that we open at nine")

    entries = {entry.text: entry for entry in old.lin.get(memory).entries}
    assert {"Prices are in yuan", "I prefer oolong", "We open at nine"} <= set(entries)
    [source] = old.lin.list(f"{memory}/entries/{entries['I prefer oolong'].id}/sources")
    assert source.text == "I prefer oolong"


def test_its_backup_takes_the_place_of_a_lost_server(laptop, model, ally):
    unpack_laptop(laptop.folder)
    laptop.home.server.rename(laptop.folder / "lost")
    model.fallback = perform

    ally("restore", str(laptop.folder / "ally.tar"))

    with running(laptop, model) as restored:
        [prices] = restored.lin.list(f"/conversations/{restored.dm.id}/messages")[0].attachments
        assert restored.lin.raw("GET", f"/files/{prices.id}").content == b"tea: 12"
        assert "+coffee" in ally("task", "diff", "general/1").stdout
        assert "My cat is Biscuit" in tell(restored, restored.dm, "Are you back?").text
