"""The Feishu page: setting up, linking, a binding, and a failed delivery."""

import pytest
from playwright.sync_api import expect

from ally.protocol.members import ProfileChange
from tests.browser.screens import DEVICES, check
from tests.kit.feishu import SECRET, FakeFeishu, refusal
from tests.kit.feishu_chats import Chat, User

pytestmark = pytest.mark.slow


def test_the_bridge_is_set_up_watched_and_mended_from_a_phone(lin, browse):
    phone = DEVICES["phone"]
    with FakeFeishu() as feishu:
        visitor = browse(lin, "/settings", **phone)
        page = visitor.page
        page.get_by_role("link", name="Set up and link").click()
        visitor.tolerate("422")
        visitor.field("App ID").fill(feishu.app_id)
        visitor.field("Domain").fill(feishu.url)
        visitor.field("App secret").fill("wrong")
        visitor.button("Check and connect").click()
        check(visitor, phone, "Check the app's id, secret and domain")
        visitor.field("App secret").fill(SECRET)
        visitor.button("Check and connect").click()
        expect(visitor.row("Ally Bot")).to_contain_text("Connected")
        visitor.button("Get a code").click()
        user, group = User(feishu, "Lin").link(visitor.text("ALLY-").inner_text()), Chat(feishu)
        expect(visitor.button("Unlink")).to_be_visible()

        visitor.go(f"/c/{lin.general.id}")
        expect(page.get_by_role("heading", name="general", level=1)).to_be_visible()
        user.say("{bot} /bind #general", group)
        group.shows("now mirrors")
        feishu.faults["send"].append(refusal(230035))
        lin.say("while muted")
        check(visitor, phone, "may not have reached Feishu")
        expect(visitor.log.get_by_role("link", name="Failed deliveries")).to_be_visible()
        page.get_by_role("link", name="Mirrored in the Feishu group 发布小组").click()
        check(visitor, phone, "code 230035")

        lin.request("PATCH", "/me", ProfileChange(language="zh"))
        visitor.button("重新发送").click()
        group.shows("while muted")
        expect(visitor.text("你的对话中没有投递失败的消息")).to_be_visible()
        visitor.button("解除绑定").click()
        visitor.button("解除绑定", page.get_by_role("dialog")).click()
        group.shows("不再")
        expect(visitor.row("发布小组")).to_have_count(0)
        lin.request("DELETE", "/feishu")
