"""`ally login`, `ally logout` and `ally token`."""

import json

import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.protocol.members import PasswordChange
from tests.journeys.steps import PASSWORD, invite


@pytest.fixture
def ally(tmp_path):
    runner = CliRunner(env={"ALLY_HOME": str(tmp_path / "home")})
    return lambda *arguments, typed=None: runner.invoke(main, arguments, input=typed)


@pytest.mark.parametrize("command", ["token", "ask"])
def test_a_machine_that_is_not_signed_in_is_told_how(ally, command):
    result = ally(command)

    assert (result.exit_code, result.stdout) == (3, "")
    assert "`ally login URL`" in result.stderr


def test_a_bad_address_is_refused_before_any_question(ally):
    result = ally("login", "localhost:7700")

    assert result.exit_code == 1
    assert result.stderr.startswith("Error: 'localhost:7700' is not a server's address.")


@pytest.mark.slow
def test_only_a_login_that_works_is_kept(ally, served, monkeypatch):
    server = served()
    token = invite(server.client(), "lin")

    assert "as @lin." in ally("login", f"{server.url}/", "--token", token).stdout
    assert ally("login", server.url, "--token", "wrong").exit_code == 3
    assert ally("login", server.url, typed="lin\nwrong password\n").exit_code == 3
    assert json.loads(ally("token", "--json").stdout) == {"url": server.url, "token": token}

    monkeypatch.setattr("ally.cli.login.background_process", lambda home: "a process")
    by_password = ally("login", server.url, typed=f"@lin\n{PASSWORD}\n")
    assert "as @lin." in by_password.stdout
    assert "`ally stop --all`" in by_password.stderr
    assert PASSWORD not in by_password.output
    assert ally("token").stdout != f"{token}\n"

    assert ally("logout").stdout == "Signed out.\n"
    assert (ally("token").exit_code, ally("logout").stdout) == (3, "No sign-in is stored.\n")


@pytest.mark.slow
def test_the_admins_password_leaves_a_homes_own_server_its_own(served):
    server = served()
    server.client().request("PUT", "/me/password", PasswordChange(password=PASSWORD))
    invite(server.client(), "lin")
    runner, url = CliRunner(env={"ALLY_HOME": str(server.home.path)}), server.url

    for handle, stored in [("lin", True), ("admin", False)]:
        signed_in = runner.invoke(main, ["login", url], input=f"{handle}\n{PASSWORD}\n")
        assert (signed_in.exit_code, server.home.login.exists()) == (0, stored)
