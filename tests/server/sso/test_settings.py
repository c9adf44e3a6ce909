"""Setting single sign-on up, its secret, and turning passwords off."""

import pytest

from tests.kit.api import refused
from tests.kit.oidc import SECRET
from tests.kit.team import PASSWORD

pytestmark = [pytest.mark.slow, pytest.mark.extra("postgres")]


def test_an_admin_sets_up_only_what_works_and_nobody_reads_the_secret(team, provider, capsys):
    client = provider.register(team.lin.get("/sso").redirect_uri)
    with refused("admin_only"):
        team.omar.put("/sso", **client)
    with refused("sso_failed") as wrong:
        team.lin.put("/sso", **client | {"client_secret": f"not {SECRET}"})
    assert "secret" in wrong.value.message
    with refused("sso_unreachable"):
        team.lin.put("/sso", **client | {"issuer": f"{provider.issuer}/realms/none"})
    for issuer in ("acme.test", "https://", "https://a:b@acme.test", "https://[acme"):
        with refused("bad_issuer"):
            team.lin.put("/sso", **client | {"issuer": issuer})
    assert team.lin.get("/sso").name is None

    pasted = f" {provider.issuer}/.well-known/openid-configuration\n"
    saved = team.lin.put("/sso", **client | {"issuer": pasted, "client_secret": f"{SECRET}\r\n"})
    assert saved.settings.issuer == provider.issuer
    assert team.omar.get("/sso").settings is None
    for method in ("PATCH", "DELETE"):
        with refused("admin_only"):
            team.omar.request(method, "/sso", json={})

    kept = client | {"client_secret": None, "name": "Acme"}
    assert team.lin.put("/sso", **kept).name == "Acme"
    with refused("secret_needed"):
        team.lin.put("/sso", **kept | {"issuer": f"{provider.issuer}/other"})
    log = team.lin.list("/audit")
    assert log[0].action == "sso_configured"
    assert SECRET not in f"{saved} {log} {wrong.value} {capsys.readouterr()}"


@pytest.mark.store_matters
def test_with_passwords_off_nothing_takes_or_sets_one(team, sso):
    lin, omar, stranger = team.lin, team.omar, team.stranger
    with refused("link_first"):
        lin.patch("/sso", passwords=False)
    sso.link(lin, "lin")
    assert lin.patch("/sso", passwords=False).settings.unlinked_ids == [omar.id]

    for handle, password in (("omar", PASSWORD), ("omar", "wrong"), ("nobody", "wrong")):
        with refused("passwords_off", 403):
            stranger.post("/sign-in", workspace=team.name, handle=handle, password=password)
    invite = lin.post("/invites").code
    assert not stranger.post("/sign-in/link/preview", code=invite).methods.passwords
    with refused("passwords_off"):
        stranger.post("/join", code=invite, handle="kai", password=PASSWORD)
    for person, current in ((lin, None), (omar, PASSWORD), (omar, "wrong")):
        with refused("passwords_off"):
            person.put("/me/password", password="a new password", current_password=current)
    assert sso.join("kai", code=invite).get("/me").handle == "kai"

    lin.patch("/sso", passwords=True)
    signed_in = stranger.post("/sign-in", workspace=team.name, handle="omar", password=PASSWORD)
    assert signed_in.member.id == omar.id


def test_with_passwords_off_a_reset_link_works_only_through_the_provider(team, sso):
    omar = team.omar
    sso.link(team.lin, "lin")
    team.lin.patch("/sso", passwords=False)
    code = team.lin.post(f"/members/{omar.id}/password-reset").code

    with refused("passwords_off"):
        team.stranger.post("/sign-in/link", code=code)
    with refused("account_taken"):
        sso.sign_in("lin", code=code)
    assert omar.get("/me").has_password
    assert sso.sign_in("omar", code=code).id == omar.id

    with refused("bad_token"):
        omar.get("/me")
    with refused("bad_link"):
        sso.start(code=code)
    assert sso.sign_in("omar").id == omar.id


@pytest.mark.store_matters
def test_the_admin_cannot_close_their_own_way_in(team, sso):
    lin = team.lin
    sso.link(lin, "lin")
    lin.patch("/sso", passwords=False)
    another = sso.provider.register(lin.get("/sso").redirect_uri)

    with refused("only_way_in"):
        lin.delete("/me/sso")
    with refused("passwords_needed"):
        lin.put("/sso", **another)
    assert not lin.put("/sso", **sso.client).passwords

    lin.patch("/sso", passwords=True)
    under_way = sso.start()
    lin.put("/sso", **another)
    with refused("bad_attempt"):
        sso.finish(under_way, "lin")
    with refused("link_first"):
        lin.patch("/sso", passwords=False)
    sso.sign_in("lin").patch("/sso", passwords=False)

    lin.delete("/sso")
    assert lin.put("/me/password", password=PASSWORD).has_password
