"""A refusal that will not pass by itself shows in the status, and the admins are told of it."""

from pkgutil import resolve_name

import pytest

from ally.cli import main
from ally.server.core.settings import DAY
from ally.server.integrations.bridges.faults import PROBE_SECONDS
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


def once_refused(service, person):
    return until(lambda: (now := service.health(person)).refused and now, "the refusal")


@pytest.mark.store_matters
def test_a_suspended_app_is_shown_and_seldom_tried_and_loses_nothing(
    team, service, lin, group, lins_terminal
):
    def tries():
        """A try at sending may begin by looking at its group."""
        return len(service.calls["send"]) + len(service.calls["chat"])

    until(lambda: service.health(team.lin).waiting == 0, "quiet")
    service.suspended, before = True, tries()
    for text in ("first", "second"):
        team.omar.send("#general", text)

    health = once_refused(service, team.omar)
    assert not health.connected
    assert service.suspended_reason in health.problem
    assert "is refused by" in lins_terminal.invoke(main, [service.name, "status"]).output
    [told] = team.lin.list("/inbox")
    assert told.kind == "bridge_refused"
    assert service.suspended_reason in told.message.text.replace("\\", "")
    assert team.omar.inbox() == []
    until(lambda: service.health(team.lin).waiting == 3, "the admin's card to wait too")
    assert tries() == before + 1

    team.server.clock.advance(PROBE_SECONDS)
    until(lambda: tries() > before + 1, "one more try")
    assert team.lin.inbox() == ["bridge_refused"]

    service.suspended = False
    until(lambda: team.server.clock.advance(PROBE_SECONDS) or group.count("first"), "the next try")
    group.shows("second")
    assert (group.count("first"), team.lin.inbox()) == (1, [])
    health = until(lambda: (now := service.health(team.lin)).connected and now, "its lease")
    assert (health.refused, health.failed) == (False, 0)


def test_setting_the_app_up_again_ends_the_wait_at_once(team, service, group):
    service.suspended = True
    team.omar.send("#general", "held back")
    once_refused(service, team.lin)
    service.suspended = False

    team.lin.put(service.path, **service.credentials)

    group.shows("held back")
    assert team.lin.inbox() == []


def test_a_missing_permission_is_shown_and_holds_up_nothing_else(team, service, lin, group):
    def send_a_file():
        team.omar.send("#general", "", file_ids=[team.omar.upload("a.txt", b"a").id])

    service.faults["upload"].append(service.not_permitted)
    send_a_file()
    team.omar.send("#general", "words still go")

    group.shows("words still go")
    lin.chat.shows("A chat service refuses Ally")
    health = service.health(team.lin)
    assert (health.connected, health.refused, health.failed) == (True, True, 1)
    send_a_file()
    until(lambda: not service.health(team.lin).refused, "a file to prove it mended")
    assert (group.files, team.lin.inbox()) == ([b"a"], [])


def test_a_refused_connection_is_told_of_once_and_cleared_when_it_opens(team, service):
    until(lambda: service.health(team.lin).connected, "the connection")
    tries = len(service.calls["endpoint"])
    service.faults["endpoint"] += [None, *[service.bad_secret] * 3]

    team.lin.put(service.path, **service.credentials)

    assert not once_refused(service, team.lin).connected
    until(lambda: len(service.calls["endpoint"]) > tries + 4, "it to be tried until it works")
    until(lambda: service.health(team.lin).connected, "the new connection")
    assert team.lin.notices("#general") == [f"bridge_refused_by_{service.name}"]
    assert (team.lin.inbox(), service.health(team.lin).problem) == ([], None)


def test_a_rate_limit_troubles_no_admin(team, service, group):
    service.faults["send"] += [service.rate_limited] * 2

    team.omar.send("#general", "a moment later")

    group.shows("a moment later")
    assert team.lin.list("/inbox", done=True) + team.lin.list("/inbox") == []


def test_what_has_waited_a_day_for_a_suspended_app_fails_and_floods_nobody(team, service, group):
    service.suspended = True
    for number in range(3):
        team.omar.send("#general", f"stale {number}")
    until(lambda: service.health(team.lin).waiting == 3 + 1, "those and the admin's card to wait")
    service.suspended = False

    team.server.clock.advance(2 * DAY)

    until(lambda: service.health(team.lin).waiting == 0, "the wait to end")
    team.omar.send("#general", "fresh")
    group.shows("fresh")
    assert group.count("stale") == 0
    assert [each.failure for each in team.omar.list(f"{service.path}/failures")] == ["expired"] * 3


def test_a_message_on_which_the_server_fails_holds_up_no_other(team, service, group, monkeypatch):
    target = f"ally.server.integrations.bridges.{service.name}.sending.Sender.send"
    real = resolve_name(target)

    async def send(self, sending):
        assert "poison" not in str(sending.message)
        return await real(self, sending)

    monkeypatch.setattr(target, send)
    for text in ("poison", "the next"):
        team.omar.send("#general", text)

    group.shows("the next")
    assert [each.excerpt for each in team.omar.list(f"{service.path}/failures")] == ["poison"]
