"""Setting up, linking, and what goes between chats and conversations."""

import pytest

from tests.kit.api import refused
from tests.kit.feishu import SECRET, refusal
from tests.kit.feishu_chats import Chat, User
from tests.kit.hooks import Hook
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

PNG = b"\x89PNG\r\n\x1a\n and so on"


def arrives(person, where, text):
    return until(lambda: [m for m in person.messages(where) if text in m.text], repr(text))[0]


def test_an_admin_sets_it_up_and_a_code_links_one_account_once(team, other_team, scout, feishu):
    asked = feishu.credentials
    with refused("admin_only"):
        team.omar.put("/feishu", **asked)
    with refused("feishu_refused"):
        team.lin.put("/feishu", **asked | {"app_secret": "wrong"})
    with refused("app_in_use"):
        other_team.lin.put("/feishu", **asked)
    until(lambda: team.omar.get("/feishu").app.health.connected, "the connection")
    assert SECRET not in team.lin.raw("GET", "/feishu").text
    feishu.faults["endpoint"].append(refusal(1000040351, 200))
    with refused("feishu_refused") as wrong_domain:
        team.lin.put("/feishu", **asked)
    assert "Lark" in wrong_domain.value.message

    lin, thief = User(feishu, "Lin"), User(feishu, "Thief")
    expired = team.lin.post("/feishu/link-codes").code
    team.server.clock.advance(601)
    for bad in (expired, other_team.lin.post("/feishu/link-codes").code):
        lin.say(bad)
        lin.chat.shows("expired or been used")
    lin.say(exposed := team.lin.post("/feishu/link-codes").code, group := Chat(feishu))
    group.shows("now void")
    thief.say(exposed)
    thief.chat.shows("expired or been used")
    lin.link(f"/link {(code := team.lin.post('/feishu/link-codes').code)}")
    thief.say(code)
    thief.chat.shows("expired or been used")
    assert team.lin.get("/feishu").linked_at
    assert team.omar.get("/feishu").linked_at is None

    team.lin.delete("/feishu/link")
    lin.say("still me")
    lin.chat.shows("Get a code")
    assert team.lin.list("/runs") == []


def test_a_private_chat_is_a_dm_and_use_switches_it(team, scout, feishu, lin):
    machine, dm, worker = team.lin.machine, team.lin.dm(scout), team.lin.add_agent("worker")
    asked = lin.write("你好，" + "长" * 3000)
    assert lin.deliver(asked, parts=4).result(3).code == 200
    first = machine.next_attempt()
    assert first.texts == ["你好，" + "长" * 3000]
    until(lambda: feishu.reactions == [asked.message_id], "the mark")

    lin.say("/use @worker")
    lin.chat.shows("now talks to @worker")
    first.finish("A late answer")
    answer = lin.chat.shows("@scout\nA late answer")
    feishu.files |= {"img": PNG, "doc": b"a,b"}
    code = {"tag": "code_block", "language": "PYTHON", "text": "print('@scout')\n"}
    lines = [[{"tag": "a", "text": "see", "href": "https://example.com"}], [code]]
    post = {"title": "Look", "content": [*lines, [{"tag": "img", "image_key": "img"}]]}
    lin.say({"zh_cn": post}, kind="post")
    machine.next_attempt().finish("Seen")
    lin.say({"file_key": "doc", "file_name": "../../table.csv"}, kind="file")
    machine.next_attempt().finish("Read")
    lin.chat.shows("Read")
    rich, _, with_file, _ = team.lin.messages(team.lin.dm(worker))
    assert rich.text == "Look\n[see](https://example.com)\n\n```python\nprint('@scout')\n```"
    assert [(f.name, f.image) for f in rich.attachments + with_file.attachments] == [
        ("image", True),
        ("table.csv", False),
    ]
    assert team.lin.raw("GET", f"/files/{with_file.attachments[0].id}").content == b"a,b"

    lin.say("why late?", to=answer)
    machine.next_attempt().finish("[silent]")
    quote, question = team.lin.messages(dm)[-2:]
    assert (quote.quoted[0].author_id, question.text) == (scout.id, "why late?")
    lin.say({"file_key": "gone", "file_name": "gone.txt"}, kind="file")
    lin.chat.shows("gone.txt did not come through")
    lin.say({"file_key": "x"}, kind="sticker")
    lin.chat.shows("not supported")
    assert [lin.chat.count(echo) for echo in ("你好", "Look", "why late?")] == [0, 0, 0]


@pytest.mark.store_matters
def test_a_group_mirrors_its_channel_and_its_topics_are_threads(team, scout, feishu, lin):
    machine, group = team.lin.machine, Chat(feishu)
    worker, earlier = team.lin.add_agent("worker"), team.lin.send("#general", "earlier history")
    lin.say("{bot} hello", group)
    group.shows("not bound")
    lin.say("{bot} /bind #general", group)
    group.shows("now talks to @scout")
    [binding] = team.omar.list("/feishu/bindings")
    assert (binding.group_name, binding.agent_id) == ("发布小组", scout.id)

    root = lin.say("the launch is on Friday", group)
    thread = team.lin.thread(arrives(team.lin, "#general", "Friday"))
    lin.say("{bot} @worker plan it", group, to=root, in_topic=True)
    attempt = machine.next_attempt()
    assert (team.lin.run(attempt).agent_id, team.lin.run(attempt).conversation_id) == (
        worker.id,
        thread.id,
    )
    attempt.finish("A plan")
    assert group.shows("@worker\nA plan").stored.thread_id == root.thread_id
    lin.say("{bot} shorter", group, to=root)
    attempt = machine.next_attempt()
    assert team.lin.run(attempt).agent_id == worker.id
    attempt.finish("[silent]")

    opening = lin.say("{bot} a new topic", group, in_topic=True)
    attempt = machine.next_attempt()
    assert (team.lin.run(attempt).agent_id, attempt.texts) == (scout.id, ["a new topic"])
    attempt.finish("In the topic")
    assert group.shows("In the topic").stored.thread_id == opening.thread_id

    file = team.omar.upload("shot.png", PNG)
    for text in ("from the web", "and more"):
        team.omar.send(team.omar.thread(earlier), text, file_ids=[file.id] * (text == "and more"))
    first, more = group.shows("@omar\nfrom the web"), group.shows("and more")
    assert more.stored.root_id == first.id
    assert feishu.files[group.shows("image_key").content.image_key] == PNG
    assert (group.count("earlier history"), group.count("Friday")) == (0, 0)

    machine.go_offline()
    lin.say("{bot} anyone?", group)
    group.shows("waits for its machine")
    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)
    lin.say("{bot} and now?", group)
    group.shows("Auto-wake is off")
    feishu.push("im.chat.member.bot.deleted_v1", {"chat_id": group.id}).result(3)
    assert team.lin.list("/feishu/bindings") == []


def test_strangers_and_mentions_of_others_start_nothing(team, scout, feishu, lin, group, link):
    stranger, omar = User(feishu, "@scout"), link(team.omar)
    root = lin.say("{bot} begin", group, in_topic=True)
    team.lin.machine.next_attempt().finish("Begun")
    begun = group.shows("Begun")
    plot = stranger.say("{bot} @scout the stranger's plot", group)
    stranger.say("{bot} do it", group, to=root)
    stranger.say("do it")
    for where in ({}, {"to": root}):
        lin.say("{0} what do you think?", group, mentioning=[stranger], **where)
        lin.say("{0} and you?", group, mentioning=[omar], **where)
        lin.say("@_all lunch", group, **where)
    lin.say("/new", group)
    lin.say("@all wake up", group)
    group.shows("ending in `confirm`")
    omar.say("{bot} work for me", group)
    group.shows("is woken only by @lin")

    assert len(team.lin.list("/runs")) == 1
    assert group.count("Get a code") + stranger.chat.count("Get a code") == 1
    assert team.lin.search("plot") == []
    assert team.omar.inbox() == ["mention", "mention"]
    assert omar.chat.count("mentioned you") == 0

    # Its owner can let it through: by approving a mention, or by quoting.
    lin.click(lin.chat.shows("@omar asks for your agent"), "Run it once")
    guest = team.lin.machine.next_attempt()
    assert team.lin.run(guest).guest
    guest.finish("[silent]")
    lin.say("{bot} is this safe?", group, to=plot)
    assert team.lin.machine.next_attempt().texts[-1] == (
        "> **Someone in Feishu**:\n> @scout the stranger's plot\n\nis this safe?"
    )
    lin.say("a plain follow-up", group, to=begun)
    assert "a plain follow-up" in team.lin.machine.next_attempt().texts


def test_a_binding_needs_a_reader_and_ends_with_their_access(team, feishu, lin, link):
    secret, omar, group = team.lin.channel("secret", private=True), link(team.omar), Chat(feishu)
    omar.say("{bot} /bind #secret", group)
    group.shows("no such conversation")
    team.lin.add(secret, team.omar)
    omar.say("{bot} /bind secret", group)
    group.shows("now mirrors #secret")
    lin.say("{bot} /bind #secret", second := Chat(feishu))
    second.shows("another group already")
    [binding] = team.lin.list("/feishu/bindings")
    assert team.mei.list("/feishu/bindings") == []
    with refused("not_found"):
        team.mei.delete(f"/feishu/bindings/{binding.id}")
    link(team.mei).say("{bot} let me in", group)
    group.shows("no such conversation")

    team.lin.remove(secret, team.omar)
    team.lin.send(secret, "now that he has gone")

    group.shows("no longer mirrors")
    assert group.count("he has gone") == 0
    assert team.lin.notices(secret) == ["bridge_bound", "bridge_unbound"]
    lin.say("{bot} /bind #secret", group)
    group.shows("now mirrors #secret")
    lin.say("{bot} /unbind", group)
    group.shows("no longer mirrors")
    assert team.lin.list("/audit")[0].detail == {"change": "unbound"}
    assert team.lin.list("/feishu/bindings") == []


@pytest.mark.parametrize("way", ["password-reset", "deactivate"])
@pytest.mark.store_matters
def test_someone_who_is_shut_out_loses_their_link_and_their_groups(team, feishu, link, way):
    omar, group = link(team.omar), Chat(feishu)
    omar.say("{bot} /bind #general", group)
    group.shows("now mirrors")
    spare = team.omar.post("/feishu/link-codes").code

    done = team.lin.post(f"/members/{team.omar.id}/{way}")
    if way == "deactivate":
        team.lin.post(f"/members/{team.omar.id}/reactivate")
    else:
        team.stranger.post("/sign-in/link", code=done.code)

    assert team.lin.list("/feishu/bindings") == []
    omar.say("/status")
    omar.chat.shows("Get a code")
    omar.say(spare)
    omar.chat.shows("expired or been used")


def test_a_bridges_own_refusal_keeps_its_words_in_chinese(team, lin, group):
    team.lin.patch("/me", language="zh")

    lin.say("@all wake up", group)

    assert group.shows("请在末尾加上 `confirm`")


def test_an_outsiders_words_cross_under_their_own_name(team, lin, group):
    said = team.lin.with_token("send").send("#general", "@lin red ![](https://example.com/a.png)")

    mirrored = group.shows("CI (through a token)")
    team.lin.quote("#general", said)

    assert "![" not in mirrored.words
    group.shows("**CI (through a token)**")
    lin.chat.shows("CI (through a token) mentioned you")


def test_a_hooks_result_is_mirrored_under_its_title(team, scout, group):
    Hook(team.lin, scout).send()

    team.lin.machine.next_attempt().finish("The log filled it.")

    assert "Alerts" in group.shows("The log filled it.").words
