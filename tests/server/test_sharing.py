"""Share with agents: what a grant covers, and for how long."""

from datetime import timedelta

import pytest

from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def in_seconds(team, seconds):
    return (team.server.clock() + timedelta(seconds=seconds)).isoformat()


def candidates(person, where, prefix=""):
    found = person.list(f"{person.path(where)}/mention-candidates", prefix=prefix)
    return [each.member.handle for each in found]


def test_a_grant_is_never_retroactive_and_a_second_leaves_the_gap(team):
    team.omar.send("#general", "before")
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "first")
    team.mei.send("#general", "someone else")
    team.lin.unshare("#general", team.omar)
    team.omar.send("#general", "gap")
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "second")

    assert team.lin.wake("#general", "@scout go").texts == ["first", "second", "@scout go"]
    history = team.omar.list(f"{team.lin.path('#general')}/collaborators")
    assert [(each.active, each.ended_by_id) for each in history] == [
        (True, None),
        (False, team.lin.id),
    ]
    assert team.mei.list(f"{team.lin.path('#general')}/collaborators") == []


def test_a_grant_covers_what_lies_below_it_and_nothing_above_or_beside(team):
    one, other = (team.lin.thread(team.lin.send("#general", text)) for text in "ab")
    team.lin.share(one, team.omar)
    team.lin.share("#general", team.mei)

    def wakes(person):
        return [
            person.preview(where, "@scout").agents[0].outcome for where in ("#general", one, other)
        ]

    assert wakes(team.omar) == ["excluded", "targeted", "excluded"]
    assert wakes(team.mei) == ["targeted"] * 3


def test_a_grant_is_for_the_granting_owners_agents_only(team):
    team.mei.add_agent("other")
    team.lin.share("#general", team.omar)

    told = team.omar.list(f"{team.lin.path('#general')}/eligibility")

    assert [(each.handle, each.basis) for each in told] == [("other", None), ("scout", "grant")]


def test_a_grant_lets_nobody_read_anything_new(team):
    secret = team.lin.channel("secret", team.scout, private=True)
    team.lin.share(secret, team.omar)

    with refused("not_found"):
        team.omar.messages(secret)


def test_a_run_that_waits_past_its_grant_never_starts_but_a_working_one_replies(team):
    team.lin.share("#general", team.omar, expires_at=in_seconds(team, 10))
    team.omar.send("#general", "@scout one")
    working = team.lin.machine.next_attempt()
    team.omar.send("#general", "@scout two")

    team.server.advance(10)
    events = team.omar.events()
    working.finish("answer")

    events.through("run.updated", state="cancelled")
    assert [run.state for run in team.omar.list("/runs")] == ["cancelled", "completed"]


def test_leaving_or_removing_a_grant_stops_the_guests_runs(team):
    grant = team.lin.share("#general", team.omar)
    team.omar.send("#general", "@scout go")
    attempt = team.lin.machine.next_attempt()
    with refused("not_found"):
        team.mei.delete(f"/grants/{grant.id}")

    team.omar.delete(f"/grants/{grant.id}")

    assert team.lin.run(attempt).state == "cancelled"


def test_deactivation_ends_a_persons_grants(team):
    team.lin.share("#general", team.omar)

    team.lin.post(f"/members/{team.omar.id}/deactivate")

    assert not team.lin.list(f"{team.lin.path('#general')}/collaborators")[0].active


def test_bad_grants_are_refused(team):
    for code, person, terms in [
        ("not_a_collaborator", team.lin, {}),
        ("not_a_collaborator", team.scout, {}),
        ("expiry_in_past", team.omar, {"expires_at": in_seconds(team, -1)}),
        ("bad_request", team.omar, {"expires_at": "2031-01-01T00:00:00"}),
        ("bad_request", team.omar, {"expires_at": "9999-12-31T23:59:59-23:00"}),
    ]:
        with refused(code):
            team.lin.share("#general", person, **terms)


def test_a_messages_state_is_told_only_to_someone_with_an_agent_there(team):
    path = f"/messages/{team.omar.send('#general', 'hello').id}/eligibility"

    assert [(each.handle, each.basis) for each in team.lin.list(path)] == [("scout", None)]
    assert team.omar.list(path) == []


def test_mention_candidates_are_people_and_the_agents_that_one_could_wake(team):
    team.mei.add_agent("open", visibility="public", open_to="members")
    team.omar.add_agent("own", to=None)

    assert candidates(team.omar, "#general") == ["lin", "mei", "open", "own"]
    team.lin.share("#general", team.omar)
    assert candidates(team.omar, "#general", "ＳC") == ["scout"]
    assert candidates(team.omar, "#general", "%") == []

    for number in range(21):
        team.omar.add_agent(f"many{number}", to=None)
    assert len(candidates(team.omar, "#general", "many")) == 20


@pytest.mark.store_matters
def test_the_preview_offers_to_quote_a_root_that_the_agent_cannot_read(team):
    root = team.omar.send("#general", "root")
    thread = team.lin.thread(root)
    assert team.lin.preview(thread, "@scout").root_withheld_from == [team.scout.id]
    assert team.lin.preview(thread, "plain").root_withheld_from == []

    team.lin.quote(thread, root)

    assert team.lin.preview(thread, "@scout").root_withheld_from == []
