"""Channels, DMs and threads: who gets in, who reads, and unread counts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def test_anyone_reads_a_public_channel_and_joins_it_by_writing(team):
    design = team.lin.channel("设计")
    team.lin.send(design, "first")

    assert team.omar.texts(design) == ["first"]
    assert not team.omar.conversation(design).joined
    team.omar.send(design, "second")
    assert team.omar.conversation(design).joined


def test_a_private_channel_is_as_if_it_did_not_exist(team):
    secret = team.lin.channel("secret", private=True)

    assert [each.name for each in team.omar.list("/conversations")] == ["general"]
    hidden = team.omar.raw("GET", f"/conversations/{secret.id}/messages")
    missing = team.omar.raw("GET", "/conversations/con_0/messages")
    assert (hidden.status_code, hidden.text) == (404, missing.text)
    with refused("not_found"):
        team.omar.add(secret, team.omar)

    team.lin.add(secret, team.omar)
    assert team.omar.send(secret, "in").seq == 1


@pytest.mark.store_matters
def test_a_channel_is_renamed_and_archived_by_its_creator_or_an_admin(team):
    path = team.omar.path(team.omar.channel("plans", team.mei))

    assert team.mei.patch(path, topic="Q3", name="plans").topic == "Q3"
    with refused("creator_only"):
        team.mei.patch(path, name="mine")
    with refused("name_taken"):
        team.omar.patch(path, name="#General")
    assert team.omar.patch(path, name="roadmap").name == "roadmap"

    thread = team.mei.thread(team.mei.send("#roadmap", "kept"))
    team.lin.patch(path, archived=True)
    for where in ("#roadmap", thread):
        with refused("archived", 409):
            team.mei.send(where, "more")
    assert team.mei.texts("#roadmap") == ["kept"]

    team.omar.patch(path, archived=False)
    assert team.mei.send(thread, "more").seq == 1


@pytest.mark.store_matters
def test_the_same_members_always_get_the_same_dm(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    with ThreadPoolExecutor(8) as pool:
        opened = list(pool.map(lambda pair: pair[0].dm(*pair).id, [(lin, omar), (omar, lin)] * 4))

    assert len(set(opened)) == 1
    assert lin.dm(omar, mei).id not in opened
    with refused("dm_alone"):
        lin.dm(lin)
    with refused("not_a_channel"):
        lin.add(lin.dm(omar), mei)


def test_only_its_owner_adds_an_agent_unless_it_is_open(team):
    closed = team.lin.add_agent("closed", to=None, visibility="public")
    opened = team.lin.add_agent("open", to=None, visibility="public", open_to="members")

    with refused("owner_only"):
        team.omar.add("#general", closed)
    with refused("owner_only"):
        team.omar.dm(closed)
    team.omar.add("#general", opened)

    members = team.omar.list(f"{team.omar.path('#general')}/members")
    assert [member.handle for member in members] == ["lin", "omar", "open"]


def test_an_owner_reads_but_cannot_write_a_dm_with_their_agent_in_it(team):
    agent = team.lin.add_agent("open", visibility="public", open_to="members")
    dm = team.omar.dm(agent)
    team.omar.send(dm, "between us")

    assert team.lin.texts(dm) == ["between us"]
    with refused("read_only"):
        team.lin.send(dm, "hello")
    with refused("not_found"):
        team.mei.texts(dm)

    team.lin.patch(f"/agents/{agent.id}", open_to="owner")
    team.lin.post(f"/messages/{team.omar.send(dm, 'still there?').id}/wakes", agent_id=agent.id)
    assert [each.handle for each in team.omar.list(f"{team.omar.path(dm)}/members")] == [
        "omar",
        "open",
    ]


def test_an_agent_is_in_a_private_channel_only_while_its_owner_is(team):
    agent = team.lin.add_agent("open", visibility="public", open_to="members")
    secret = team.omar.channel("secret", private=True)
    with refused("owner_absent"):
        team.omar.add(secret, agent)
    team.omar.add(secret, team.lin, agent)
    attempt = team.lin.wake(secret, "@open work")

    team.omar.remove(secret, team.lin)

    assert [each.handle for each in team.omar.list(f"{team.omar.path(secret)}/members")] == ["omar"]
    assert team.omar.run(attempt).state == "cancelled"
    assert team.lin.machine.expect("stop").attempt_id == attempt.id


def test_a_member_leaves_freely_but_removes_nobody_else(team):
    secret = team.lin.channel("secret", team.omar, team.mei, private=True)

    with refused("creator_only"):
        team.omar.remove(secret, team.mei)
    team.omar.remove(secret, team.omar)

    with refused("not_found"):
        team.omar.messages(secret)


def test_a_message_carries_one_thread_which_follows_its_channel(team):
    secret = team.lin.channel("secret", team.omar, private=True)
    root = team.lin.send(secret, "root")
    thread = team.lin.thread(root)
    reply = team.omar.send(thread, "reply")

    assert team.omar.thread(root).id == thread.id
    assert (reply.seq, reply.root_id, reply.home_id) == (1, root.id, secret.id)
    assert [(each.text, each.thread.reply_count) for each in team.lin.messages(secret)] == [
        ("root", 1)
    ]
    with refused("nested_thread"):
        team.lin.thread(reply)

    team.lin.add(secret, team.mei)
    team.lin.remove(secret, team.omar)
    assert team.mei.texts(thread) == ["reply"]
    with refused("not_found"):
        team.omar.texts(thread)
    with refused("not_found"):
        team.omar.get(f"/messages/{reply.id}")


def test_unread_counts_follow_one_cursor(team):
    omar, general = team.omar, team.lin.path("#general")
    other_device = omar.events()
    for text in "abc":
        team.lin.send("#general", text)
    assert (omar.get(general).unread, team.lin.get(general).unread) == (3, 0)

    assert omar.put(f"{general}/read", seq=2).unread == 1
    assert omar.put(f"{general}/read", seq=1).unread == 1
    assert omar.put(f"{general}/read", seq=99).read_seq == 3
    assert other_device.through("conversation.read")[-1].data.seq == 2
    assert team.mei.get(general).unread == 0
