"""Editing, deleting and reacting."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def test_only_its_author_edits_a_message_and_the_edit_wakes_nobody(team, scout):
    path = f"/messages/{team.omar.send('#general', 'draft').id}"
    team.lin.share("#general", team.omar)
    with refused("author_only", 403):
        team.lin.patch(path, text="mine")
    with refused("author_only"):
        team.lin.delete(path)

    edited = team.omar.patch(path, text="@scout @lin @all final")

    assert (edited.edited_at is not None, edited.mention_ids) == (True, [scout.id, team.lin.id])
    assert (team.lin.list("/runs"), team.lin.inbox()) == ([], [])
    assert (team.lin.search("draft"), team.lin.search("final")) == ([], [edited.text])


def test_deleted_text_leaves_history_search_replay_and_the_inbox(team):
    omar, start = team.omar, team.lin.get("/workspace").position
    file = team.lin.upload("secret.txt", b"x")
    message = team.lin.send("#general", "first secret @omar", file_ids=[file.id])
    thread, path = team.lin.thread(message), f"/messages/{message.id}"
    team.lin.patch(path, text="second secret")

    team.lin.delete(path)

    team.lin.send(thread, "end")
    replay = omar.events(after=start).through("message.created", text="end")
    everything = [
        replay,
        omar.messages("#general"),
        omar.search("secret"),
        omar.list("/inbox", done=True),
    ]
    assert "secret" not in str(everything)
    assert (omar.get(path).deleted, omar.get(path).thread.reply_count, omar.inbox()) == (
        True,
        1,
        [],
    )
    assert omar.raw("GET", f"/files/{file.id}").status_code == 404
    with refused("message_deleted"):
        team.lin.patch(path, text="back")


def test_deleting_the_only_waking_message_takes_the_request_back(team, scout):
    team.lin.delete(f"/messages/{team.lin.send('#general', '@scout oops').id}")
    events = team.lin.events()

    team.lin.machine.connect()

    assert events.through("run.updated")[-1].data.state == "cancelled"


@pytest.mark.store_matters
def test_an_agent_corrects_its_own_messages_and_its_owner_can_delete_them(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    for text in ("tpyo", "noise", "a key"):
        attempt.call("send_message", text=text)

    attempt.call("edit_message", seq=2, text="typo")
    attempt.call("delete_message", seq=3)
    team.lin.delete(f"/messages/{team.lin.messages('#general')[-1].id}")

    assert team.lin.texts("#general") == ["@scout go", "typo", "", ""]
    with refused("author_only"):
        attempt.call("edit_message", seq=1, text="mine")


def test_reactions_gather_by_emoji(team):
    path = f"/messages/{team.lin.send('#general', 'shipped').id}/reactions"
    for person, emoji in [
        (team.lin, "🎉"),
        (team.omar, "👍"),
        (team.omar, "🎉"),
        (team.omar, "🎉"),
    ]:
        person.put(f"{path}/{emoji}")

    team.lin.delete(f"{path}/👍")
    team.omar.delete(f"{path}/👍")

    assert team.lin.messages("#general")[0].reactions == [
        {"emoji": "🎉", "member_ids": [team.lin.id, team.omar.id]}
    ]


@pytest.mark.parametrize("emoji", ["❤️", "👩🏽‍💻", "🇨🇳", "1️⃣", "©️"])
def test_a_reaction_is_an_emoji_and_never_text(team, emoji):
    path = f"/messages/{team.lin.send('#general', 'hi').id}/reactions"

    assert team.lin.put(f"{path}/{emoji}").reactions[0].emoji == emoji
    for text in ("ok", f"{emoji}好", f"{emoji}\U000e0061", "\u200d", emoji * 17):
        with refused("bad_emoji"):
            team.lin.put(f"{path}/{text}")


def test_a_reaction_reaches_an_agent_once_with_its_next_run_and_starts_none(team, scout):
    first = team.lin.wake("#general", "@scout go")
    first.call("react", seq=1, emoji="👀")
    first.finish()
    asked, reply = team.lin.messages("#general")
    team.lin.put(f"/messages/{reply.id}/reactions/👎")
    team.omar.put(f"/messages/{reply.id}/reactions/🔥")
    assert (len(team.lin.list("/runs")), asked.reactions[0].member_ids) == (1, [scout.id])

    second = team.lin.wake("#general", "@scout again")
    second.finish()

    assert "@lin reacted 👎 to your seq 2." in second.prompt
    assert "🔥" not in second.prompt
    assert "reacted" not in team.lin.wake("#general", "@scout once more").prompt
