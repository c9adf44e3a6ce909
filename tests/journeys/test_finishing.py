"""A real engine takes a small task from a message to its review, and drops nothing on the way."""

import pytest

from ally.protocol.base import Page
from ally.protocol.tasks import BoardTask
from tests.journeys.steps import runs
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.git import commit_all, git
from tests.kit.model import add_file, ally_tool, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.extra("opencode", "claude")]

SILENCE = say("[silent]")


@pytest.fixture(params=[CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def dm(request, install, model, tmp_path):
    """The owner's DM with an agent in a git project."""
    laptop = install("laptop", request.param.environment(tmp_path / "laptop", model))
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    laptop.up()
    made = laptop.run("setup", "--handle", "cook", "--engine", request.param.name, cwd=shop)
    assert made.returncode == 0, made.stderr
    return Dm(laptop.client(), shop)


class Dm:
    def __init__(self, client, project):
        [agent] = [each for each in client.agents() if each.handle == "cook"]
        self.client, self.project, self.id = client, project, client.open_dm(agent.id).id

    def send(self, text):
        self.client.send(self.id, text)

    def announcement(self, kind):
        def found():
            said = self.client.messages(self.id).items
            return [each for each in said if each.entry and each.entry.announcement == kind]

        [message] = until(found, f"a {kind}")
        return message

    def tasks(self):
        path = f"/conversations/{self.id}/tasks"
        return self.client.request("GET", path, returns=Page[BoardTask]).items


def test_one_call_finishes_names_the_commit_and_tells_the_source(dm, model):
    model.push(
        [ally_tool("create_tasks", tasks=[{"title": "Add coffee", "assignee": "me"}])],
        [say("At what price?")],
        [add_file("coffee", "3 euros")],
        [ally_tool("request_review", text="Coffee is on it.", commit_message="Sell coffee")],
        [SILENCE],
    )

    dm.send("Add coffee to the menu.\nKeep it in a file of its own.")
    assert dm.announcement("decision_request").text == "At what price?"
    dm.send("three euros")

    assert dm.announcement("review_request").text == "Coffee is on it."
    assert "Keep it in a file of its own." in model.requests[2].prompt
    assert "three euros" in model.requests[2].prompt
    assert "active_task" not in model.requests[-1].last_output
    assert len(model.requests) == 5
    assert [task.status for task in dm.tasks()] == ["in_review"]
    assert "Sell coffee" in git(dm.project, "log", "--all", "--format=%s")


def test_a_planner_does_its_own_subtask_and_then_finishes_the_whole(dm, model):
    plan = [
        {"title": "Menu", "assignee": "me"},
        {"title": "Coffee", "assignee": "me", "parent": "$1"},
    ]
    model.push(
        [ally_tool("create_tasks", tasks=plan)],
        [SILENCE],
        [add_file("coffee", "3 euros")],
        [ally_tool("update_task", status="done", note="It is in `coffee`.")],
        [SILENCE],
        [ally_tool("request_review", text="The menu is whole.")],
        [SILENCE],
    )

    dm.send("Plan the menu.")

    assert dm.announcement("review_request").text == "The menu is whole."
    assert "you are woken in" in model.requests[1].last_output
    assert [model.requests[n].active_task["title"] for n in (2, 5)] == ["Coffee", "Menu"]
    assert not any(task.stalled for task in dm.tasks())
    assert [run.state for run in runs(dm.client)] == ["completed"] * 3


def test_a_change_of_mind_in_the_chat_reaches_the_session_that_did_the_work(dm, model):
    model.push(
        [ally_tool("create_tasks", tasks=[{"title": "Add coffee", "assignee": "me"}])],
        [SILENCE],
        [add_file("coffee", "3 euros")],
        [ally_tool("request_review", text="It costs 3.")],
        [SILENCE],
        [ally_tool("add_discussion_entry", task="1", text="Add a large one at 4.")],
        [say("It will have a large one.")],
        [add_file("large", "4 euros")],
        [ally_tool("request_review", text="It costs 3 or 4.")],
        [SILENCE],
    )
    dm.send("Add coffee to the menu.")
    dm.announcement("review_request")

    dm.send("And a large one, for four.")

    until(lambda: dm.client.messages(dm.id).items[-1].text == "It costs 3 or 4.", "a new request")
    assert '"files":["coffee"]' in model.requests[5].prompt.replace(" ", "")
    assert "And a large one, for four." in model.requests[7].prompt
    assert "3 euros" in model.requests[7].text


def test_codex_is_told_of_its_permissions_once_in_a_session(laptop, model):
    laptop.up()

    for question in ("one", "two"):
        assert laptop.run("ask", question).returncode == 0

    assert model.requests[-1].text.count("<permissions instructions>") == 1
