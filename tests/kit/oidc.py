"""A real OpenID Connect provider on loopback: `oidc-provider` from npm.

Its host is `localhost` and Ally's is `127.0.0.1`, so a browser takes them for different sites.
"""

import json
import os
import shutil
from pathlib import Path

import httpx
import pytest
from joserfc.jwk import RSAKey

from tests.kit.processes import Process
from tests.kit.team import Person
from tests.kit.waiting import PATIENCE_SECONDS

LIBRARY = Path(__file__).parents[2] / ".cache/oidc/node_modules/oidc-provider/lib/index.js"
SECRET = "s3cret+of/the:client%20"  # With what HTTP Basic has to escape.


class Provider:
    def __init__(self, folder):
        assert LIBRARY.exists(), "oidc-provider is missing. scripts/test installs it."
        self._file = folder / "provider.json"
        self._people, self._configuration = {}, {"clients": []}
        self.rotate_key()
        command = [shutil.which("node"), Path(__file__).with_name("oidc_provider.mjs")]
        self._process = Process(
            [*command, LIBRARY, self._file], folder / "provider.log", env={"PATH": os.defpath}
        )
        port = self._process.expect(r"Listening on (\d+)\.")[1]
        self.issuer = f"http://localhost:{port}"

    def close(self):
        self._process.close()

    def configure(self, **configuration):
        self._configuration |= configuration
        state = {"people": self._people, "configuration": self._configuration}
        (draft := self._file.with_suffix(".new")).write_text(json.dumps(state))
        draft.replace(self._file)  # The provider may be reading it.

    def rotate_key(self):
        self.configure(jwks={"keys": [RSAKey.generate_key(auto_kid=True).as_dict(private=True)]})

    def register(self, redirect_uri):
        """Add a client, and return what Ally is set up with."""
        clients = self._configuration["clients"]
        client = {"client_id": f"ally-{len(clients)}", "client_secret": SECRET}
        self.configure(clients=[*clients, client | {"redirect_uris": [redirect_uri]}])
        return client | {"issuer": self.issuer, "name": "Acme ID"}

    def knows(self, subject, **claims):
        """Unless told otherwise, it has verified their address at acme.test."""
        self._people[subject] = {"email": f"{subject}@acme.test", "email_verified": True} | claims
        self.configure()

    def meet(self, subject):
        if subject not in self._people:
            self.knows(subject)

    def visit(self, url, subject, **form):
        """Sign in there as a new browser would, and return the address that it is sent back to."""
        self.meet(subject)
        with httpx.Client(trust_env=False, verify=False, timeout=PATIENCE_SECONDS) as browser:
            page = browser.get(url, follow_redirects=True).raise_for_status()
            done = browser.post(page.url, data={"account": subject, **form})
            return browser.get(done.headers["location"]).headers["location"]


def sign_in_there(visitor, provider, subject):
    """Fill in the provider's page, in a browser that is on its way there."""
    visitor.tolerate(f"left the origin: {provider.issuer}/(auth|interaction)")
    visitor.field("Account").fill(subject)
    provider.meet(subject)
    visitor.button("Sign in").click()


class SingleSignOn:
    """A team whose admin has set the provider up."""

    def __init__(self, team, provider):
        self.team, self.provider = team, provider
        self.client = provider.register(team.lin.get("/sso").redirect_uri)
        team.lin.put("/sso", **self.client)

    def start(self, **options):
        return self.team.stranger.post("/sso/start", workspace=self.team.name, **options)

    def finish(self, started, subject):
        url = self.provider.visit(started.url, subject)
        return self.team.stranger.post("/sso/finish", attempt=started.attempt, url=url)

    def sign_in(self, subject, **options):
        return Person(self.team, self.finish(self.start(**options), subject).signed_in)

    def join(self, subject, **options):
        started = self.start(**options)
        assert self.finish(started, subject).outcome == "admitted"
        joined = self.team.stranger.post("/sso/join", attempt=started.attempt, handle=subject)
        return Person(self.team, joined)

    def link(self, person, subject):
        assert self.finish(person.post("/me/sso"), subject).outcome == "linked"


@pytest.fixture(scope="session")
def shared_provider(tmp_path_factory):
    started = Provider(tmp_path_factory.mktemp("provider"))
    yield started
    started.close()


@pytest.fixture
def provider(shared_provider):
    shared_provider._people.clear()
    return shared_provider


@pytest.fixture
def own_provider(tmp_path):
    """One to stop, or to configure."""
    started = Provider(tmp_path)
    yield started
    started.close()


@pytest.fixture
def sso(team, provider):
    return SingleSignOn(team, provider)
