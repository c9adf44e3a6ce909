"""`ally sso`, and `ally login` where there is single sign-on, with a real provider."""

import json
from contextlib import closing

import pytest

from ally.cli.account import needs_sign_in_link
from ally.client import Client
from tests.kit.oidc import SECRET
from tests.kit.server import Server
from tests.kit.team import PASSWORD, Team

pytestmark = pytest.mark.slow


@pytest.fixture
def team(tmp_path):
    with Server(tmp_path / "server") as server, closing(Team(server)) as team:
        yield team


def test_an_admin_sets_it_up_from_the_terminal(team, provider, install):
    laptop = install()
    laptop.sign_in(team.server.url, team.lin.token)
    uri = json.loads(laptop.run("sso", "--json").stdout)["redirect_uri"]
    client = provider.register(uri)

    typed = f"{provider.issuer}/\n{client['client_id']}\n{SECRET}\n"
    done = laptop.run("sso", "setup", "--name", "Acme", stdin=typed)
    assert uri in done.stderr
    assert "whoever is invited\n" in done.stdout
    assert SECRET not in done.stdout + done.stderr

    assert laptop.run("sso", "admit").returncode == 2
    assert "such as example.com" in laptop.run("sso", "admit", "--domain", "*").stderr
    admitted = laptop.run("sso", "admit", "--domain", "acme.test", "--group", "dev").stdout
    assert "verified addresses at acme.test, the group dev" in admitted
    assert "could lock you out" in laptop.run("sso", "passwords", "off").stderr
    assert "linked no account" in laptop.run("sso", "unlink").stderr
    laptop.run("sso", "admit", "--invited-only")
    assert team.lin.get("/sso").settings.groups == []
    assert laptop.run("sso", "remove", "--yes").returncode == 0
    assert team.lin.get("/sso").name is None


def test_login_takes_a_password_while_it_can_and_then_a_code(team, sso, install):
    laptop, omar = install(), team.omar
    login = ("login", team.server.url, "--workspace", team.name)
    by_password = laptop.run(*login, stdin=f"omar\n{PASSWORD}\n")
    assert "Enter to use Acme ID" in by_password.stderr
    assert "as @omar." in by_password.stdout

    sso.link(team.lin, "lin")
    team.lin.patch("/sso", passwords=False)
    waiting = laptop.start(*login)
    code = waiting.expect(r"/terminal and enter this code:\s+(\S+)")[1]
    sso.sign_in("lin").post("/sign-in/terminal/confirm", code=code)
    assert waiting.wait() == 0
    assert laptop.client().me().id == team.lin.id != omar.id

    waiting = laptop.start(*login)
    waiting.expect("Waiting")
    team.server.clock.advance(600)
    assert waiting.wait() == 3
    assert "The code has expired" in waiting.output


def test_someone_with_only_a_password_needs_a_sign_in_link_once_passwords_are_off(team, sso):
    def is_given_a_link(person):
        with Client(team.server.url, person.token) as client:
            return needs_sign_in_link(client)

    sso.link(team.lin, "lin")
    assert not is_given_a_link(team.omar)

    team.lin.patch("/sso", passwords=False)

    assert is_given_a_link(team.omar)
    assert not is_given_a_link(team.lin)
