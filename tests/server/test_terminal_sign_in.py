"""Signing a terminal in with a code that its person confirms."""

import pytest

from tests.kit.api import refused
from tests.kit.team import Person

pytestmark = pytest.mark.extra("postgres")


def begin(team):
    return team.stranger.post("/sign-in/terminal", workspace=team.name)


def poll(team, begun):
    return team.stranger.post("/sign-in/terminal/poll", secret=begun.secret).signed_in


def confirm(person, code):
    person.post("/sign-in/terminal/confirm", code=code)


@pytest.mark.store_matters
def test_a_terminal_becomes_whoever_types_its_code_once(team, other_team):
    begun = begin(team)
    assert begun.code not in begun.url
    with refused("bad_terminal_code"):
        confirm(other_team.lin, begun.code)
    with refused("bad_terminal_code"):
        confirm(team.omar, "AAAA-AAAA")
    assert poll(team, begun) is None

    confirm(team.omar, f" {begun.code.lower().replace('-', ' ')}\n")
    with refused("bad_terminal_code"):
        confirm(team.mei, begun.code)

    terminal = Person(team, poll(team, begun))
    with refused("terminal_expired", 401):
        poll(team, begun)
    team.omar.post("/sign-out")
    assert terminal.get("/me").handle == "omar"
    assert not terminal.get("/me/token").browser


def test_a_code_ends_with_time_and_with_the_sign_in_that_confirmed_it(team):
    confirmed, late = begin(team), begin(team)
    confirm(team.omar, confirmed.code)
    team.lin.post(f"/members/{team.omar.id}/password-reset", end_now=True)
    with refused("terminal_expired"):
        poll(team, confirmed)

    team.server.clock.advance(600)
    with refused("bad_terminal_code"):
        confirm(team.lin, late.code)
    with refused("terminal_expired"):
        poll(team, late)


def test_guessing_codes_and_beginning_sign_ins_are_limited(team_with):
    team = team_with(rate_limit="on", failed_sign_ins_per_minute=1, write_burst=5)
    with refused("bad_terminal_code"):
        confirm(team.lin, "AAAA-AAAA")
    with refused("rate_limited"):
        confirm(team.lin, "AAAA-AAAA")

    for _ in range(5):
        begin(team)
    with refused("rate_limited"):
        begin(team)
