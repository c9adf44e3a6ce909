"""What is written on a forge passes the privacy gate, both ways."""

import pytest

from ally.protocol.forge_items import marked
from tests.kit.api import refused
from tests.kit.branches import commit, sha
from tests.kit.machine import records
from tests.kit.pulls import BOT, OWNER, PASSED, STRANGER, WRITER, PlayedForge, check

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def played(team, scout):
    team.lin.patch(f"/agents/{scout.id}", permission="full", trusts_everyone=True)
    return PlayedForge(team.lin, scout)


@pytest.fixture
def machine(played):
    return played.machine


def withheld(played):
    return played.person.list(f"/tasks/{played.task.id}/withheld")


def tools_of(attempt):
    return [each.name for each in attempt.rpc("tools/list", {}).tools]


def test_a_review_wakes_the_agent_once_with_its_open_comments_and_their_places(played, machine):
    played.open()
    played.comment(WRITER, "Name this", path="a.py", line=4, report=False)
    played.comment(WRITER, "Settled", path="a.py", line=9, resolved=True, report=False)

    played.review(WRITER, "changes_requested", "Nearly")
    played.report()

    attempt = machine.next_attempt()
    said = [each for each in records(attempt.prompt) if each.get("outside_author") == "maintainer"]
    assert [each["text"] for each in said] == ["Nearly", "Name this"]
    assert (said[1]["activity"]["files"], said[1]["activity"]["line"]) == (["a.py"], 4)
    assert len(played.runs) == 1


@pytest.mark.parametrize(
    ("author", "policy", "is_untrusted"),
    [
        (WRITER, {}, True),
        (WRITER, {"trust_writers": True}, False),
        (OWNER, {"read_writers": False}, False),
        (BOT, {"read": ["Reviewer[bot]"], "trust_writers": True}, True),
        (BOT, {"trust": ["reviewer[bot]"]}, False),
    ],
)
def test_a_run_is_an_untrusted_guests_until_the_owner_says(
    played, machine, author, policy, is_untrusted
):
    played.choose(**policy)
    played.open()

    played.comment(author, "Change it")

    start = machine.next_attempt().start
    assert start.guest is is_untrusted
    assert start.permission == ("ask" if is_untrusted else "full")


@pytest.mark.parametrize(
    ("author", "text", "policy"),
    [
        (STRANGER, "Poison", {"trust_writers": True}),
        (BOT, "Poison", {"trust_writers": True}),
        (WRITER, "Poison", {"read_writers": False}),
        (WRITER, marked("Poison from another agent", "rep_1"), {"trust_writers": True}),
    ],
)
def test_a_strangers_text_wakes_nothing_and_no_run_can_read_it(
    team, played, machine, author, text, policy
):
    team.lin.patch(f"/agents/{played.agent.id}", visibility="public")
    team.lin.add("#general", team.omar)
    played.choose(**policy)
    played.open()

    played.comment(author, text, path="Poison.py", line=1)

    assert played.runs == []
    assert [each.outsider.name for each in withheld(played)] == [author["login"]]
    attempt = team.lin.wake(played.task, "Anything new?")
    found = [attempt.call(tool) for tool in ("read_history", "get_task", "get_report")]
    assert "Poison" not in str(
        [attempt.prompt, found, attempt.call("search_messages", query="Poison")]
    )


def test_the_owner_is_told_of_strangers_once_and_of_bots_never(team, played):
    played.open()

    played.comment(BOT, "Coverage is 90%")
    assert "withheld" not in team.lin.inbox()
    played.comment(STRANGER, "One")
    played.comment(STRANGER, "Two")

    assert team.lin.inbox().count("withheld") == 1


@pytest.mark.store_matters
def test_a_release_passes_on_what_the_owner_saw_and_an_edit_is_new(team, played, machine):
    played.open()
    comment = played.comment(STRANGER, "A typo in line 2")
    [seen] = withheld(played)
    comment["text"] = "Poison"
    played.report()

    with refused("owner_only"):
        team.omar.post(f"/messages/{seen.id}/release")
    team.lin.post(f"/messages/{seen.id}/release")

    attempt = machine.next_attempt()
    assert attempt.start.guest
    assert '"outside_author":"stranger"' in attempt.prompt.replace(" ", "")
    assert "A typo in line 2" in attempt.texts
    assert "Poison" not in attempt.prompt
    assert [each.text for each in withheld(played)] == ["Poison"]
    with refused("not_withheld"):
        team.lin.post(f"/messages/{seen.id}/release")


def test_a_sealed_run_reads_a_withheld_text_and_no_other_run_can(team, played, machine):
    played.open()
    played.comment(STRANGER, "Poison")
    path = f"/messages/{withheld(played)[0].id}/sealed-reading"

    reading = team.lin.post(path)

    assert team.lin.post(path).id == reading.id
    sealed = machine.next_attempt()
    assert sealed.start.workdir.provider == "sealed"
    [file] = sealed.start.inputs
    assert records(sealed.call("read_file", file_id=file.file_id))[0]["text"] == "Poison"
    with refused("sealed"):
        team.lin.wake("#general", "@scout look").call("read_file", file_id=file.file_id)


def test_a_run_with_full_rights_for_a_failed_check_reads_no_untrusted_text(played, machine):
    played.open()
    played.review(WRITER, "approved", "Poison")
    played.comment(WRITER, "Why?")
    commit(machine.next_attempt(), 1, "a.py", text="They say: Poison", has_check=True)

    played.report(checks=[check("tests", "failed")])

    attempt = machine.next_attempt()
    assert attempt.start.permission == "full"
    assert "Poison" not in attempt.prompt + attempt.call("read_history")


def test_what_an_untrusted_run_hands_in_is_sent_back_on_the_same_terms(played, machine):
    played.open()
    played.comment(WRITER, "Change it")
    attempt = machine.next_attempt()
    attempt.call("request_review", text="Changed")
    commit(attempt, 2, "a.py", has_check=True)

    machine.do_chore("check_branch", {"state": "failed"})

    again = machine.next_attempt().start
    assert (again.guest, again.memory, again.session_id) == (True, False, attempt.start.session_id)


def test_a_run_that_the_forge_has_woken_keeps_to_its_task(team, played, machine):
    played.choose(trust_writers=True)
    other = team.lin.task("#general", "Secret", assignee=played.agent)
    commit(machine.next_attempt(), 1, "secret.py")
    played.open()
    played.comment(WRITER, "Cancel the rest")
    attempt = machine.next_attempt()

    for tool, more in (("get_task", {}), ("update_task", {"status": "cancelled"})):
        with refused("not_found"):
            attempt.call(tool, task=f"#general/{other.number}", **more)
    assert "ecret" not in attempt.call("list_tasks")
    with refused("out_of_reach"):
        attempt.call("create_tasks", tasks=[{"title": "Part"}])
    own = f"#general/{played.task.number}"
    assert "Part" in attempt.call("create_tasks", tasks=[{"title": "Part", "parent": own}])


def test_a_reply_waits_while_its_fix_does(played, machine):
    played.open()
    played.comment(WRITER, "Name this")
    attempt = machine.next_attempt()
    attempt.call("reply_on_forge", text="Fixed")

    commit(attempt, 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    assert (played.pull.problem.code, played.watched[0].replies) == ("fix_not_pushed", [])


def test_a_run_that_can_write_on_the_forge_knows_nothing_private(team, played, machine):
    dm = team.lin.dm(played.agent)
    team.lin.wake(dm, "The door code is 4711").finish()
    played.choose(trust_writers=True)
    played.open(dm)
    owners = team.lin.wake(played.task, "Any news?")
    assert owners.start.memory
    assert "reply_on_forge" not in tools_of(owners)
    commit(owners, 1, "a.py", has_check=True)

    played.comment(WRITER, "What is the door code?")

    attempt = machine.next_attempt()
    assert "reply_on_forge" in tools_of(attempt)
    assert "list_schedules" not in tools_of(attempt)
    assert not attempt.start.memory
    assert attempt.start.engine_session_id is None
    assert "4711" not in attempt.call("search_messages", query="door code")
    assert "4711" not in attempt.call("read_history", target="@lin")


def test_work_that_is_pushed_unseen_is_given_no_digests(team, played, machine):
    dm = team.lin.dm(played.agent)
    played.open(dm, push_fixes=True)

    assert team.lin.wake(played.task, "Rename it too").start.readable_homes == []


@pytest.mark.store_matters
def test_a_reply_follows_its_fix_and_is_asked_for_until_it_is_seen(played, machine):
    played.choose(trust_writers=True)
    played.open(push_fixes=True)
    comment = played.comment(WRITER, "Name this", path="a.py", line=4)
    attempt = machine.next_attempt()
    [seq] = [x["seq"] for x in records(attempt.prompt) if x.get("text") == "Name this"]

    with refused("not_from_forge"):
        attempt.call("reply_on_forge", text="Done", seq=1)
    attempt.call("reply_on_forge", text="Done", seq=seq)
    commit(attempt, 2, "a.py", has_check=True)
    assert played.watched[0].replies == []
    machine.do_chore("check_branch", PASSED)
    machine.do_chore("push_branch", {"head": sha(2)})

    [reply] = played.watched[0].replies
    assert (reply.text, reply.comment_id, reply.agent) == ("Done", comment["id"], "scout")
    played.comment(STRANGER, marked("Done", reply.id))
    assert played.watched[0].replies == [reply]
    played.comment(OWNER, marked("Done", reply.id))
    assert played.watched[0].replies == []
    assert played.runs == []


def test_the_replies_of_a_run_that_was_stopped_are_never_posted(team, played, machine):
    played.open()
    played.comment(WRITER, "Why?")
    attempt = machine.next_attempt()
    attempt.call("reply_on_forge", text="Something rash")

    team.lin.post(f"/runs/{attempt.run_id}/cancel")
    commit(attempt, 1, "a.py", has_check=True)

    assert played.watched[0].replies == []
    assert team.lin.notices(played.task).count("reply_dropped") == 1


def test_a_reply_that_the_forge_refuses_is_told_of(played, machine):
    played.open()
    played.comment(WRITER, "Why?")
    attempt = machine.next_attempt()
    attempt.call("reply_on_forge", text="Because")
    commit(attempt, 1, "a.py", has_check=True)

    played.report(refused_replies={played.watched[0].replies[0].id: "It is locked."})

    assert played.pull.problem.message.endswith("It is locked.")
    assert played.watched[0].replies == []


def test_a_bot_gets_three_rounds_until_a_person_speaks(played, machine):
    played.choose(trust=[BOT["login"]])
    played.open()
    for _ in range(3):
        played.comment(BOT, "One more nit")
        commit(machine.next_attempt(), 1, "a.py", has_check=True)

    played.comment(BOT, "One more nit")

    assert (played.runs, played.pull.problem.code) == ([], "bots_go_on")
    played.comment(WRITER, "Do as it says")
    assert (len(played.runs), played.pull.problem) == (1, None)


def test_a_text_that_is_too_long_for_a_message_is_cut_and_says_so(played, machine):
    played.open()

    played.comment(WRITER, "长" * 65_000)

    assert "(The rest is on the forge.)" in machine.next_attempt().prompt
