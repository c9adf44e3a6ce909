"""What leaves for Feishu arrives readable, in order and once, or is shown to have failed."""

import pytest

from ally.server.core.errors import FilesAway
from ally.server.integrations.bridges.inbound import intake
from ally.server.integrations.bridges.outbound import sender
from tests.kit.api import refused
from tests.kit.chat_service import BAD_GATEWAY, done_but_unconfirmed
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def reply(team, lin):
    def have_scout_say(text):
        lin.say("go")
        team.lin.machine.next_attempt().finish(text)

    return have_scout_say


def test_a_long_reply_is_split_with_its_code_whole(team, service, lin, reply):
    code = "\n".join(f'print("第 {number} 行" < a[{number}](b))' for number in range(2000))
    prose = "\n\n".join(f"Paragraph {number}. " + "字" * 300 for number in range(40))
    long = f"{prose}\n\n```python\n{code}\n```\n\nThe end."
    assert len(long.encode()) > team.server.settings.max_message_bytes

    reply(long)

    lin.chat.shows("The end.")
    parts = lin.chat.from_bot[1:]
    assert "\n".join(block for part in parts for block in part.code) == code
    headings, _, said = zip(*(part.words.partition("\n") for part in parts), strict=True)
    assert headings == tuple(f"@scout ({n + 1}/{len(parts)})" for n in range(len(parts)))
    assert "".join("".join(said).split()) == "".join(f"{prose}{code}The end.".split())


def test_an_agents_words_notify_nobody_and_hide_no_address(team, service, lin, reply):
    reply('<at user_id="all"></at> <!channel> <@U1> @here `<at user_id="all">` wake up')
    assert "!channel> <@U1> @here" in lin.chat.shows("wake up").words
    reply("See [the log](file:///tmp/a.log).")
    assert "(`file:///tmp/a.log`)" in lin.chat.shows("the log").words

    bait, own = "https://bait.example/a", f"{team.server.url}/inbox"
    reply(f"[https://bank.example]({bait}) <{bait}|bank> [a [b]]({bait}) [c][d]\n\n[d]: {bait}\n")
    links = lin.chat.shows("bank").links
    assert (bait, bait) in links
    assert [label for label, target in links if label != target] == []
    reply(f"[Your inbox]({own}), [not it]({team.server.url}@bait.example/)")
    assert [link for link in lin.chat.shows("inbox").links if link[0] != link[1]] == [
        ("Your inbox", own)
    ]
    assert not any(message.notifies for message in lin.chat.from_bot)


def test_a_refused_form_goes_as_plain_text_and_then_as_a_file(team, service, lin, reply):
    service.faults["send"].append(service.bad_form)
    reply('**Plainer** <at user_id="all"></at> <!here>')
    assert not lin.chat.shows("**Plainer**").notifies

    service.faults["send"] += [service.bad_form] * 2
    reply("Call 555 0100")

    assert until(lambda: lin.chat.files, "the file")[0].endswith(b"Call 555 0100")
    assert service.health(team.lin).failed == 0


def test_limits_and_bad_gateways_are_got_over_in_order_and_once(team, service, group):
    service.faults["send"] += [service.rate_limited, None, BAD_GATEWAY, None, done_but_unconfirmed]
    service.faults["send"] += [service.rate_limited, done_but_unconfirmed]
    for number in range(5):
        team.lin.send("#general", f"number {number}")

    group.shows("number 4")
    assert [each.words for each in group.from_bot[1:]] == [f"@lin\nnumber {n}" for n in range(5)]
    assert not service.faults["send"]


@pytest.mark.store_matters
def test_what_fails_shows_in_ally_and_can_be_sent_again(team, scout, service, lin, group):
    async def beyond_knowing(call):
        team.server.clock.advance(3600)  # Feishu forgets its key,
        service.unlisted[group.id] = service.muted  # and Slack does not let it be looked for.
        return await done_but_unconfirmed(call)

    service.faults["send"] += [service.muted, beyond_knowing]
    for text in ("while muted", "in doubt", "after those"):
        team.lin.send("#general", text)
    group.shows("after those")
    service.faults["send"].append(service.muted)
    team.lin.send(team.lin.dm(scout), "for my eyes")
    until(lambda: service.health(team.lin).failed == 3, "the failures")

    doubted, muted = team.omar.list(f"{service.path}/failures")
    assert (muted.excerpt, muted.failure, doubted.failure) == (
        "while muted",
        "refused",
        "unconfirmed",
    )
    assert service.muted_reason in muted.reason
    assert "bridge_undelivered" in team.omar.notices("#general")
    with refused("not_found"):
        team.omar.post(
            f"{service.path}/failures/{team.lin.list(f'{service.path}/failures')[0].id}/retry"
        )
    team.omar.post(f"{service.path}/failures/{muted.id}/retry")
    team.omar.delete(f"{service.path}/failures/{doubted.id}")
    group.shows("while muted")
    assert (group.count("in doubt"), team.omar.list(f"{service.path}/failures")) == (1, [])


def test_files_wait_for_a_file_store_that_is_away(team, service, lin, group, monkeypatch):
    def away_once(target, real, seconds=0):
        def fail(*_):
            monkeypatch.setattr(target, real)
            team.server.clock.advance(seconds)
            raise FilesAway("no route")

        monkeypatch.setattr(target, fail)

    away_once("ally.server.integrations.bridges.inbound.intake.receive_blob", intake.receive_blob)
    lin.say("", group, files={"in.txt": b"in"})
    [file] = until(lambda: team.lin.messages("#general")[-1].attachments, "the file")
    assert team.lin.raw("GET", f"/files/{file.id}").content == b"in"

    # Nothing was sent, so the hour of its key has not begun.
    away_once(
        "ally.server.integrations.bridges.outbound.sender.blob_path", sender.blob_path, seconds=3600
    )
    team.lin.send("#general", "", file_ids=[team.lin.upload("out.txt", b"out").id])
    assert until(lambda: group.files, "the file") == [b"out"]


def test_an_agents_files_reach_the_chat_also_from_a_task(team, service, lin):
    lin.say("go")
    attempt = team.lin.machine.next_attempt()

    attempt.call("send_message", files=[attempt.upload("totals.csv", b"tea,3")])
    attempt.call("create_tasks", tasks=[{"title": "Report", "assignee": "me"}])
    attempt.call(
        "add_artifact", kind="report", title="Q4", files=[attempt.upload("a.pdf", b"%PDF")]
    )
    attempt.call("update_task", status="done", note="It is attached.")
    attempt.finish("[silent]")

    until(lambda: len(lin.chat.files) == 2, "both files")
    assert lin.chat.files == [b"tea,3", b"%PDF"]


def test_a_long_reply_that_goes_with_an_announcement_does_not_replace_its_text(team, lin):
    lin.say("go")
    attempt = team.lin.machine.next_attempt()
    attempt.call("create_tasks", tasks=[{"title": "Report", "assignee": "me"}])
    attempt.call("update_task", status="done", note="Sales are up.")

    attempt.finish("x" * (team.server.settings.max_message_bytes + 1))

    assert lin.chat.shows("Sales are up.")
