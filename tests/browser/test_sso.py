"""Single sign-on in the web app, with a real provider."""

import pytest
from playwright.sync_api import expect

from ally.cli.account import new_sign_in_url
from ally.protocol.base import Empty
from ally.protocol.members import Link
from ally.protocol.sso import Sso, SsoChange, SsoSetup
from tests.browser.screens import check
from tests.kit.oidc import sign_in_there

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]


def set_up(admin, provider):
    uri = admin.request("GET", "/sso", returns=Sso).redirect_uri
    admin.request("PUT", "/sso", SsoSetup(**provider.register(uri)))


def test_an_admin_sets_it_up_and_turns_passwords_off_and_people_still_get_in(
    lin, omar, provider, browse, visit, device, install
):
    admin = browse(lin, "/settings", **device)
    admin.tolerate("409")
    admin.page.get_by_role("region", name="Single sign-on").get_by_role("link").click()
    client = provider.register(admin.page.locator("pre").inner_text())
    labels = {"issuer": "Issuer", "name": "Name", "client_id": "Client id"}
    for name, label in (labels | {"client_secret": "Client secret"}).items():
        admin.field(label).fill(client[name])
    admin.button("Check and save").click()
    admin.field("Groups").fill("dev team\n\n")
    expect(admin.field("Client secret")).to_have_value("")
    expect(admin.field("Issuer")).to_have_value(provider.issuer)
    admin.button("Save rules").click()
    admin.page.get_by_role("switch").click()
    check(admin, device, "That could lock you out")

    admin.go("/settings")
    admin.button("Link my account").click()
    sign_in_there(admin, provider, "lin")
    check(admin, device, "Your account is linked")
    admin.button("Continue to Ally").click()
    check(admin, device, "Linked to lin@acme.test")
    admin.page.get_by_role("link", name="Manage").click()
    admin.page.get_by_role("switch").click()
    admin.until(lambda: not lin.request("GET", "/sso", returns=Sso).passwords, "the change")
    check(admin, device, "Not linked yet: @omar")
    admin.go("/settings")
    expect(admin.text("Passwords are off in this workspace")).to_be_visible()
    expect(admin.field("New password")).to_have_count(0)

    # Someone new begins in a terminal.
    laptop, workspace = install(), lin.workspace().name
    login = laptop.start("login", lin.url, "--workspace", workspace)
    url, code = login.expect(r"open (\S+) and enter this code:\s+(\S+)").groups()
    provider.knows("kai", groups=["dev team"], name="Kai Chen")
    kai = visit(url, **device)
    kai.tolerate("401")
    kai.field("Workspace").fill(workspace)
    check(kai, device, "Continue with Acme ID")
    expect(kai.field("Password")).to_have_count(0)
    kai.button("Continue with Acme ID").click()
    sign_in_there(kai, provider, "kai")
    check(kai, device, "You are kai@acme.test")
    kai.button("Join").click()
    kai.field("Code").fill(code)
    check(kai, device, "That terminal will act as @kai")
    kai.button("Confirm").click()
    assert login.wait() == 0
    assert laptop.client().me().display_name == "Kai Chen"

    reset = lin.request("POST", f"/members/{omar.me().id}/password-reset", Empty(), returns=Link)
    late = visit(reset.url, **device)
    check(late, device, "The link to their Acme ID account")
    expect(late.field("Password")).to_have_count(0)
    late.button("Continue with Acme ID").click()
    sign_in_there(late, provider, "omar")
    late.page.wait_for_url(lambda url: url.startswith(lin.url) and "/sso/" not in url)

    admin.go("/audit")
    check(admin, device, "Admitted by their group")
    expect(admin.text("Admits the groups dev team")).to_be_visible()
    expect(admin.row("@omar linked an account")).to_be_visible()


def test_a_stranger_is_told_why_not_and_an_invite_lets_them_in(lin, provider, visit, device):
    set_up(lin, provider)
    eve = visit(f"{lin.url}/sign-in", locale="zh-CN", **device)
    eve.tolerate("403")
    eve.field("工作区").fill(lin.workspace().name)
    check(eve, device, "或使用密码")
    eve.button("通过 Acme ID 继续").click()
    sign_in_there(eve, provider, "eve")
    check(eve, device, "该账号未获准进入本工作区")

    eve.page.goto(lin.invite())
    check(eve, device, "或使用密码")
    eve.button("通过 Acme ID 继续").click()  # The provider remembers her.
    expect(eve.field("用户名")).to_have_value("eve")
    eve.button("加入").click()
    eve.page.wait_for_url(lambda url: "/sso/" not in url)
    eve.go("/settings")
    check(eve, device, "已关联 eve@acme.test")


def test_a_sign_in_link_offers_to_link_an_account_until_there_is_one(lin, provider, visit):
    set_up(lin, provider)
    first = visit(new_sign_in_url(lin))
    first.button("Continue with Acme ID").click()
    sign_in_there(first, provider, "lin")
    first.button("Continue to Ally").click()
    expect(first.sidebar).to_be_visible()

    second = visit(new_sign_in_url(lin))
    expect(second.sidebar).to_be_visible()
    second.go("/settings")
    second.tolerate("409")
    second.button("Unlink").click()
    second.button("Unlink", second.dialog).click()
    expect(second.dialog).to_contain_text("Set a password first")


def test_no_link_signs_a_browser_in_or_sends_it_to_another_site(lin, provider, visit):
    set_up(lin, provider)
    lin.request("PATCH", "/sso", SsoChange(domains=["acme.test"]))
    elsewhere = provider.issuer.removeprefix("http:") + "/elsewhere"
    kai = visit(f"{lin.url}/sign-in?next={elsewhere}")
    kai.field("Workspace").fill(lin.workspace().name)
    kai.button("Continue with Acme ID").click()
    kai.page.wait_for_url(f"{provider.issuer}/**")
    sign_in_there(kai, provider, "kai")
    expect(kai.button("Join")).to_be_visible()

    victim = visit(kai.page.url)
    victim.tolerate("401")
    expect(victim.text("was begun elsewhere")).to_be_visible()

    kai.button("Join").click()
    expect(kai.sidebar).to_be_visible()
    assert kai.page.url.startswith(lin.url)
