"""A worker on a real engine asks a person in a channel, once, and gets their answer."""

from types import SimpleNamespace

import pytest

from ally.protocol.agents import Agent, AgentChange, NewAgent
from ally.protocol.conversations import NewMembership
from tests.journeys.steps import general, runs
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import ally_tool, say
from tests.kit.stories import story
from tests.kit.terminal import at_terminal
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.extra("opencode", "claude")]

QUESTION, ANSWER = "Euros or dollars?", "Euros, with tax"
SILENCE = [say("[silent]")]
PLAN = [
    {"title": "Menu", "assignee": "me"},
    {"title": "Prices", "assignee": "@cook", "parent": "$1"},
]


@pytest.fixture(params=[CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def engine(request):
    return request.param


@pytest.fixture
def laptop(install, model, tmp_path, engine):
    """With no delay, a planner that is told too early is woken before its worker can ask."""
    at_once = {"ALLY_PLANNER_DELAY_SECONDS": "0"}
    return install("laptop", engine.environment(tmp_path / "laptop", model) | at_once)


def handles_of_runs(lin):
    """Whose each run was, oldest first, once all have ended."""
    handles = {agent.id: agent.handle for agent in lin.agents()}

    def ended():
        found = runs(lin)
        return all(run.ended_at for run in found) and found

    return [handles[run.agent_id] for run in reversed(until(ended, "the runs to end"))]


@story
def pricing(laptop, model, engine):
    """@ally plans. @cook blocks its subtask and then asks, and Lin answers at her terminal."""
    laptop.up()
    lin = laptop.client()
    planner = lin.change_agent(lin.agents()[0].id, AgentChange(engine=engine.name))
    new = NewAgent(handle="cook", machine_id=planner.machine_id, engine=engine.name)
    cook = NewMembership(member_id=lin.request("POST", "/agents", new, returns=Agent).id)
    lin.request("POST", f"/conversations/{general(lin).id}/members", cook)
    scripts = {
        "ally": [[ally_tool("create_tasks", tasks=PLAN)]],
        "cook": [
            [ally_tool("update_task", status="blocked", note="I need the currency.")],
            [ally_tool("announce", kind="decision_request", text=QUESTION)],
            SILENCE,
            [ally_tool("update_task", status="done", note="All is in euros.")],
        ],
    }
    requests = {"ally": [], "cook": []}

    def perform(request):
        handle = "cook" if "You are @cook" in request.text else "ally"
        requests[handle].append(request)
        return scripts[handle].pop(0) if scripts[handle] else SILENCE

    model.fallback = perform
    lin.send(general(lin).id, "@ally plan the menu")
    asked = SimpleNamespace(runs=handles_of_runs(lin), said=lin.messages(general(lin).id).items)

    with at_terminal(laptop, "send", "--to", "general", ANSWER) as terminal:
        terminal.expect(r"(?s)It woke nobody\. @cook waits for you on task 2\..*Send as answer\?")
        offered = handles_of_runs(lin)
        terminal.type("y\n")
        assert terminal.wait() == 0
    until(lambda: requests["ally"][2:], "the planner to be woken")
    return SimpleNamespace(
        asked=asked,
        offered=offered,
        answered=handles_of_runs(lin),
        said=[message.text for message in lin.messages(general(lin).id).items],
        planner=requests["ally"],
        worker=requests["cook"],
    )


def test_the_workers_question_is_announced_in_the_channel_once(pricing):
    [question] = [each for each in pricing.asked.said if each.kind == "announcement"]

    assert (question.entry.announcement, question.text) == ("decision_request", QUESTION)


def test_the_planner_is_not_woken_until_the_work_is_done(pricing):
    assert pricing.asked.runs == ["ally", "cook"]
    assert pricing.answered == ["ally", "cook", "cook", "ally"]
    assert pricing.planner[2].active_task["title"] == "Menu"


def test_a_plain_message_wakes_nobody(pricing):
    assert pricing.offered == pricing.asked.runs


def test_sent_as_the_answer_it_reaches_the_model_in_the_session_that_asked(pricing):
    asking, answered = pricing.worker[2:4]

    assert ANSWER not in asking.text
    assert ANSWER in answered.prompt
    assert "I need the currency." in answered.text
    assert answered.thread_id == asking.thread_id
    assert pricing.said.count(ANSWER) == 1
