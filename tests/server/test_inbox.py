"""The inbox, and followed threads."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def threads(person):
    return [(each.root.text, each.thread.unread) for each in person.list("/threads")]


def test_one_message_makes_one_entry_however_many_reasons_apply(team, scout):
    team.lin.add_agent("other")

    team.omar.send("#general", "@lin @lin @scout @other @omar")

    assert (team.lin.inbox(), team.omar.inbox()) == (["refused_mention"], [])


def test_a_mention_reaches_only_those_who_can_read_it_and_while_they_can(team):
    secret, mei = team.lin.channel("secret", team.omar, private=True), team.mei
    team.lin.send(secret, "@omar @mei")
    assert team.omar.list("/inbox")[0].message.text == "@omar @mei"

    team.lin.add(secret, mei)
    team.lin.remove(secret, team.omar)

    assert (team.omar.get("/inbox").waiting, mei.inbox()) == (0, [])


def test_approvals_questions_and_failures_come_and_settle(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    attempt.ask()
    attempt.ask("q", kind="question", questions=[{"id": "1", "text": "Which?"}])
    team.lin.post("/inbox/done")
    assert team.lin.inbox() == ["question", "approval"]

    attempt.fail("model_unreachable")

    assert (team.lin.inbox(), team.lin.inbox(done=True)) == (
        ["failed_run"],
        ["question", "approval"],
    )


@pytest.mark.store_matters
def test_entries_are_marked_done_and_paged(team):
    lin, omar = team.lin, team.omar
    for number in range(3):
        omar.send("#general", f"@lin {number}")
    newest, middle, _ = lin.list("/inbox")
    assert lin.list("/inbox", before=newest.id, limit=1) == [middle]
    with refused("not_found"):
        omar.patch(f"/inbox/{newest.id}", done=True)

    lin.patch(f"/inbox/{newest.id}", done=True)
    assert lin.get("/inbox").waiting == 2
    lin.post("/inbox/done")
    assert lin.get("/inbox").waiting == 0


@pytest.mark.store_matters
def test_a_thread_is_followed_by_its_root_a_reply_a_mention_or_by_hand(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    first, second = (omar.thread(lin.send("#general", text)) for text in ("first", "second"))
    omar.send(first, "@mei look")
    lin.send(second, "more")
    assert threads(lin) == [("second", 0), ("first", 1)]
    assert (threads(omar), threads(mei)) == ([("first", 0)], [("first", 1)])

    assert mei.put(f"/conversations/{second.id}/following").following

    assert (mei.get("/threads").unread, len(mei.list("/threads", before=second.id))) == (2, 1)


def test_paging_skips_no_thread_whose_last_message_came_at_the_same_moment(team, scout):
    lin = team.lin
    for text in "abc":
        lin.send(lin.thread(lin.send("#general", text)), "@scout go")
    lin.remove("#general", scout)  # One write, which leaves a notice in each.
    listed = [each.thread for each in lin.list("/threads")]
    assert len({each.last_message_at for each in listed}) == 1

    for number, thread in enumerate(listed, 1):
        assert [each.thread for each in lin.list("/threads", before=thread.id)] == listed[number:]


def test_an_unfollowed_thread_comes_back_only_with_a_mention_or_ones_own_reply(team):
    lin, omar = team.lin, team.omar
    thread = lin.thread(lin.send("#general", "root"))
    for come_back in (lambda: omar.send(thread, "@lin?"), lambda: lin.send(thread, "back")):
        lin.delete(f"/conversations/{thread.id}/following")
        omar.send(thread, "plain")
        assert threads(lin) == []

        come_back()

        assert len(threads(lin)) == 1


@pytest.mark.store_matters
def test_the_count_of_unread_threads_follows_reading_replying_and_leaving(team):
    lin, omar = team.lin, team.omar
    secret = lin.channel("secret", omar, private=True)
    thread = lin.thread(omar.send(secret, "root"))
    path, counts = f"/conversations/{thread.id}", []
    for act in (
        lambda: [lin.send(thread, text) for text in ("one", "two")],
        lambda: omar.put(f"{path}/read", seq=1),
        lambda: omar.put(f"{path}/read", seq=2),
        lambda: lin.send(thread, "three"),
        lambda: omar.send(thread, "four"),
        lambda: omar.delete(f"{path}/following"),
        lambda: lin.send(thread, "five"),
        lambda: omar.put(f"{path}/following"),
        lambda: lin.remove(secret, omar),
    ):
        act()
        counts.append(omar.get("/threads").unread)

    assert counts == [1, 1, 0, 1, 0, 0, 0, 1, 0]
