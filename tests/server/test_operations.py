"""The audit log, metrics, retention and the sweep."""

import os
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ally.server.core.errors import FilesAway
from ally.server.core.settings import DAY
from ally.server.dispatch import sweep
from ally.server.ops.retention import prune
from tests.kit.api import Api, refused
from tests.kit.furnish import furnish
from tests.kit.team import Team


def test_changes_to_access_are_audited_for_admins_without_anyones_words(team, other_team):
    lin, omar = team.lin, team.omar
    agent = omar.add_agent("mine", to=None)
    private = omar.channel("Confidential", team.mei, private=True)
    omar.patch(f"/agents/{agent.id}", permission="full", description="Confidential")
    omar.patch(f"/agents/{agent.id}", permission="full")
    omar.share(private, team.mei)
    with refused("not_found"):
        lin.share(private, team.mei)
    omar.remove(private, team.mei)
    omar.delete(f"/machines/{omar.machine.id}/token")
    with refused("admin_only", 403):
        omar.get("/audit")
    lin.post(f"/members/{omar.id}/deactivate")

    entries = lin.list("/audit")[::-1]
    assert [each.action for each in entries if each.actor_id == omar.id] == [
        "joined",
        "signed_in",
        "machine_admitted",
        "agent_configured",
        "member_added",
        "agent_configured",
        "grant_given",
        "grant_ended",
        "member_removed",
        "machine_revoked",
    ]
    assert {"permission": "full"} in [each.detail for each in entries]
    assert (entries[-1].action, entries[-1].subject_id) == ("deactivated", omar.id)
    assert "Confidential" not in str(entries)
    assert lin.list("/audit", before=entries[2].id, limit=1) == [entries[1]]
    assert omar.id not in str(other_team.lin.list("/audit"))
    founding = Api(team.server, team.server.login.token).list("/audit")[0]
    assert (founding.action, founding.subject_id) == (
        "workspace_created",
        other_team.lin.get("/workspace").id,
    )


def test_metrics_are_for_the_operator(team_with):
    team = team_with(metrics_token="a" * 16)
    assert team.scout
    team.lin.wake("#general", "@scout go")
    team.lin.events(signals=True).through("caught_up")

    for token in (team.server.login.token, "a" * 16):
        text = Api(team.server, token).raw("GET", "/metrics").text
        samples = [
            each for family in text_string_to_metric_families(text) for each in family.samples
        ]
        values = {(each.name, *each.labels.values()): each.value for each in samples}
        assert values["ally_runs", "running"] == values["ally_daemon_links",] == 1
        assert values["ally_event_sockets",] == 1
        assert values["ally_request_seconds_count", "send_message", "2xx"] == 1
    with refused("admin_only", 403):
        team.lin.get("/metrics")
    with refused("bad_token", 401):
        Api(team.server, "b" * 16).get("/metrics")


def test_a_request_that_fails_on_a_bug_is_counted(team_with, monkeypatch):
    team = team_with()
    monkeypatch.setattr("ally.server.people.queries.get_me", lambda *_: 1 / 0)

    with refused("internal_error", 500):
        team.lin.request("GET", "/me", headers={"Connection": "close"})

    text = Api(team.server, team.server.login.token).raw("GET", "/metrics").text
    assert 'ally_request_seconds_count{route="get_me",status="5xx"} 1.0' in text


def test_old_events_transcripts_and_unused_files_are_pruned_and_nothing_else(team_with):
    team = team_with(heartbeat_seconds=1000 * DAY)
    lin, server, things = team.lin, team.server, furnish(team)
    things.attempt.finish()
    unsent, twin = lin.upload("a", b"never sent"), lin.upload("b", b"Confidential content")
    position, messages = lin.get("/workspace").position, lin.messages("#vault")
    blobs = set((server.settings.folder / "files").glob("*/*"))

    def after(days):
        server.clock.advance(days * DAY)
        server.wait_for(prune(server.database))
        return lin.events(after=position - 1).next().type, len(
            lin.list(f"/runs/{things.run_id}/transcript")
        )

    assert after(29)[0] != "reload"
    assert after(2) == ("reload", 1)
    for file in (unsent, twin):
        with refused("not_found"):
            lin.get(f"/files/{file.id}")
    assert all(each.exists() for each in blobs)
    assert after(60) == ("reload", 0)
    assert sum(not each.exists() for each in blobs) == 1
    assert lin.list("/audit")

    after(300)
    assert (lin.list("/audit"), lin.messages("#vault")) == ([], messages)
    assert lin.raw("GET", f"/files/{things.file_id}").content == b"Confidential content"
    assert lin.get("/usage").total.input == 10
    events = lin.events(after=position)
    lin.send("#vault", "still in step")
    assert events.next().data.text == "still in step"


def test_pruning_outlasts_a_refusal_and_spares_content_that_is_on_its_way_back(
    team_with, monkeypatch
):
    team = team_with()
    lin, server = team.lin, team.server

    def after(days):
        server.clock.advance(days * DAY)
        server.wait_for(prune(server.database))

    def refuse(*_):
        raise FilesAway("access denied")

    lin.upload("a", b"twice")
    [blob] = (server.settings.folder / "files").glob("*/*")
    after(2)
    later = lin.upload("b", b"later")
    after(29)
    with monkeypatch.context() as patch:
        patch.setattr("ally.server.ops.retention.delete_blob", refuse)
        after(2)
    with refused("not_found"):
        lin.get(f"/files/{later.id}")

    # An upload stores its content first, and records it in a transaction of its own.
    os.utime(blob, (then := server.clock().timestamp() + 2 * DAY, then))
    after(2)
    assert list((server.settings.folder / "files").glob("*/*")) == [blob]
    after(2)
    assert not blob.exists()


@pytest.mark.parametrize("fault", [ZeroDivisionError, FilesAway])
def test_a_deadline_that_cannot_be_met_holds_up_no_other(team_with, monkeypatch, fault):
    first = team_with()
    with closing(Team(first.server)) as second:
        people = [first.lin, first.omar, second.lin, second.omar]
        for number, person in enumerate(people):
            person.send(person.dm(person.add_agent(f"agent{number}")), "for a machine that is away")
        expire, met = sweep._expire, []

        def expire_but_the_first(tx, run):
            met.append(run)
            if run is met[0]:
                raise fault
            expire(tx, run)

        monkeypatch.setattr(sweep, "_expire", expire_but_the_first)
        first.server.advance(DAY + 1)

        # A fault of a store is not one run's, so its whole workspace waits for the next sweep.
        states = [person.list("/runs")[0].state for person in people]
        assert states.count("expired") == (2 if fault is FilesAway else 3)
