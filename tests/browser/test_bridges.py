"""A chat service's page: setting up, linking, a binding, a failed delivery and a refusal."""

import pytest
from playwright.sync_api import expect

from ally.protocol.members import ProfileChange
from tests.browser.screens import DEVICES, check
from tests.kit.chat_services import on_each_service

pytestmark = [pytest.mark.slow, on_each_service]

LABELS = {
    "app_id": "App ID",
    "app_secret": "App secret",
    "domain": "Domain",
    "bot_token": "Bot token",
    "app_token": "App-level token",
    "api_url": "API address",
}
WRONG = {
    "feishu": ("App secret", "wrong", "Check the app's id, secret and domain"),
    "slack": ("Bot token", "xoxb-wrong", "Slack refuses the bot token"),
}


def test_the_bridge_is_set_up_watched_and_mended_from_a_phone(lin, browse, fake_service):
    phone = DEVICES["phone"]
    with fake_service() as service:
        visitor = browse(lin, "/settings", **phone)
        page, (secret, wrong, remedy) = visitor.page, WRONG[service.name]
        page.get_by_role("link", name=f"Set up and link {service.title}").click()
        visitor.tolerate("422")
        for name, value in service.credentials.items():
            visitor.field(LABELS[name]).fill(value)
        visitor.field(secret).fill(wrong)
        visitor.button("Check and connect").click()
        check(visitor, phone, remedy)
        visitor.field(secret).fill(service.secret)
        visitor.button("Check and connect").click()
        expect(visitor.text("Connected")).to_be_visible()
        visitor.button("Get a code").click()
        user, group = service.user("Lin").link(visitor.text("ALLY-").inner_text()), service.group()
        expect(visitor.button("Unlink")).to_be_visible()

        visitor.go(f"/c/{lin.general.id}")
        expect(page.get_by_role("heading", name="general", level=1)).to_be_visible()
        user.say("{bot} /bind #general", group)
        group.shows("now mirrors")
        service.faults["send"].append(service.muted)
        lin.say("while muted")
        check(visitor, phone, f"may not have reached {service.title}")
        expect(visitor.log.get_by_role("link", name="Failed deliveries")).to_be_visible()
        page.get_by_role("link", name=f"{service.group_word} 发布小组").click()
        check(visitor, phone, service.muted_reason)

        lin.request("PATCH", "/me", ProfileChange(language="zh"))
        visitor.button("重新发送").click()
        group.shows("while muted")
        expect(visitor.text("你的对话中没有投递失败的消息")).to_be_visible()
        visitor.button("解除绑定").click()
        visitor.button("解除绑定", page.get_by_role("dialog")).click()
        group.shows("不再")
        expect(visitor.row("发布小组")).to_have_count(0)

        service.suspended = True
        user.say("{bot} /help")
        check(visitor, phone, "需要管理员处理")
        visitor.go("/inbox")
        check(visitor, phone, service.suspended_reason)
        lin.request("DELETE", service.path)
