"""People: joining, signing in, tokens, and what an admin can and cannot do."""

import pytest
from sqlalchemy import select

from ally.server.core.settings import DAY
from ally.server.people.tables import members, tokens
from tests.kit.api import Api, Body, refused
from tests.kit.team import PASSWORD, Person

pytestmark = pytest.mark.extra("postgres")


def sign_in(team, handle, password=PASSWORD):
    return team.stranger.post("/sign-in", handle=handle, password=password, workspace=team.name)


def test_an_invite_admits_one_person_into_general(team):
    code = team.lin.post("/invites").code
    omar = Person(team, team.stranger.post("/join", code=code, handle="omar", password=PASSWORD))

    assert omar.conversation("#general").joined
    assert (omar.get("/me").admin, team.lin.get("/me").admin) == (False, True)
    with refused("bad_link", 401):
        team.stranger.post("/join", code=code, handle="mei", password=PASSWORD)
    with refused("admin_only", 403):
        omar.post("/invites")


def test_an_invite_expires(team):
    code = team.lin.post("/invites").code
    team.server.advance(7 * DAY)

    with refused("bad_link"):
        team.stranger.post("/join", code=code, handle="omar", password=PASSWORD)


def test_an_invite_does_not_sign_in_the_admin_who_made_it(team):
    with refused("bad_link"):
        team.stranger.post("/sign-in/link", code=team.lin.post("/invites").code)


def test_a_refused_handle_leaves_the_invite_unspent(team):
    code = team.lin.post("/invites").code
    for handle, why in [
        ("ＬＩＮ", "handle_taken"),
        ("All", "reserved_handle"),
        ("online", "reserved_handle"),
        ("two words", "bad_handle"),
        ("end.", "bad_handle"),
        ("li\u200bn", "bad_handle"),
        ("x" * 33, "bad_handle"),
    ]:
        with refused(why):
            team.stranger.post("/join", code=code, handle=handle, password=PASSWORD)

    assert team.stranger.post("/join", code=code, handle="omar", password=PASSWORD).token


@pytest.mark.parametrize("handle", ["小助手", "नमस्ते", "José", "build-bot.2"])
def test_handles_may_be_in_any_script(team, handle):
    assert team.lin.patch("/me", handle=handle).handle == handle


def test_signing_in_ignores_case_and_tells_nothing_of_who_exists(team):
    omar = team.omar

    assert sign_in(team, "OMAR").member.id == omar.id
    for handle, password in [("omar", "wrong"), ("nobody", PASSWORD), ("lin", PASSWORD)]:
        with refused("bad_sign_in", 401):
            sign_in(team, handle, password)


@pytest.mark.store_matters
def test_no_secret_is_stored(team):
    omar = team.omar
    query = select(members.c.password_hash, tokens).join(tokens).where(members.c.id == omar.id)

    stored = str(
        team.server.wait_for(
            team.server.database.read_all_workspaces(lambda c: c.execute(query).all())
        )
    )

    assert "$argon2id$" in stored
    assert PASSWORD not in stored
    assert omar.token[-20:] not in stored


def test_changing_a_password_needs_the_current_one(team):
    assert team.lin.put("/me/password", password=PASSWORD).has_password

    with refused("wrong_password", 403):
        team.lin.put("/me/password", password="another password")
    team.lin.put("/me/password", password="another password", current_password=PASSWORD)

    assert sign_in(team, "lin", "another password").member.id == team.lin.id


@pytest.mark.store_matters
def test_a_profile_has_a_name_a_zone_and_a_language(team):
    me = team.lin.patch("/me", display_name="林", timezone="Asia/Shanghai", language="zh")

    assert (me.display_name, me.timezone, me.language) == ("林", "Asia/Shanghai", "zh")
    with refused("bad_timezone"):
        team.lin.patch("/me", timezone="../../etc/passwd")


def test_a_revoked_token_loses_its_routes_and_its_socket(team):
    issued = team.lin.post("/tokens", name="script")
    script = Person(team, Body(token=issued.token, member=team.lin))
    events = script.events(signals=True)
    events.through("caught_up")
    assert [(each.name, each.current) for each in script.list("/tokens")][-1] == ("script", True)

    with refused("not_found"):
        team.omar.delete(f"/tokens/{issued.id}")
    team.lin.delete(f"/tokens/{issued.id}")

    assert events.close_code() == 4401
    with refused("bad_token", 401):
        script.get("/me")


def test_a_reset_shuts_out_whatever_was_signed_in(team):
    team.omar.machine.connect()
    with refused("admin_only"):
        team.omar.post(f"/members/{team.lin.id}/password-reset")
    link = team.lin.post(f"/members/{team.omar.id}/password-reset")
    assert team.omar.get("/me").has_password

    again = Person(team, team.stranger.post("/sign-in/link", code=link.code))

    assert team.omar.machine.expect("refusal").code == "bad_token"
    assert again.list("/machines")[0].revoked
    with refused("bad_token"):
        team.omar.get("/me")
    with refused("bad_sign_in"):
        sign_in(team, "omar")
    assert again.put("/me/password", password="a new password").has_password


def test_deactivation_ends_tokens_sockets_machines_and_runs(team):
    omar = team.omar
    agent = omar.add_agent("helper")
    attempt = omar.wake("#general", "@helper go")
    events, spare_link = omar.events(signals=True), omar.post("/me/sign-in-links")
    events.through("caught_up")
    with refused("admin_only"):
        omar.post(f"/members/{team.lin.id}/deactivate")
    with refused("own_account"):
        team.lin.post(f"/members/{team.lin.id}/deactivate")

    assert not team.lin.post(f"/members/{omar.id}/deactivate").active

    assert events.close_code() == 4401
    assert omar.machine.expect("refusal").code == "bad_token"
    assert team.lin.run(attempt).state == "cancelled"
    assert not team.lin.get(f"/agents/{agent.id}").active
    with refused("bad_token"):
        omar.get("/me")
    with refused("bad_sign_in"):
        sign_in(team, "omar")
    with refused("bad_link"):
        team.stranger.post("/sign-in/link", code=spare_link.code)


def test_a_reactivated_person_signs_in_again_and_brings_back_their_own_agents(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    agent = omar.add_agent("helper")
    lin.post(f"/members/{omar.id}/deactivate")
    with refused("admin_only"):
        mei.post(f"/members/{omar.id}/reactivate")

    for _ in range(2):
        assert lin.post(f"/members/{omar.id}/reactivate").active

    assert [each.action for each in lin.list("/audit")[:2]] == ["reactivated", "deactivated"]
    with refused("bad_token"):
        omar.get("/me")
    omar.token = sign_in(team, "omar").token
    assert omar.list("/machines")[0].revoked
    assert omar.send("#general", "@helper go").verdicts[0].reason == "deactivated"
    with refused("owner_only"):
        lin.post(f"/members/{agent.id}/reactivate")

    events = lin.events()
    omar.post(f"/members/{agent.id}/reactivate")
    events.through("agent.updated", id=agent.id, active=True)
    omar.machine.api.token = omar.post(f"/machines/{omar.machine.id}/token").token
    assert "@helper again" in omar.wake("#general", "@helper again").texts


def test_being_admin_opens_nothing_private_and_takes_over_no_agent(team):
    agent = team.omar.add_agent("helper")
    secret, dm = team.omar.channel("secret", private=True), team.omar.dm(team.mei)
    attempt = team.omar.wake("#general", "@helper go")
    attempt.step(key="1", kind="command", input="cat notes")

    for conversation in (secret, dm):
        with refused("not_found", 404):
            team.lin.messages(conversation)
    assert team.lin.list(f"/runs/{attempt.run_id}/transcript") == []
    with refused("owner_only"):
        team.lin.patch(f"/agents/{agent.id}", visibility="public")
    with refused("not_found"):
        team.lin.post("/agents", handle="spy", machine_id=team.omar.machine.id, engine="codex")


def test_nothing_crosses_a_workspace(team, other_team):
    message = team.lin.send("#general", "ours")
    outsider = other_team.lin

    assert outsider.texts("#general") == []
    assert [member.id for member in outsider.list("/members")] == [outsider.id]
    with refused("not_found"):
        outsider.get(f"/messages/{message.id}")
    with refused("not_found"):
        outsider.dm(team.lin)
    with refused("name_taken"):
        outsider.post("/workspaces", name=team.name.upper())
    with refused("bad_token"):
        Api(team.server, outsider.token[:30] + team.lin.token[30:]).get("/me")
