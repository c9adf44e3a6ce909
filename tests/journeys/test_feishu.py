"""The assistant from a chat window, with real processes, the real Codex and a fake Feishu."""

import asyncio
import json
import threading
from datetime import UTC, datetime, timedelta

import pytest

from ally.protocol.members import ProfileChange
from tests.journeys.steps import answers_to, runs
from tests.journeys.test_schedule import BRIEF
from tests.kit.feishu import SECRET, FakeFeishu
from tests.kit.feishu_chats import Chat, User
from tests.kit.model import ally_tool, escalated, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def feishu():
    with FakeFeishu() as fake:
        yield fake


def connect(ally, feishu):
    """Set the bridge up from a terminal, and link the admin."""
    options = ["--app-id", feishu.app_id, "--app-secret", SECRET, "--domain", feishu.url]
    guide = ally("feishu", "setup", *options).stdout
    assert f"Ally Bot ({feishu.app_id}) is connected" in guide
    assert "im:message.group_msg" in guide
    return User(feishu, "林").link(ally("feishu", "link").stdout)


def hold(feishu, name, *, once_done):
    """The next such call never gets its answer. The event says that it has come."""
    came = threading.Event()

    async def fault(call):
        if once_done:
            await call()
        came.set()
        await asyncio.Event().wait()

    feishu.faults[name].append(fault)
    return came


def test_a_person_asks_approves_schedules_and_goes_on_in_the_web_app(laptop, model, ally, feishu):
    server, web = laptop.up(), laptop.client()
    web.request("PATCH", "/me", ProfileChange(language="zh"))
    assert "not set up" in ally("feishu", "status", code=1).stderr
    lin, group = connect(ally, feishu), Chat(feishu)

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
    assert "#general is mirrored in 发布小组." in ally("feishu", "status").stdout
    assert json.loads(ally("feishu", "status", "--json").stdout)["failures"] == []
    assert (SECRET in server.output, "the-ticket" in server.output) == (False, False)
    ally("feishu", "remove", "--yes")
    until(lambda: not feishu.sockets, "the connection to close")


def test_copies_and_kills_lose_and_double_nothing(laptop, model, ally, feishu):
    laptop.environment["ALLY_BRIDGE_LEASE_SECONDS"] = "3"
    server, web = laptop.up(), laptop.client()
    lin = connect(ally, feishu)
    model.push([say("The one answer")], [say("The other answer")])

    # Killed between a send and its confirmation.
    sent = hold(feishu, "send", once_done=True)
    twice = lin.write("sent twice at once")
    assert [ack.result(3).code for ack in [lin.deliver(twice), lin.deliver(twice)]] == [200, 200]
    assert sent.wait(60)

    # And between an event's commit and its acknowledgement, which Feishu never gets.
    feishu.files["notes"], fetching = b"notes", hold(feishu, "download", once_done=False)
    [line] = feishu.sockets
    feishu.unheard.add(line)
    unacknowledged = lin.write({"file_key": "notes", "file_name": "notes.txt"}, kind="file")
    lost = lin.deliver(unacknowledged)
    assert fetching.wait(60)
    server.kill()
    del feishu.messages[unacknowledged.message_id]  # So that only the commit can have kept it.

    laptop.up()
    lin.chat.shows("The other answer")
    for again in (twice, unacknowledged):
        assert lin.deliver(again).result(3).code == 200
    lin.say("/status")
    lin.chat.shows("Tokens today")

    assert not lost.done()
    assert sum(b"The one answer" in call for call in feishu.calls["send"]) == 2
    assert (lin.chat.count("The one answer"), lin.chat.count("The other answer")) == (1, 1)
    assert [run.state for run in runs(web)] == ["completed", "completed"]
    texts = [message.text for message in web.messages(runs(web)[0].conversation_id).items]
    assert texts == ["sent twice at once", "The one answer", "", "The other answer"]
