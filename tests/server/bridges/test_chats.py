"""Setting up, linking, and what goes between chats and conversations."""

import pytest

from tests.kit.api import refused
from tests.kit.hooks import Hook
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

PNG = b"\x89PNG\r\n\x1a\n and so on"


def arrives(person, where, text):
    return until(lambda: [m for m in person.messages(where) if text in m.text], repr(text))[0]


def test_an_admin_sets_it_up_and_no_secret_comes_back(team, other_team, service):
    with refused("admin_only"):
        team.omar.put(service.path, **service.credentials)
    with refused("app_in_use"):
        other_team.lin.put(service.path, **service.credentials)
    with type(service)() as another, refused("already_set_up"):
        team.lin.put(service.path, **another.credentials)
    with refused("admin_only"):
        team.omar.delete(service.path)

    until(lambda: service.health(team.omar).connected, "the connection")
    shown = team.lin.raw("GET", service.path).text + team.lin.raw("GET", "/audit").text
    assert service.secret not in shown


def test_a_code_links_one_account_once(team, other_team, scout, service):
    lin, thief = service.user("Lin"), service.user("Thief")
    expired = team.lin.post(f"{service.path}/link-codes").code
    team.server.clock.advance(601)
    for bad in (expired, other_team.lin.post(f"{service.path}/link-codes").code):
        lin.say(bad)
        lin.chat.shows("expired or been used")
    lin.say(exposed := team.lin.post(f"{service.path}/link-codes").code, group := service.group())
    group.shows("now void")
    thief.say(exposed)
    thief.chat.shows("expired or been used")
    lin.link(f"/link {(code := team.lin.post('/feishu/link-codes').code)}")
    thief.say(code)
    thief.chat.shows("expired or been used")
    assert team.lin.get(service.path).linked_at
    assert team.omar.get(service.path).linked_at is None

    team.lin.delete(f"{service.path}/link")
    lin.say("still me")
    lin.chat.shows("Get a code")
    assert team.lin.list("/runs") == []


def test_a_private_chat_is_a_dm_and_use_switches_it(team, scout, service, lin):
    machine, dm, worker = team.lin.machine, team.lin.dm(scout), team.lin.add_agent("worker")
    asked = lin.say("你好，" + "长" * 3000)
    first = machine.next_attempt()
    assert first.texts == ["你好，" + "长" * 3000]
    until(lambda: service.marked == [asked.id], "the mark")

    lin.say("/use @worker")
    lin.chat.shows("now talks to @worker")
    first.finish("A late answer")
    answer = lin.chat.shows("@scout\nA late answer")
    lin.say("Look", files={"shot.png": PNG, "../../table.csv": b"a,b"})
    machine.next_attempt().finish("Seen")
    lin.chat.shows("Seen")
    with_files, _ = team.lin.messages(team.lin.dm(worker))
    assert with_files.text == "Look"
    named = [(file.name, file.image) for file in with_files.attachments]
    assert named == [("shot.png", True), ("table.csv", False)]
    assert team.lin.raw("GET", f"/files/{with_files.attachments[1].id}").content == b"a,b"

    lin.say("why late?", to=answer)
    machine.next_attempt().finish("[silent]")
    quote, question = team.lin.messages(dm)[-2:]
    assert (quote.quoted[0].author_id, question.text) == (scout.id, "why late?")
    lin.say("", files={"gone.txt": None})
    lin.chat.shows("gone.txt did not come through")
    assert [lin.chat.count(echo) for echo in ("你好", "Look", "why late?")] == [0, 0, 0]


@pytest.mark.store_matters
def test_a_group_mirrors_its_channel_and_its_topics_are_threads(team, scout, service, lin):
    machine, group = team.lin.machine, service.group()
    worker, earlier = team.lin.add_agent("worker"), team.lin.send("#general", "earlier history")
    lin.say("{bot} hello", group)
    group.shows("not bound")
    lin.say("{bot} /bind #general", group)
    group.shows("now talks to @scout")
    [binding] = team.omar.list(f"{service.path}/bindings")
    assert (binding.group_name, binding.agent_id) == (service.group_name, scout.id)

    root = lin.say("the launch is on Friday", group)
    thread = team.lin.thread(arrives(team.lin, "#general", "Friday"))
    lin.say("{bot} @worker plan it", group, to=root, in_topic=True)
    attempt = machine.next_attempt()
    assert (team.lin.run(attempt).agent_id, team.lin.run(attempt).conversation_id) == (
        worker.id,
        thread.id,
    )
    attempt.finish("A plan")
    assert group.shows("@worker\nA plan").topic == root.topic is not None
    lin.say("{bot} shorter", group, to=root)
    attempt = machine.next_attempt()
    assert team.lin.run(attempt).agent_id == worker.id
    attempt.finish("[silent]")

    opening = service.user("Stranger").say("not for Ally", group)
    lin.say("{bot} a new topic", group, to=opening, in_topic=True)
    attempt = machine.next_attempt()
    assert (team.lin.run(attempt).agent_id, attempt.texts) == (scout.id, ["a new topic"])
    attempt.finish("In the topic")
    assert group.shows("In the topic").topic == opening.topic is not None

    file = team.omar.upload("shot.png", PNG)
    for text in ("from the web", "and more"):
        team.omar.send(team.omar.thread(earlier), text, file_ids=[file.id] * (text == "and more"))
    first, more = group.shows("@omar\nfrom the web"), group.shows("and more")
    assert more.topic == first.topic is not None
    assert until(lambda: group.files, "the picture") == [PNG]
    assert (group.count("earlier history"), group.count("Friday")) == (0, 0)

    machine.go_offline()
    lin.say("{bot} anyone?", group)
    group.shows("waits for its machine")
    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)
    lin.say("{bot} and now?", group)
    group.shows("Auto-wake is off")
    service.remove_bot(group).result(3)
    assert team.lin.list(f"{service.path}/bindings") == []


def test_strangers_and_mentions_of_others_start_nothing(team, scout, service, lin, group):
    stranger, omar = service.user("@scout"), service.link(team.omar)
    root = lin.say("a topic", group)
    lin.say("{bot} begin", group, to=root, in_topic=True)
    team.lin.machine.next_attempt().finish("Begun")
    begun = group.shows("Begun")
    plot = stranger.say("{bot} @scout the stranger's plot", group)
    stranger.say("{bot} do it", group, to=root)
    stranger.say("do it")
    for where in ({}, {"to": root}):
        lin.say("{0} what do you think?", group, mentioning=[stranger], **where)
        lin.say("{0} and you?", group, mentioning=[omar], **where)
        lin.say("{all} lunch", group, **where)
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
        f"> **Someone in {service.title}**:\n> @scout the stranger's plot\n\nis this safe?"
    )
    lin.say("a plain follow-up", group, to=begun)
    assert "a plain follow-up" in team.lin.machine.next_attempt().texts


def test_a_binding_needs_a_reader_and_ends_with_their_access(team, service, lin):
    secret, omar, group = (
        team.lin.channel("secret", private=True),
        service.link(team.omar),
        service.group(),
    )
    omar.say("{bot} /bind #secret", group)
    group.shows("no such conversation")
    team.lin.add(secret, team.omar)
    omar.say("{bot} /bind secret", group)
    group.shows("now mirrors #secret")
    lin.say("{bot} /bind #secret", second := service.group())
    second.shows(f"another {service.group_word} already")
    [binding] = team.lin.list(f"{service.path}/bindings")
    assert team.mei.list(f"{service.path}/bindings") == []
    with refused("not_found"):
        team.mei.delete(f"{service.path}/bindings/{binding.id}")
    service.link(team.mei).say("{bot} let me in", group)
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
    assert team.lin.list(f"{service.path}/bindings") == []


@pytest.mark.parametrize("way", ["password-reset", "deactivate"])
@pytest.mark.store_matters
def test_someone_who_is_shut_out_loses_their_link_and_their_groups(team, service, way):
    omar, group = service.link(team.omar), service.group()
    omar.say("{bot} /bind #general", group)
    group.shows("now mirrors")
    spare = team.omar.post(f"{service.path}/link-codes").code

    done = team.lin.post(f"/members/{team.omar.id}/{way}")
    if way == "deactivate":
        team.lin.post(f"/members/{team.omar.id}/reactivate")
    else:
        team.stranger.post("/sign-in/link", code=done.code)

    assert team.lin.list(f"{service.path}/bindings") == []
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

    assert mirrored.links == [("https://example.com/a.png",) * 2]
    assert "![" not in mirrored.words
    assert "red" in group.shows("CI (through a token)").words
    lin.chat.shows("CI (through a token) mentioned you")


def test_a_hooks_result_is_mirrored_under_its_title(team, scout, group):
    Hook(team.lin, scout).send()

    team.lin.machine.next_attempt().finish("The log filled it.")

    assert "Alerts" in group.shows("The log filled it.").words
