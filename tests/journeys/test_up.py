"""`ally up` and `ally serve`, on a machine with no engine."""

import signal
from urllib.parse import urlsplit

import pytest

from ally.client import ApiError, Client
from ally.protocol.base import Page
from ally.protocol.machines import Machine
from ally.protocol.members import LinkSignIn, Member, PasswordChange, SignedIn
from tests.journeys.steps import PASSWORD, general
from tests.kit.processes import ALLY
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def bare(install, tmp_path):
    return install("bare", {"PATH": tmp_path / "empty"}, ALLY)


def follow(link):
    parts = urlsplit(link)
    with Client(f"http://{parts.netloc}") as browser:
        body = LinkSignIn(code=parts.fragment)
        return browser.request("POST", "/sign-in/link", body, returns=SignedIn).member


def handles_in_general(client):
    path = f"/conversations/{general(client).id}/members"
    return {member.handle for member in client.request("GET", path, returns=Page[Member]).items}


def test_with_no_engine_it_serves_and_offers_one(bare):
    up = bare.up()

    up.expect("ally engine install codex")
    assert follow(up.link).admin
    with pytest.raises(ApiError):
        follow(up.link)
    assert handles_in_general(bare.client()) == {"admin", "ally"}
    assert bare.run("token").stdout == f"{bare.login.token}\n"

    asked = bare.run("ask", "hello")
    assert asked.returncode == 5
    assert "ally engine install codex" in asked.stderr

    assert "running in a terminal" in bare.run("stop", "--all").stderr
    second = bare.run("up", "--no-browser", "--port", 0)
    assert second.returncode == 1
    assert second.stderr.startswith("Error: ")

    assert up.stop(signal.SIGINT) == 0
    assert "Traceback" not in up.output


@pytest.mark.extra
def test_a_restart_keeps_what_the_owner_changed(bare):
    first = bare.up()
    admin = bare.client()
    (agent,) = admin.agents()
    admin.request("DELETE", f"/conversations/{general(admin).id}/members/{agent.id}")
    (bare.home.projects / "starter" / "README.md").unlink()
    assert first.stop(signal.SIGTERM) == 0

    second = bare.up()

    assert follow(second.link).admin
    assert [known.id for known in admin.agents()] == [agent.id]
    assert len(admin.request("GET", "/machines", returns=Page[Machine]).items) == 1
    assert handles_in_general(admin) == {"admin"}
    assert not (bare.home.projects / "starter" / "README.md").exists()


def test_the_browser_is_opened_and_the_server_outlives_its_daemon(install, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >"{opened}.new" && mv "{opened}.new" "{opened}"\n')
    browser.chmod(0o700)
    laptop = install("laptop", {"BROWSER": browser})
    up = laptop.start("up", "--port", 0)

    until(opened.exists, "the browser to open")
    assert follow(opened.read_text().strip()).admin
    assert follow(up.link).admin

    admin = laptop.client()
    admin.request("DELETE", f"/machines/{admin.agents()[0].machine_id}/token")
    up.expect("the server carries on")
    assert admin.me().admin

    up.stop()
    laptop.start("up", "--no-browser", "--port", 0).expect("the server carries on.*ally login")
    assert "is revoked" in laptop.run("doctor").stdout


def test_serve_offers_a_link_until_the_admin_has_a_password(bare):
    first = bare.serve()
    admin = bare.client()
    assert follow(first.link).admin
    assert admin.agents() == []
    admin.request("PUT", "/me/password", PasswordChange(password=PASSWORD))
    assert first.stop() == 0

    second = bare.serve()

    assert second.stop(signal.SIGINT) == 0
    assert "/welcome#" not in second.output
