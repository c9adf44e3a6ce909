"""Whom single sign-on lets in, and as whom, with a real provider."""

import pytest

from tests.kit.api import refused
from tests.kit.oidc import SingleSignOn
from tests.kit.team import PASSWORD, Person

pytestmark = [pytest.mark.slow, pytest.mark.extra("postgres")]


def audited(team, action):
    return [each.detail for each in team.lin.list("/audit") if each.action == action]


@pytest.mark.store_matters
def test_by_default_someone_new_needs_an_invite_and_it_works_once(team, sso):
    sso.provider.knows("kai", name="Kai  Chen", preferred_username="kai+work@acme.test")
    with refused("not_admitted", 403):
        sso.join("kai")

    code = team.lin.post("/invites").code
    started, second = sso.start(code=code), sso.start(code=code)
    newcomer = sso.finish(started, "kai").newcomer
    assert (newcomer.handle, newcomer.display_name) == ("kaiwork", "Kai Chen")
    assert sso.finish(second, "eve").outcome == "admitted"
    with refused("handle_taken"):
        team.stranger.post("/sso/join", attempt=started.attempt, handle="lin")
    joined = team.stranger.post("/sso/join", attempt=started.attempt, handle="kai", language="zh")
    with refused("bad_link"):
        team.stranger.post("/sso/join", attempt=second.attempt, handle="eve")
    with refused("bad_attempt"):
        team.stranger.post("/sso/join", attempt=started.attempt, handle="kai2")

    kai = sso.sign_in("kai")
    assert kai.get("/me") == joined.member
    assert not joined.member.admin
    assert kai.send("#general", "hello").text == "hello"
    assert audited(team, "joined") == [{"by": "sso", "invited_by": team.lin.id}]
    assert audited(team, "signed_in")[0] == {"by": "sso"}


def test_a_domain_admits_only_a_verified_address_at_that_very_domain(team, sso):
    assert team.lin.patch("/sso", domains=[" @Kiwi.test "]).settings.domains == ["kiwi.test"]

    for unverified in (False, None, "false"):
        sso.provider.knows("eve", email="eve@kiwi.test", email_verified=unverified)
        with refused("email_unverified", 403):
            sso.join("eve")
    kelvin = "eve@\N{KELVIN SIGN}iwi.test"
    for email in ("eve@notkiwi.test", "eve@a.kiwi.test", "kiwi.test@x.test", "kiwi.test", kelvin):
        sso.provider.knows("eve", email=email)
        with refused("not_admitted"):
            sso.join("eve")

    sso.provider.knows("kai", email="Kai@KIWI.test")
    assert sso.join("kai").get("/sso").account == "Kai@KIWI.test"
    assert audited(team, "joined") == [{"by": "sso", "rule": "domain"}]


def test_an_account_is_its_issuer_and_subject_and_never_its_address(team, sso, own_provider):
    sso.link(team.lin, "lin")
    sso.provider.knows("impostor", email="lin@acme.test", preferred_username="lin")
    with refused("not_admitted"):
        sso.sign_in("impostor")
    team.lin.patch("/sso", domains=["acme.test"])
    assert sso.join("impostor").id != team.lin.id

    sso.provider.knows("lin", email="lin@married.test")
    assert sso.sign_in("lin").id == team.lin.id

    elsewhere = SingleSignOn(team, own_provider)
    assert elsewhere.finish(elsewhere.start(), "lin").outcome == "admitted"
    team.lin.put("/sso", **sso.client)
    assert sso.sign_in("lin").id == team.lin.id


def test_leaving_the_group_stops_new_sign_ins_and_ends_no_session(team, sso):
    team.lin.patch("/sso", groups=["dev team"])
    for groups in (["dev", "team"], "not the dev team", None):
        sso.provider.knows("kai", groups=groups)
        with refused("not_admitted"):
            sso.join("kai")
    sso.provider.knows("kai", groups=["all", "dev team"])
    kai = sso.join("kai")
    invited = sso.join("guest", code=team.lin.post("/invites").code)

    sso.provider.knows("kai", groups=["all"])

    with refused("not_admitted"):
        sso.sign_in("kai")
    assert kai.get("/me").active
    assert sso.sign_in("guest").id == invited.id
    kai.put("/me/password", password=PASSWORD)
    kai.delete("/me/sso")
    with refused("not_admitted"):
        sso.link(kai, "another")


def test_someone_whom_the_rules_have_dropped_returns_by_an_invite_or_with_no_rules(team, sso):
    team.lin.patch("/sso", domains=["acme.test"])
    kai = sso.join("kai")
    late = sso.start()
    sso.finish(late, "late")
    team.lin.patch("/sso", domains=[])
    assert sso.sign_in("kai").id == kai.id
    with refused("not_admitted"):
        team.stranger.post("/sso/join", attempt=late.attempt, handle="late")

    team.lin.patch("/sso", domains=["other.test"])
    with refused("not_admitted"):
        sso.sign_in("kai")
    assert sso.sign_in("kai", code=team.lin.post("/invites").code).id == kai.id
    assert sso.sign_in("kai").id == kai.id


def test_a_deactivated_person_stays_out_even_with_an_invite_or_after_unlinking(team, sso):
    team.lin.patch("/sso", domains=["acme.test"])
    kai = sso.join("kai")
    sso.link(team.omar, "omar")
    team.omar.delete("/me/sso")

    for person, subject in ((kai, "kai"), (team.omar, "omar")):
        team.lin.post(f"/members/{person.id}/deactivate")
        for code in (None, team.lin.post("/invites").code):
            with refused("account_deactivated", 403):
                sso.sign_in(subject, code=code)

    team.lin.post(f"/members/{kai.id}/reactivate")
    assert sso.sign_in("kai").id == kai.id


def test_a_rule_knows_nothing_of_a_deactivated_person_who_never_linked(team, sso):
    team.lin.post(f"/members/{team.omar.id}/deactivate")
    team.lin.patch("/sso", domains=["acme.test"])

    again = sso.join("omar2")
    assert again.id != team.omar.id

    team.lin.post(f"/members/{again.id}/deactivate")
    with refused("account_deactivated"):
        sso.sign_in("omar2")


def test_people_link_and_unlink_their_own_account(team, sso):
    team.lin.patch("/sso", domains=["acme.test"])
    sso.link(team.omar, "omar")
    assert sso.sign_in("omar").id == team.omar.id
    assert team.lin.get("/sso").settings.unlinked_ids == [team.lin.id]
    with refused("account_taken"):
        sso.link(team.mei, "omar")
    with refused("other_account_linked"):
        sso.link(team.omar, "second")

    team.omar.delete("/me/sso")
    assert team.omar.get("/sso").account is None
    with refused("account_unlinked"):
        sso.sign_in("omar")
    assert audited(team, "sso_unlinked") == [{"issuer": sso.provider.issuer}]

    with refused("password_needed"):
        (twin := sso.join("mei2")).delete("/me/sso")
    team.lin.post(f"/members/{twin.id}/deactivate")
    sso.link(team.mei, "mei2")
    assert sso.sign_in("mei2").id == team.mei.id

    started = team.omar.post("/me/sso")
    team.omar.post("/sign-out")
    with refused("bad_attempt"):
        sso.finish(started, "omar")


@pytest.mark.store_matters
def test_a_reset_unlinks_what_a_thief_linked(team, sso):
    sso.link(team.omar, "thief")

    reset = team.lin.post(f"/members/{team.omar.id}/password-reset")
    omar = Person(team, team.stranger.post("/sign-in/link", code=reset.code))

    with refused("account_unlinked"):
        sso.sign_in("thief")
    assert omar.get("/sso").account is None


def test_a_new_password_that_revokes_tokens_unlinks_what_a_thief_linked(team, sso):
    change = {"password": PASSWORD, "current_password": PASSWORD}
    sso.link(team.omar, "thief")
    team.omar.put("/me/password", **change)
    assert team.omar.get("/sso").account

    team.omar.put("/me/password", **change, revoke_tokens=True)

    with refused("account_unlinked"):
        sso.sign_in("thief")


def test_each_workspace_has_its_own_provider_and_people(team, other_team, sso):
    def methods(name):
        return team.stranger.get("/server", workspace=name).methods

    assert methods(team.name) == {"passwords": True, "sso": "Acme ID"}
    assert methods(other_team.name) == methods("none such") == {"passwords": True, "sso": None}
    for name in (other_team.name, "none such"):
        with refused("sso_not_set_up"):
            team.stranger.post("/sso/start", workspace=name)

    other = SingleSignOn(other_team, sso.provider)
    sso.link(team.lin, "lin")
    with refused("not_admitted"):
        other.sign_in("lin")
    guest = sso.join("guest", code=other_team.lin.post("/invites").code)
    assert guest.get("/workspace").name == other_team.name
