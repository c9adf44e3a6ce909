"""`ally token`, and commands that have only `ALLY_URL` and `ALLY_TOKEN`."""

import json

import pytest
from click.testing import CliRunner

from ally.cli import main


def runner_of(terminal):
    def run(*arguments, code=0):
        result = terminal.invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def ally(lins_terminal):
    return runner_of(lins_terminal)


@pytest.fixture
def job(team, lins_terminal):
    """Runs `ally` with a token in the environment, in a home where Lin is signed in."""

    def with_token(token):
        variables = {"ALLY_URL": team.server.url, "ALLY_TOKEN": token}
        return runner_of(CliRunner(env={**lins_terminal.env, **variables}))

    return with_token


def test_a_token_is_made_listed_and_revoked(team, ally, job):
    places = ("--conversation", "general", "--conversation", f"@{team.scout.handle}")
    made = json.loads(ally("token", "create", "CI", "--scope", "read", *places, "--json"))

    assert ally("token").strip() == team.lin.token
    assert f"{made['id']}  read  #general @scout  no expiry  CI" in ally("token", "list")
    assert "scope `read`" in job(made["token"])("send", "--to", "general", "hi", code=1)
    ally("token", "revoke", "CI")
    assert "ALLY_TOKEN" in job(made["token"])("task", "list", code=3)
    assert "No token is called CI" in ally("token", "revoke", "CI", code=1)
    assert "like 30m" in ally("token", "create", "CI", "--expires", "soon", code=2)
    assert "too far" in ally("token", "create", "CI", "--expires", "999999999w", code=2)


def test_a_token_for_one_conversation_goes_there_by_default(team, job):
    dm = team.lin.dm(team.scout)
    sender, reader = (job(team.lin.with_token(each, dm).token) for each in ("send", "read"))

    assert "Sent to @scout." in sender("send", "red")
    sender("task", "create", "@scout", "Mend it")

    assert "Mend it" in reader("task", "list")
    shown = reader("task", "show", "@scout/1")
    assert "Written by: CI (through a token)" in shown
    assert "@lin" not in shown
    assert "no channel general" in reader("task", "list", "general", code=1)


def test_a_missing_secret_does_not_fall_back_on_the_homes_sign_in(team, job):
    assert "both need a value" in job("")("send", "--to", "general", "hi", code=3)
    assert team.lin.texts("#general") == []


def test_a_machines_commands_keep_to_its_own_sign_in(job):
    job("not a token")("project", "list")
