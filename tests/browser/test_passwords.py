"""Changing and resetting a password, and opening a link that is for someone else."""

import pytest
from playwright.sync_api import expect

from ally.client import ApiError
from ally.protocol.base import Empty
from ally.protocol.members import Link, ProfileChange
from tests.browser.screens import check
from tests.journeys.steps import PASSWORD
from tests.kit.browser import OUTAGE

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]


def expect_signed_out(visitor):
    expect(visitor.page.get_by_role("heading", name="Sign in to Ally")).to_be_visible()


def signed_in_as(visitor):
    return visitor.page.request.get(f"{visitor.origin}/api/v1/me").json()["handle"]


def tick(visitor, name):
    visitor.page.get_by_role("checkbox", name=name).check()


def change_password(visitor, old, new):
    visitor.field("Current password").fill(old)
    visitor.field("New password").fill(new)
    visitor.button("Set password").click()


def reset_link(lin, person):
    return lin.request("POST", f"/members/{person.me().id}/password-reset", Empty(), returns=Link)


def test_a_new_password_shows_other_browsers_out_and_can_take_tokens(omar, browse, device):
    other, visitor = browse(omar), browse(omar, "/settings", **device)
    other.tolerate(f"401|{OUTAGE}")
    visitor.button("Set password").scroll_into_view_if_needed()
    check(visitor, device, "Your tokens: Sign-in.")

    change_password(visitor, PASSWORD, "a second password")

    expect_signed_out(other)
    expect(visitor.text("your other browsers are signed out")).to_be_visible()
    expect(visitor.button("Revoke")).to_have_count(1)
    assert omar.me().handle == "omar"

    tick(visitor, "Revoke my API tokens too")
    change_password(visitor, "a second password", "a third password")

    expect(visitor.button("Revoke")).to_have_count(0)
    with pytest.raises(ApiError, match="Sign in again"):
        omar.me()
    assert signed_in_as(visitor) == "omar"


def test_a_reset_link_ends_nothing_until_a_password_is_chosen(lin, omar, browse, visit, device):
    admin = browse(lin, "/people", **device)
    admin.button("Reset password").click()
    check(admin, device, "Each machine's connection")
    admin.button("Create the link").click()
    check(admin, device, "Nothing has ended yet")

    forgetful = visit(admin.dialog.locator("code").inner_text(), **device)
    forgetful.tolerate("409")
    check(forgetful, device, "Each machine's connection")
    expect(forgetful.field("Handle")).to_have_value("omar")
    assert omar.me().has_password

    forgetful.field("Handle").fill("lin")
    forgetful.field("Password").fill("something memorable")
    forgetful.button("Save and continue").click()
    expect(forgetful.page.get_by_role("alert")).to_contain_text("is taken")
    forgetful.field("Handle").fill("omar")
    forgetful.button("Save and continue").click()

    expect(forgetful.composer).to_be_visible()
    with pytest.raises(ApiError, match="Sign in again"):
        omar.me()


@pytest.mark.extra
def test_a_reset_can_show_a_person_out_at_once(lin, omar, browse):
    admin, thief = browse(lin, "/people"), browse(omar)
    thief.tolerate(f"401|{OUTAGE}")
    admin.button("Reset password").click()
    tick(admin, "End all of these now")

    admin.button("Sign out and create the link").click()

    expect_signed_out(thief)
    check(admin, {}, "@omar is signed out everywhere")
    admin.go("/audit")
    expect(admin.text("Signed them out everywhere at once")).to_be_visible()


@pytest.mark.extra
def test_an_admin_who_opens_a_reset_link_is_asked_first(lin, omar, browse, device):
    link = reset_link(lin, omar)
    admin = browse(lin, **device)
    admin.composer.fill("a private thought")

    admin.page.goto(link.url)
    check(admin, device, "resets the password of @omar")
    expect(admin.text("@lin has no other way in")).to_be_visible()
    admin.button("Stay signed in").click()

    expect(admin.composer).to_have_value("a private thought")
    assert omar.me().has_password

    admin.page.goto(link.url)
    admin.button("Use the link here").click()
    admin.field("Password").fill("something memorable")
    admin.button("Save and continue").click()

    expect(admin.composer).to_be_visible()
    assert signed_in_as(admin) == "omar"
    assert "private thought" not in admin.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.extra
def test_an_invite_asks_first_too(lin, browse, device):
    admin = browse(lin, **device)

    admin.page.goto(lin.invite())
    check(admin, device, "invites a new person")
    admin.button("Use the link here").click()
    check(admin, device, "Display name")
    admin.field("Handle").fill("mei")
    admin.field("Password").fill(PASSWORD)
    admin.button("Join").click()

    expect(admin.composer).to_be_visible()
    assert signed_in_as(admin) == "mei"


@pytest.mark.extra
def test_a_sign_in_link_asks_only_if_it_is_someone_elses(lin, omar, browse):
    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    own, others = (
        person.request("POST", "/me/sign-in-links", Empty(), returns=Link) for person in (omar, lin)
    )
    visitor = browse(omar, "/people")

    visitor.page.goto(own.url)
    expect(visitor.composer).to_be_visible()
    visitor.page.goto(others.url)
    visitor.button("简体中文").click()
    check(visitor, {}, "你当前已登录为 @omar")
    assert signed_in_as(visitor) == "omar"
    visitor.button("在此使用该链接").click()

    expect(visitor.text("你已登录。")).to_be_visible()
    assert signed_in_as(visitor) == "lin"
