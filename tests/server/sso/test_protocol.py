"""What Ally holds a provider's answer to, and what it says when the provider fails."""

import subprocess
import sys
import time
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import KeySet, OctKey, RSAKey

from tests.kit.api import Api, refused
from tests.kit.internet import Internet
from tests.kit.oidc import SECRET, SingleSignOn
from tests.kit.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.extra("postgres")]


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def changed(url, **parameters):
    return str(httpx.URL(url).copy_merge_params(parameters))


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(team, other_team, sso):
    sso.link(team.lin, "lin")

    def finish(started, url):
        return team.stranger.post("/sso/finish", attempt=started.attempt, url=url)

    def leave():
        return (started := sso.start()), sso.provider.visit(started.url, "lin")

    started, back = leave()
    assert query_of(started.url)["code_challenge_method"] == "S256"
    assert started.attempt not in started.url
    with refused("bad_attempt", 401):
        finish(sso.start(), back)
    other = sso.start()  # With its own state, a stolen code still lacks PKCE's verifier.
    with refused("sso_failed"):
        finish(other, changed(back, state=query_of(other.url)["state"]))

    started, back = leave()
    ours, theirs = (each.lin.get("/sso").redirect_uri for each in (team, other_team))
    for wrong in (
        changed(back, state="wrong"),
        changed(back, iss="https://other.test"),
        back.replace(ours, theirs),
    ):
        with refused("bad_attempt"):
            finish(started, wrong)
    with refused("bad_attempt"):
        team.stranger.post("/sso/join", attempt=started.attempt, handle="early")
    assert finish(started, back).signed_in.member.id == team.lin.id

    with refused("bad_attempt"):
        finish(started, back)
    again = sso.start()
    with refused("sso_failed") as replayed:
        finish(again, changed(back, state=query_of(again.url)["state"]))
    assert "invalid_grant" in replayed.value.message

    started = sso.start()
    with refused("sso_denied"):
        finish(started, sso.provider.visit(started.url, "lin", cancel=1))
    with refused("sso_failed") as other_nonce:
        finish(started, sso.provider.visit(changed(started.url, nonce="other"), "lin"))
    assert "nonce" in other_nonce.value.message

    started, back = leave()
    team.server.clock.advance(15 * 60)
    with refused("bad_attempt"):
        finish(started, back)


def test_a_browser_at_another_address_is_told_the_right_one(team, sso):
    elsewhere = team.server.url.replace("127.0.0.1", "localhost")
    headers = {"Origin": elsewhere, "Host": urlsplit(elsewhere).netloc}

    with refused("sso_wrong_address") as caught:
        team.stranger.request("POST", "/sso/start", json={"workspace": team.name}, headers=headers)
    assert team.server.url in caught.value.message


def test_a_new_key_counts_at_once_and_an_outage_signs_nobody_out(team, own_provider):
    sso = SingleSignOn(team, own_provider)
    sso.link(team.lin, "lin")
    team.lin.patch("/sso", passwords=False, groups=["dev"])

    own_provider.rotate_key()
    # As other providers do: every claim in the ID token.
    own_provider.configure(conformIdTokenClaims=False)
    own_provider.knows("kai", groups=["dev"])
    kai = sso.join("kai")

    started = sso.start()
    back = own_provider.visit(started.url, "kai")
    own_provider.close()
    with refused("sso_unreachable"):
        team.stranger.post("/sso/finish", attempt=started.attempt, url=back)
    with refused("sso_unreachable"):
        sso.start()
    assert kai.get("/me").active
    assert team.lin.patch("/sso", passwords=True).passwords


@pytest.mark.postgres
@pytest.mark.store_matters
@pytest.mark.parametrize("new_database_url", ["postgres"], indirect=True)
def test_any_replica_finishes_what_another_began(team_with, provider, tmp_path):
    team = team_with()
    sso, database_url = SingleSignOn(team, provider), team.server.settings.database_url
    sso.link(team.lin, "lin")
    started = sso.start()
    back = sso.provider.visit(started.url, "lin")

    with Server(tmp_path / "b", database_url=database_url, public_url=team.server.url) as replica:
        result = Api(replica).post("/sso/finish", attempt=started.attempt, url=back)

    assert result.signed_in.member.id == team.lin.id
    with refused("bad_attempt"):
        team.stranger.post("/sso/finish", attempt=started.attempt, url=back)


def test_a_server_starts_without_authlib():
    check = "import sys, ally.server.serve; sys.exit('authlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


class Scripted:
    """A provider behind the server's proxy, which says what the real one never would."""

    ISSUER = "https://id.example.test"

    def __init__(self, team, internet):
        self.team, self.routes = team, internet.routes
        self.key = RSAKey.generate_key(auto_kid=True)
        self.describe()
        self.routes["id.example.test/keys"] = lambda _: KeySet([self.key]).as_dict(private=False)
        self.routes["id.example.test/token"] = lambda _: {"error": "invalid_grant"}
        team.lin.put("/sso", issuer=self.ISSUER, client_id="ally", client_secret=SECRET)

    def describe(self, **changes):
        self.routes["id.example.test/.well-known/openid-configuration"] = lambda _: {
            "issuer": self.ISSUER,
            "authorization_endpoint": f"{self.ISSUER}/auth",
            "token_endpoint": f"{self.ISSUER}/token",
            "jwks_uri": f"{self.ISSUER}/keys",
            "id_token_signing_alg_values_supported": ["RS256", "HS256", "none"],
            "token_endpoint_auth_methods_supported": ["client_secret_post"],
            **changes,
        }

    def link(self, sign=None, **changes):
        started = self.team.lin.post("/me/sso")
        asked, now = query_of(started.url), int(time.time())
        claims = {"iss": self.ISSUER, "aud": "ally", "sub": "lin", "nonce": asked["nonce"]}
        claims |= {"iat": now, "exp": now + 600} | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        token = sign(claims) if sign else self.signed(claims, self.key)
        answer = {"access_token": "a", "token_type": "Bearer", "id_token": token}
        self.routes["id.example.test/token"] = lambda _: answer
        back = changed(asked["redirect_uri"], state=asked["state"], code="c")
        return self.team.stranger.post("/sso/finish", attempt=started.attempt, url=back)

    def signed(self, claims, key, alg="RS256"):
        return jwt.encode({"alg": alg, "kid": self.key.kid}, claims, key)


@pytest.fixture
def internet(tmp_path, monkeypatch):
    with Internet(tmp_path) as proxy:
        for name, value in proxy.variables.items():
            monkeypatch.setenv(name, value)
        yield proxy


def test_an_id_token_is_validated_in_full(team, internet):
    provider = Scripted(team, internet)
    unsigned = "eyJhbGciOiJub25lIn0"  # {"alg":"none"}

    for fault in (
        {"iss": "https://other.example.test"},
        {"aud": "another-client"},
        {"aud": ["ally", "another-client"], "azp": "another-client"},
        {"exp": int(time.time()) - 600},
        {"iat": int(time.time()) + 3600},
        {"nonce": None},
        {"at_hash": "of-another-token"},
        *({"sub": subject} for subject in (None, "", "a\0", "a" * 256, ["lin"])),
        {"sign": lambda claims: provider.signed(claims, RSAKey.generate_key())},
        {"sign": lambda claims: provider.signed(claims, OctKey.import_key(SECRET), "HS256")},
        {"sign": lambda c: f"{unsigned}.{provider.signed(c, provider.key).split('.')[1]}."},
        *({"sign": lambda _, token=token: token} for token in ("not a token", None, 7)),
    ):
        with refused("sso_failed"):
            provider.link(**fault)
    provider.describe(userinfo_endpoint=f"{provider.ISSUER}/me")
    internet.routes["id.example.test/me"] = lambda _: {"sub": "omar", "email": "omar@acme.test"}
    with refused("sso_failed"):
        provider.link()
    assert team.lin.get("/sso").account is None

    assert provider.link(email="lin@acme.test").outcome == "linked"
    assert internet.calls_to("id.example.test/token")[-1].fields["client_secret"] == SECRET


def test_a_provider_that_describes_itself_badly_is_sent_nothing(team, internet):
    provider = Scripted(team, internet)

    for fault in (
        {"issuer": "https://other.example.test"},
        {"authorization_endpoint": "javascript:alert(1)"},
        {"token_endpoint": f"{team.server.url}/token"},
        {"jwks_uri": None},
        {"padding": "x" * 2**20},
    ):
        provider.describe(**fault)
        with refused("sso_failed"):
            provider.link()
    assert len(internet.calls_to("id.example.test/token")) == 1  # The set-up's.

    with refused("sso_failed") as plain:
        team.lin.put("/sso", issuer="http://id.example.test", client_id="a", client_secret="b")
    assert "https" in plain.value.message
