"""What a new password and a reset end, and whom a link may make of a browser."""

import pytest

from tests.kit.api import Api, Body, refused
from tests.kit.team import PASSWORD, Person

pytestmark = pytest.mark.extra("postgres")

NEW = {"password": "another password", "current_password": PASSWORD}


class Browser(Api):
    """It says its origin, and keeps the cookie that it is given."""

    cookie = ""

    @property
    def headers(self):
        return {"Origin": self.server.url} | ({"Cookie": self.cookie} if self.cookie else {})

    def raw(self, *arguments, **options):
        response = super().raw(*arguments, **options)
        self.cookie = response.headers.get("set-cookie", self.cookie).partition(";")[0]
        return response


def browser_of(person):
    browser = Browser(person.server)
    signed_in = browser.post("/sign-in/link", code=person.post("/me/sign-in-links").code)
    browser.tab = Person(person.team, signed_in)  # Goes on with this token, whatever the cookie.
    return browser


def listening(person):
    events = person.events(signals=True)
    events.through("caught_up")
    return events


def sign_in(team, password=PASSWORD):
    return team.stranger.post("/sign-in", handle="omar", password=password, workspace=team.name)


def reset(team, **terms):
    return team.lin.post(f"/members/{team.omar.id}/password-reset", **terms)


def test_a_new_password_signs_out_ones_other_browsers_and_nothing_else(team):
    here, there, lins = browser_of(team.omar), browser_of(team.omar), browser_of(team.lin)
    own_events, events = listening(here.tab), listening(there.tab)
    with refused("wrong_password"):
        here.put("/me/password", **NEW | {"current_password": "a guess"})
    assert there.get("/me").handle == "omar"

    here.put("/me/password", **NEW)

    with refused("bad_token", 401):
        there.get("/me")
    assert events.close_code() == 4401
    assert lins.get("/me").handle == "lin"
    assert team.omar.get("/me").handle == "omar"
    here.patch("/me", language="zh")
    assert own_events.through("me.updated", language="zh")


def test_a_first_password_signs_out_other_browsers_too(team):
    browser = browser_of(team.lin)

    team.lin.put("/me/password", password=PASSWORD)

    with refused("bad_token"):
        browser.get("/me")


def test_a_new_password_ends_the_links_that_would_sign_one_in_but_no_invite(team):
    lin = team.lin
    links = [lin.post("/me/sign-in-links"), lin.post(f"/members/{lin.id}/password-reset")]
    invite = lin.post("/invites")

    lin.put("/me/password", password=PASSWORD)

    for link in links:
        with refused("bad_link"):
            team.stranger.post("/sign-in/link", code=link.code)
    assert team.stranger.post("/join", code=invite.code, handle="mei", password=PASSWORD).token


@pytest.mark.store_matters
def test_a_new_password_revokes_the_other_tokens_if_asked(team):
    here = browser_of(team.omar)
    script = Person(team, Body(token=here.post("/tokens", name="script").token, member=team.omar))
    events = listening(script)
    team.omar.machine.connect()
    assert [each.browser for each in here.list("/tokens")] == [False, True, False]

    here.put("/me/password", **NEW, revoke_tokens=True)

    assert events.close_code() == 4401
    assert [each.current for each in here.list("/tokens")] == [True]
    assert here.list("/machines")[0].online
    assert team.lin.list("/audit")[0].detail == {"tokens": "revoked"}


def test_a_reset_can_end_everything_before_its_link_is_opened(team):
    browser = browser_of(team.omar)
    events = listening(browser.tab)
    team.omar.machine.connect()
    with refused("admin_only"):
        team.mei.post(f"/members/{team.omar.id}/password-reset", end_now=True)
    with refused("own_password", 409):
        team.lin.post(f"/members/{team.lin.id}/password-reset", end_now=True)

    link = reset(team, end_now=True)

    assert events.close_code() == 4401
    assert team.omar.machine.expect("refusal").code == "bad_token"
    with refused("bad_token"):
        team.omar.get("/me")
    with refused("bad_sign_in"):
        sign_in(team)
    assert team.lin.list("/audit")[0].detail == {"purpose": "reset", "access": "ended"}
    again = Person(team, team.stranger.post("/sign-in/link", code=link.code))
    again.put("/me/password", password="a new password")
    assert sign_in(team, "a new password").member.id == team.omar.id


def test_a_new_reset_link_replaces_the_one_before(team):
    astray, link = reset(team), reset(team)

    with refused("bad_link"):
        team.stranger.post("/sign-in/link", code=astray.code)
    assert team.stranger.post("/sign-in/link", code=link.code).member.handle == "omar"


def test_a_preview_says_what_a_link_would_do_and_does_none_of_it(team):
    link, admins = reset(team), browser_of(team.lin)

    seen = admins.post("/sign-in/link/preview", code=link.code)
    invite = team.stranger.post("/sign-in/link/preview", code=team.lin.post("/invites").code)

    assert (seen.purpose, seen.handle, seen.workspace) == ("reset", "omar", team.name)
    assert seen.replaces.handle == "lin"
    assert (invite.purpose, invite.handle, invite.replaces) == ("invite", None, None)
    assert team.omar.get("/me").has_password
    team.stranger.post("/sign-in/link", code=link.code)
    with refused("bad_link", 401):
        admins.post("/sign-in/link/preview", code=link.code)


def link_to_someone_else(team, kind):
    """The route that takes such a link, and its body."""
    if kind == "invite":
        code = team.lin.post("/invites").code
        return "/join", {"code": code, "handle": "mei", "password": PASSWORD}
    issue = {
        "reset": lambda: reset(team),
        "sign-in": lambda: team.omar.post("/me/sign-in-links"),
        "workspace": lambda: team.lin.post("/workspaces", name=f"{team.name} too"),
    }
    return "/sign-in/link", {"code": issue[kind]().code}


@pytest.mark.parametrize("kind", ["reset", "sign-in", "workspace", "invite"])
def test_a_link_makes_someone_else_of_a_signed_in_browser_only_if_told_to(team, kind):
    browser = browser_of(team.lin)
    other_tab = listening(browser.tab)
    route, body = link_to_someone_else(team, kind)

    with refused("already_signed_in", 409):
        browser.post(route, **body)
    assert browser.get("/me").handle == "lin"
    assert team.omar.get("/me").has_password

    became = browser.post(route, **body, switch_account=True).member

    assert browser.get("/me").id == became.id != team.lin.id
    assert other_tab.close_code() == 4401


def test_ones_own_link_needs_no_asking_and_leaves_ones_other_tabs(team):
    browser, code = browser_of(team.lin), team.lin.post("/me/sign-in-links").code

    assert browser.post("/sign-in/link/preview", code=code).replaces is None
    browser.post("/sign-in/link", code=code)

    assert browser.tab.get("/me").handle == "lin"


def test_a_cookie_that_was_signed_out_is_nobody_to_replace(team):
    browser = browser_of(team.lin)
    browser.tab.post("/sign-out")

    assert browser.post("/sign-in/link", code=reset(team).code).member.handle == "omar"


def test_signing_in_as_someone_else_signs_the_browsers_last_person_out(team):
    browser = browser_of(team.lin)
    omars = {"handle": team.omar.get("/me").handle, "workspace": team.name}
    with refused("bad_sign_in"):
        browser.post("/sign-in", **omars, password="a guess")
    assert browser.tab.get("/me").handle == "lin"

    browser.post("/sign-in", **omars, password=PASSWORD)

    with refused("bad_token"):
        browser.tab.get("/me")
