"""The ways in and out, and one's own settings."""

import pytest
from playwright.sync_api import expect

from ally.client import ApiError, Client
from ally.protocol.members import ProfileChange
from tests.browser.screens import DEVICES, check
from tests.journeys.steps import PASSWORD
from tests.kit.browser import OUTAGE

pytestmark = pytest.mark.slow


@pytest.mark.extra
def test_the_first_link_sets_up_the_admin_and_works_once(workspace_link, visit):
    phone = DEVICES["phone"]
    visitor = visit(workspace_link.url, locale="zh-CN", timezone_id="Asia/Shanghai", **phone)
    check(visitor, phone, "保存并继续")
    visitor.field("用户名").fill("小林")
    visitor.field("密码").fill(PASSWORD)
    visitor.button("保存并继续").click()

    expect(visitor.page.get_by_role("heading", name="这里是 #general 的起点")).to_be_visible()
    me = visitor.page.request.get(f"{visitor.origin}/api/v1/me").json()
    assert (me["handle"], me["language"], me["timezone"]) == ("小林", "zh", "Asia/Shanghai")
    assert me["has_password"]

    latecomer = visit(workspace_link.url, locale="zh-CN")
    latecomer.tolerate("401")
    expect(latecomer.page.get_by_role("alert")).to_contain_text("链接已过期或已被使用")


def test_an_invited_person_joins_and_both_see_each_other_live(lin, browse, visit):
    host = browse(lin, "/people")
    host.button("Invite a person").click()
    guest = visit(host.dialog.locator("code").inner_text())
    host.button("Close").click()

    guest.tolerate("409")
    guest.field("Handle").fill("LIN")
    guest.field("Password").fill(PASSWORD)
    guest.button("Join").click()
    expect(guest.page.get_by_role("alert")).to_contain_text("is taken")
    guest.field("Handle").fill("omar")
    guest.button("Join").click()
    guest.send("Hello @lin, I am here")

    host.sidebar.get_by_role("link", name="general 1 unread").click()
    expect(host.message("I am here")).to_contain_text("omar")
    expect(host.message("I am here").locator("mark")).to_have_text("@lin")
    expect(host.sidebar.get_by_role("link", name="general", exact=True)).to_be_visible()
    host.send("Welcome")
    expect(guest.message("Welcome")).to_be_visible()


def test_signing_in_leads_where_one_was_going_and_out_leaves_no_draft(omar, visit):
    lobby = omar.create_channel("lobby")
    visitor = visit(f"{omar.url}/c/{lobby.id}")
    visitor.tolerate("401")
    visitor.field("Handle").fill("omar")
    visitor.field("Workspace").fill(omar.workspace().name)
    visitor.field("Password").fill("not the password")
    visitor.button("Sign in").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("wrong")
    visitor.field("Password").fill(PASSWORD)
    visitor.button("Sign in").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("lobby")

    visitor.composer.fill("a private thought")
    visitor.sidebar.get_by_role("link", name="Settings").click()
    visitor.button("Sign out").click()

    visitor.page.wait_for_url("**/sign-in")
    assert "private thought" not in visitor.page.evaluate("JSON.stringify(localStorage)")


def test_a_deactivated_person_is_shown_out_at_once_and_can_be_let_back(lin, omar, browse):
    admin, leaver = browse(lin, "/people"), browse(omar)
    leaver.tolerate(f"401|{OUTAGE}")

    admin.button("Deactivate").click()
    admin.button("Deactivate", admin.dialog).click()

    expect(leaver.page.get_by_role("heading", name="Sign in to Ally")).to_be_visible()
    expect(admin.page.get_by_role("listitem").last).to_contain_text("Deactivated")
    admin.button("Reactivate").click()
    expect(admin.row("@omar")).not_to_contain_text("Deactivated")


def test_language_and_theme_take_effect_and_last(lin, browse):
    visitor = browse(lin, "/settings", color_scheme="light")
    body = visitor.page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    bar = """() => [...document.querySelectorAll("meta[name=theme-color]")]
        .find(({ media }) => matchMedia(media).matches).content"""
    assert visitor.page.evaluate(bar) == "#ffffff"

    visitor.field("Theme").select_option("dark")
    visitor.field("Language").select_option("zh")
    visitor.button("Save profile").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("设置")
    visitor.page.reload()

    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("设置")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(body).not_to_have_css("background-color", light)
    assert visitor.page.evaluate(bar) == "#17181c"
    expect(visitor.row("当前浏览器").get_by_text("浏览器", exact=True)).to_be_visible()
    expect(visitor.row("终端或脚本登录")).to_be_visible()

    lin.request("PATCH", "/me", ProfileChange(language="en"))
    expect(visitor.field("Language")).to_have_value("en")


def test_a_send_token_for_one_channel_writes_under_its_own_name(lin, browse):
    visitor = browse(lin, "/settings")
    visitor.button("New token").click()
    visitor.field("What is it for?").fill("Nightly")
    visitor.field("What may it do?").select_option("send")
    visitor.field("Expires").select_option("7")
    visitor.dialog.get_by_role("checkbox", name="Only in some conversations").check()
    visitor.dialog.get_by_role("checkbox", name="#general").check()
    visitor.button("Create").click()
    [general] = lin.conversations()
    lin.send(general.id, "My own words")
    with Client(lin.url, visitor.dialog.locator("code").inner_text()) as script:
        script.send(general.id, "@lin The build is red ![](https://example.com/pixel.png)")
    visitor.button("Close").click()
    expect(visitor.row("Nightly")).to_contain_text("Read and send · Only in #general · Until")

    visitor.go(f"/c/{general.id}")
    said = visitor.message("The build is red")
    expect(said.get_by_text("Nightly", exact=True)).to_be_visible()
    expect(said.get_by_text("through a token")).to_be_visible()
    expect(said.locator("img")).to_have_count(0)
    visitor.go("/inbox")
    expect(visitor.row("Nightly mentioned you")).to_contain_text("through a token")


def test_a_token_works_until_it_is_revoked(lin, browse):
    visitor = browse(lin, "/settings")
    visitor.button("New token").click()
    visitor.field("What is it for?").fill("nightly script")
    visitor.button("Create").click()
    with Client(lin.url, visitor.dialog.locator("code").inner_text()) as script:
        assert script.me().handle == "lin"
        visitor.button("Close").click()

        row = visitor.page.get_by_role("listitem").filter(has_text="nightly script")
        visitor.button("Revoke", row).click()
        visitor.button("Revoke", visitor.dialog).click()

        expect(visitor.page.get_by_text("nightly script")).to_have_count(0)
        with pytest.raises(ApiError, match="Sign in again"):
            script.me()
