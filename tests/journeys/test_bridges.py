"""Ally from a chat window, with real processes, the real Codex and a fake of each service."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from ally.protocol.members import ProfileChange
from tests.journeys.steps import answers_to, runs
from tests.journeys.test_schedule import BRIEF
from tests.kit.chat_service import ACK_SECONDS, comes_to_say
from tests.kit.chat_services import on_each_service
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, escalated, say, shell
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, on_each_service]


@pytest.fixture
def service(fake_service):
    with fake_service() as fake:
        yield fake


def connect(ally, service):
    """Set the bridge up from a terminal, and link the admin."""
    guide = ally(service.name, "setup", *service.options).stdout
    assert " is connected to " in guide
    assert f"ally {service.name} link" in guide
    return service.user("林").link(ally(service.name, "link").stdout)


@pytest.mark.extra("feishu")
def test_work_is_asked_for_approved_reviewed_and_merged_from_a_chat(laptop, model, ally, service):
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    git(shop, "config", "user.name", "Lin")
    git(shop, "config", "user.email", "lin@example.com")
    (shop / "ally.toml").write_text("worktrees.check = 'grep coffee menu'")
    laptop.up()
    ally("setup", "--handle", "cook", "--project", str(shop))
    ally("project", "trust", "--yes", "--project", str(shop))
    lin = connect(ally, service)
    lin.say("{bot} /use @cook")
    lin.chat.shows("now talks to @cook")

    def sort_the_attachment(asked):
        [path] = re.findall(r"^fil_\w+: (.+)$", asked.prompt, re.MULTILINE)
        return [escalated(f"sort {path} > {shop}/sorted.csv")]

    model.push(sort_the_attachment, [ally_tool("send_message", files=["sorted.csv"])])
    model.push([say("Sorted.")])
    lin.say("sort this", files={"sales.csv": b"tea,3\ncoffee,9\n"})
    card = lin.chat.shows("needs your approval")
    assert not (shop / "sorted.csv").exists()
    lin.click(card, "Allow once")
    lin.chat.shows("@cook\nSorted.")
    assert lin.chat.files == [b"coffee,9\ntea,3\n"]

    def work(asked):
        """The task is opened in one turn, and done in its own worktree in the next."""
        return steps.pop(0) if steps else [say("[silent]")]

    steps = [
        [ally_tool("create_tasks", tasks=[{"title": "Add coffee", "assignee": "me"}])],
        [say("[silent]")],
        [shell("echo coffee >> menu")],
        [ally_tool("request_review", text="It is on the menu.")],
    ]
    model.fallback = work
    lin.say("put the best seller on the menu")
    card = lin.chat.shows("asks for your review")
    assert "Its check passed." in card.words
    lin.click(card, "Show the changes")
    assert lin.chat.shows("+coffee").code == ["@@ -1 +1,2 @@\n tea\n+coffee"]
    assert (shop / "menu").read_text() == "tea\n"
    lin.click(card, "Approve and merge")
    comes_to_say(card, "It is merged into main.")
    assert git(shop, "show", "main:menu").splitlines() == ["tea", "coffee"]


@pytest.mark.extra("slack")
def test_a_person_asks_approves_schedules_and_goes_on_in_the_web_app(laptop, model, ally, service):
    server, web = laptop.up(), laptop.client()
    web.request("PATCH", "/me", ProfileChange(language="zh"))
    assert "not set up" in ally(service.name, "status", code=1).stderr
    lin, group = connect(ally, service), service.group()

    model.push([escalated("touch 报告.txt")], [say("文件已创建。")])
    lin.say("帮我创建报告文件")
    card = lin.chat.shows("touch 报告.txt")
    assert not (laptop.home.projects / "starter/报告.txt").exists()
    lin.click(card, "允许一次")
    lin.chat.shows("文件已创建。")
    assert (laptop.home.projects / "starter/报告.txt").exists()
    first = model.requests[0]
    assert "帮我创建报告文件" in first.prompt

    def schedule(request):
        """On a slow machine the moment may pass before the call arrives, and it is made again."""
        if any("scheduled_task" in record for record in request.records):
            return [say("今日工作表")]
        if "Scheduled." in (request.last_output or ""):
            return [say("已安排。")]
        soon = datetime.now(UTC) + timedelta(seconds=2)
        return [ally_tool("create_schedule", when={"at": soon.isoformat()}, brief=BRIEF)]

    model.fallback = schedule
    lin.say("{bot} /bind #general", group)
    lin.say("{bot} 稍后把今天的工作整理成表格", group)
    group.shows("已安排。")
    assert group.shows("今日工作表").words == "@ally · Daily table\n今日工作表"
    assert lin.chat.count("今日工作表") == 0

    model.push([say("叫报告.txt。")])
    dm = web.open_dm(web.agents()[0].id)
    assert answers_to(web, web.send(dm.id, "那个文件叫什么？")) == ["叫报告.txt。"]
    assert model.requests[-1].thread_id == first.thread_id
    assert "#general is mirrored in 发布小组." in ally(service.name, "status").stdout
    assert json.loads(ally(service.name, "status", "--json").stdout)["failures"] == []
    assert (service.secret in server.output, "the-ticket" in server.output) == (False, False)
    ally(service.name, "remove", "--yes")
    until(lambda: not service.sockets, "the connection to close")


def test_copies_and_kills_lose_and_double_nothing(laptop, model, ally, service):
    laptop.environment["ALLY_BRIDGE_LEASE_SECONDS"] = "3"
    server, web = laptop.up(), laptop.client()
    lin = connect(ally, service)
    model.push([say("The one answer")], [say("The other answer")])

    # Killed between a send and its confirmation.
    sent = service.hold("send", once_done=True)
    twice = lin.write("sent twice at once")
    assert all(ack.result(ACK_SECONDS) for ack in [lin.deliver(twice), lin.deliver(twice)])
    assert sent.wait(60)

    # And between an event's commit and its acknowledgement, which the service never gets.
    fetching = service.hold("download", once_done=False)
    [line] = service.sockets
    service.unheard.add(line)
    unacknowledged = lin.write("", files={"notes.txt": b"notes"})
    lost = lin.deliver(unacknowledged)
    assert fetching.wait(60)
    server.kill()
    del service.messages[unacknowledged.id]  # So that only the commit can have kept it.

    laptop.up()
    lin.chat.shows("The other answer")
    for again in (twice, unacknowledged):
        assert lin.deliver(again).result(ACK_SECONDS)
    lin.say("{bot} /status")
    lin.chat.shows("Tokens today")

    assert not lost.done()
    # Feishu is sent it again under its key, and in Slack it is looked for.
    tries = sum(b"The one answer" in call for call in service.calls["send"])
    assert tries == {"feishu": 2, "slack": 1}[service.name]
    assert (lin.chat.count("The one answer"), lin.chat.count("The other answer")) == (1, 1)
    assert [run.state for run in runs(web)] == ["completed", "completed"]
    texts = [message.text for message in web.messages(runs(web)[0].conversation_id).items]
    assert texts == ["sent twice at once", "The one answer", "", "The other answer"]
