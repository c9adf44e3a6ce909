"""Approvals of hosts, prefixes and settings, and the list of what a project is allowed."""

import pytest

from ally.protocol.allowances import Allowed
from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]

HOST = {"kind": "network", "host": "pypi.org:443"}
PUSH = {"kind": "command", "command": "git push origin", "folder": "/shop", "prefix": "git push"}
SETTINGS = {"kind": "settings", "command": "confine = false"}
SETUP = {"kind": "setup", "command": "npm ci"}
ALLOWANCE_ID = "0123456789abcdef"


def answer(person, decision):
    [approval] = person.list("/approvals")
    return person.post(f"/approvals/{approval.id}/answer", decision=decision)


def guests_attempt(team, *, trusted):
    opened = {"visibility": "public", "open_to": "members", "trusts_everyone": trusted}
    team.lin.patch(f"/agents/{team.scout.id}", **opened)
    team.omar.send("#general", "@scout deploy")
    return team.lin.machine.next_attempt()


@pytest.mark.parametrize("asked", [HOST, PUSH])
def test_only_the_owner_allows_a_host_or_a_prefix_for_the_project(team, asked):
    guests_attempt(team, trusted=True).ask(**asked)
    assert team.omar.list("/approvals")[0].project_decider_id == team.lin.id
    with refused("owner_only", 403):
        answer(team.omar, "allow_project")

    answer(team.lin, "allow_project")

    assert team.lin.machine.expect("resolve").answer.decision == "allow_project"


@pytest.mark.parametrize("asked", [PUSH | {"prefix": ""}, SETTINGS, SETUP])
def test_a_request_with_no_host_or_prefix_cannot_be_allowed_for_the_project(team, asked):
    team.lin.wake("#general", "@scout deploy").ask(**asked)

    assert team.lin.list("/approvals")[0].project_decider_id is None
    with refused("nothing_to_remember"):
        answer(team.lin, "allow_project")
    assert answer(team.lin, "allow_once").decision == "allow_once"


@pytest.mark.store_matters
def test_nothing_of_an_untrusted_guests_is_allowed_for_the_project(team):
    guests_attempt(team, trusted=False).ask(**PUSH)

    assert team.lin.list("/approvals")[0].project_decider_id is None
    with refused("nothing_to_remember"):
        answer(team.lin, "allow_project")


@pytest.mark.parametrize("asked", [SETTINGS, SETUP])
def test_what_is_in_the_settings_file_is_for_the_owner_alone(team, asked):
    guests_attempt(team, trusted=True).ask(**asked)
    [approval] = team.lin.list("/approvals")

    assert [entry.kind for entry in team.lin.list("/inbox")] == ["approval"]
    assert team.omar.list("/inbox") == []
    assert team.omar.list("/approvals") == []
    with refused("not_found"):
        team.omar.post(f"/approvals/{approval.id}/answer", decision="allow_once")


def test_allow_for_this_session_covers_that_host_and_no_other(team):
    first = team.lin.wake("#general", "@scout install")
    first.ask(**HOST)
    answer(team.lin, "allow_session")
    team.lin.machine.expect("resolve")
    first.finish()

    second = team.lin.wake("#general", "@scout again")
    for host in ("pypi.org:443", "pypi.org:80", "example.com:443"):
        second.ask(host, kind="network", host=host)

    resolved = team.lin.machine.expect("resolve")
    assert (resolved.key, resolved.answer.decision) == ("pypi.org:443", "allow_once")
    waiting = {each.request.host for each in team.lin.list("/approvals")}
    assert waiting == {"pypi.org:80", "example.com:443"}


@pytest.mark.parametrize("asked", [SETTINGS, SETUP])
def test_an_earlier_answer_never_approves_the_settings_file_unasked(team, asked):
    first = team.lin.wake("#general", "@scout install")
    first.ask(**asked)
    answer(team.lin, "allow_session")
    first.finish()

    team.lin.wake("#general", "@scout again").ask(**asked)

    assert [each.request.kind for each in team.lin.list("/approvals")] == [asked["kind"]]


def test_the_audit_log_has_the_kind_and_the_decision_but_not_the_host(team):
    attempt = team.lin.wake("#general", "@scout install")
    attempt.ask(**HOST)

    answer(team.lin, "allow_project")

    expected = {"run": attempt.run_id, "kind": "network", "decision": "allow_project"}
    assert team.lin.list("/audit")[0].detail == expected


def test_the_owner_alone_lists_and_withdraws_through_the_machine(team, scout):
    machine, path = team.lin.machine.connect(), f"/projects/{scout.project_id}/allowed"
    hosts = [{"id": ALLOWANCE_ID, "value": "pypi.org:443"}]
    reply = Allowed(hosts=hosts, prefixes=[], approved=[], waiting=[]).model_dump()
    with refused("not_found"):
        team.omar.get(path)
    with refused("not_found"):
        team.omar.delete(f"{path}/{ALLOWANCE_ID}")

    assert machine.serving(lambda: team.lin.get(path), reply) == reply
    machine.serving(lambda: team.lin.delete(f"{path}/{ALLOWANCE_ID}"))

    assert machine.asked.allowance_id == ALLOWANCE_ID
    assert machine.asked.workdir.project_id == scout.project_id
    assert team.lin.list("/audit")[0].action == "allowance_withdrawn"


def test_a_withdrawal_that_the_machine_did_not_make_is_refused_and_not_audited(team, scout):
    machine = team.lin.machine.connect()
    path = f"/projects/{scout.project_id}/allowed/{ALLOWANCE_ID}"

    with refused("no_such_allowance", 409):
        machine.serving(lambda: team.lin.delete(path), code="no_such_allowance", message="Gone.")
    machine.go_offline()
    with refused("machine_offline", 409):
        team.lin.delete(path)

    assert "allowance_withdrawn" not in [each.action for each in team.lin.list("/audit")]
