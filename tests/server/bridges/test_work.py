"""Reviewing, merging and resolving a task's work from its card."""

import pytest

from tests.kit.branches import commit, path_of, sha, snapshot, stands
from tests.kit.chat_service import comes_to_say
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

LANDED = {"into": "main", "commit": sha(9)}
MERGE, RESOLVE, SHOW = "Approve and merge", "Resolve with the agent", "Show the changes"


@pytest.fixture
def machine(team, scout):
    team.lin.machine.has_repository(scout)
    return team.lin.machine


@pytest.fixture
def finish(team, scout, machine, lin):
    """Make a task whose work waits for a review."""

    def make(*paths, **asking):
        task = team.lin.task("#general", "Fix it", assignee=scout)
        attempt = machine.next_attempt()
        attempt.call("request_review", text="Ready.", **asking)
        commit(attempt, 1, *paths or ["a.py"])
        return task

    return make


@pytest.mark.store_matters
def test_the_changes_are_read_and_merged_once_from_the_card(team, service, lin, machine, finish):
    task, card = finish(), lin.chat.shows("asks for your review")
    assert "at 1111111 · files changed: 1 · +2 −1" in card.words
    assert list(card.buttons) == [SHOW, MERGE, "Approve", "Request changes"]

    lin.click(card, SHOW)
    assert lin.chat.shows("+a.py").code == ["+a.py"]
    assert "someone else" in service.link(team.omar).click(card, MERGE).words
    merge = card.buttons[MERGE]
    lin.click(card, merge)
    assert "already" in lin.click(card, merge).words

    comes_to_say(card, "It is being merged into main.")
    assert machine.do_chore("land_branch", LANDED).head == sha(1)
    comes_to_say(card, "It is merged into main.")
    assert (stands(team.lin, task), card.buttons) == (("done", "merged"), {})
    assert team.lin.actions(task)[-3:] == ["review_requested", "approved", "merged"]


@pytest.mark.parametrize("button", [MERGE, "Approve"])
def test_work_that_has_changed_since_the_card_showed_it_is_refused(
    team, lin, machine, finish, button
):
    task, card = finish(), lin.chat.shows("asks for your review")
    earlier = card.buttons[button]
    commit(team.lin.wake(task, "@scout one more thing"), 2, "a.py", "b.py")

    assert "changed since you looked" in lin.click(card, earlier).words

    assert stands(team.lin, task) == ("in_review", "unmerged")
    newer = lin.chat.shows("at 2222222 · files changed: 2")
    assert (newer.id != card.id, card.buttons) == (True, {})
    assert "The work has changed since this card" in card.words
    lin.click(newer, "Request changes", "Not that")
    until(lambda: not newer.buttons, "the new card to follow its entry")


def test_a_conflict_is_resolved_with_the_agent_and_then_merged(team, lin, machine, finish):
    task, first = finish(), lin.chat.shows("asks for your review")
    lin.click(first, MERGE)
    machine.do_chore("land_branch", {"into": "main", "conflicts": ["a.py"]})
    comes_to_say(first, "It conflicts with main in: a.py")
    card = lin.chat.shows("Work is not merged yet")
    assert list(card.buttons) == [SHOW, RESOLVE]

    for _ in range(2):
        assert "bringing the base in" in lin.click(card, RESOLVE).words
    machine.do_chore("update_branch", snapshot(1, "a.py", conflicts=["a.py"]))

    lin.chat.shows("gone back to be resolved")
    resolving = machine.next_attempt()
    assert not machine.has_unread("errand")
    commit(resolving, 2, "a.py")
    lin.click(lin.chat.shows("asks for your review"), MERGE)
    assert machine.do_chore("land_branch", LANDED).head == sha(2)
    until(lambda: stands(team.lin, task) == ("done", "merged"), "the merge")


def test_a_click_that_needs_a_machine_says_that_it_is_offline(team, lin, machine, finish):
    task, card = finish(), lin.chat.shows("asks for your review")
    merge = card.buttons[MERGE]
    machine.go_offline()

    assert "offline" in lin.click(card, merge).words
    lin.click(card, merge | {"deed": "resolve"})

    lin.chat.shows("offline")
    assert (stands(team.lin, task), MERGE in card.buttons) == (("in_review", "unmerged"), True)


def test_a_reviewer_who_may_not_merge_is_not_offered_it_and_cannot(team, service, lin, finish):
    omar = service.link(team.omar)
    task, card = finish(reviewer="@omar"), omar.chat.shows("asks for your review")
    assert list(card.buttons) == [SHOW, "Approve", "Request changes"]

    assert "Only the owner" in omar.click(card, card.buttons[SHOW] | {"deed": "merge"}).words
    omar.click(card, "Approve")

    unmerged = lin.chat.shows("Work is not merged yet")
    assert list(unmerged.buttons) == [SHOW, "Merge"]
    team.lin.post(f"{path_of(team.lin, task)}/discard")
    comes_to_say(unmerged, "It was discarded.")


def test_a_merge_approves_only_the_commands_that_its_card_shows(team, lin, machine, finish):
    finish()
    lin.click(lin.chat.shows("asks for your review"), MERGE)
    unapproved = {"command": "make check", "fingerprint": "abc"}
    check = {"state": "unapproved", "unapproved": unapproved}

    assert machine.do_chore("land_branch", {"into": "main", "check": check}).approve is None

    card = lin.chat.shows("Work is not merged yet")
    assert "Merging approves them:\nmake check" in card.words
    lin.click(card, MERGE)
    assert machine.do_chore("land_branch", LANDED).approve == "abc"


def test_a_diff_that_would_flood_the_chat_says_that_it_is_cut(lin, finish):
    finish(*(f"{number}/{'x' * 200}.py" for number in range(200)))

    lin.click(lin.chat.shows("asks for your review"), SHOW)

    lin.chat.shows("Some of the changes are not shown here.")
    assert len(lin.chat.from_bot) < 15


def test_words_that_are_typed_on_the_card_go_with_the_approval(team, lin, finish):
    task = finish()

    lin.click(lin.chat.shows("asks for your review"), MERGE, "Well done")

    assert team.lin.texts(task)[-1] == "Well done"
