"""The parts of a planner and two workers, who carry one job from a thread to a reviewed result.

Each part is chosen by what its prompt says of the active task, so runs may come in any order.
"""

import re

from ally.cli.starter import CHANNEL
from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.machines import Machine
from tests.kit.model import add_file, ally_tool, say, think
from tests.kit.waiting import until

REQUEST = "plan a price list for the shop"
ROOT = "Publish a price list"
WELCOME = "Write the welcome"
PRICES = "Work out the prices"
PAGE = "Put the page together"
QUESTION = "Should the prices be in **euros** or **dollars**? I suggest euros. Reply here."

_WELCOME = "# Corner shop\n\nFresh tea and coffee, every day from eight."
_COSTS = {"tea": "4.50", "coffee": "6.00", "biscuits": "1.20"}
_SILENCE = say("[silent]")


def add_workers(client, box_name):
    """@writer works beside @ally, and @clerk on the machine of that name, once it is online."""

    def box_ids():
        machines = client.request("GET", "/machines", returns=Page[Machine]).items
        return [machine.id for machine in machines if machine.online and machine.name == box_name]

    (box_id,) = until(box_ids, f"{box_name} to come online", 60)
    (planner,) = client.agents()
    (channel,) = [each for each in client.conversations() if each.name == CHANNEL]
    for handle, about, machine_id in (
        ("writer", "Writes and lays out pages.", planner.machine_id),
        ("clerk", "Keeps the shop's figures.", box_id),
    ):
        new = NewAgent(handle=handle, description=about, machine_id=machine_id, engine="codex")
        worker = client.request("POST", "/agents", new, returns=Agent)
        path = f"/conversations/{channel.id}/members"
        client.request("POST", path, NewMembership(member_id=worker.id))


def plan():
    yield [think("**Seeing who can help.**"), ally_tool("list_members")]
    tasks = [
        _planned(ROOT, "@ally", "One page, with a welcome and every price."),
        _planned(WELCOME, "@writer", "Two lines, in welcome.md.", parent="$1"),
        _planned(PRICES, "@clerk", "Tea, coffee and biscuits, in prices.md.", parent="$1"),
        _planned(PAGE, "@writer", "Join the two in page.md, and ask for a review.", parent="$1")
        | {"blocked_by": ["$2", "$3"]},
    ]
    if "Nothing was opened" in (yield [ally_tool("create_tasks", tasks=tasks)]):
        yield [say("I need @writer and @clerk for that. Ask me in #general, where they are.")]
    yield [say("The welcome and the prices go side by side. The page waits for both.")]


def part_in(task, records):
    """`records` are the prompt's lines of JSON: the task's subtasks, and the new messages."""
    said = [each["text"] for each in records if each.get("text")]
    actions = {each["activity"].get("action") for each in records if "activity" in each}
    if actions & {"assigned", "ready"} and task["title"] in _OPENINGS:
        return _OPENINGS[task["title"]](task)
    if (task["title"], task["status"]) == (PRICES, "in_progress") and said:
        return _set_prices(answer=said[-1])
    if (task["title"], task["status"]) == (PAGE, "in_progress") and said:
        return _revise_page(findings=said[-1])
    subtasks = {each["status"] for each in records if each.get("parent") == task["task"]}
    if task["status"] == "in_progress" and subtasks == {"done"}:
        return _complete()
    return _wait()


def _write_welcome(task):
    yield [think("**Keeping it to two lines.**"), add_file("welcome.md", _WELCOME)]
    yield [ally_tool("update_task", status="done", note="It is in `welcome.md`.")]
    yield [_SILENCE]


def _ask_for_currency(task):
    found = "I have all three amounts, but nothing says in which currency."
    yield [ally_tool("add_checkpoint", text=found, next_step="Write prices.md")]
    yield [ally_tool("update_task", status="blocked", note="The currency is not decided.")]
    yield [ally_tool("announce", kind="decision_request", text=QUESTION)]
    yield [_SILENCE]


def _set_prices(answer):
    sign = "$" if re.search(r"dollar|usd|\$|美元", answer, re.I) else "€"
    prices = ", ".join(f"{item} {sign}{cost}" for item, cost in _COSTS.items())
    yield [add_file("prices.md", prices)]
    yield [ally_tool("update_task", status="done", note=f"The prices: {prices}.")]
    yield [_SILENCE]


def _assemble_page(task):
    job = yield [think("**Fetching the prices.**"), ally_tool("get_task", task=task["parent"])]
    prices = dict(re.findall(r"([a-z]+) ([$€]\d+\.\d+)", job))
    page = "\n".join([_WELCOME, "", *(f"- {item}: {price}" for item, price in prices.items())])
    yield [add_file("page.md", page)]
    yield [ally_tool("add_artifact", kind="report", title="Price list", content=page)]
    yield [ally_tool("request_review", text="The page is attached. Is anything missing?")]
    invitation = f"The page is ready. Open {task['task']} to request changes or approve it."
    yield [ally_tool("announce", kind="review_request", text=invitation)]
    yield [_SILENCE]


def _revise_page(findings):
    yield [think("**Reading the findings.**"), add_file("footnote.md", findings)]
    yield [ally_tool("add_artifact", kind="report", title="Footnote", content=findings)]
    yield [ally_tool("request_review", text="I put your words in a footnote. Please look again.")]
    yield [_SILENCE]


def _complete():
    result = "The price list is finished and approved. It is `page.md`, in the writer's project."
    yield [ally_tool("update_task", status="done", note=result)]
    yield [_SILENCE]


def _wait():
    yield [_SILENCE]


def _planned(title, assignee, description, **more):
    return {"title": title, "assignee": assignee, "description": description, **more}


_OPENINGS = {WELCOME: _write_welcome, PRICES: _ask_for_currency, PAGE: _assemble_page}
