"""The files that a run sends, and those that it is told to put on its disk."""

import json

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def names(message):
    return [file.name for file in message.attachments]


def test_an_agent_sends_a_file_with_no_task(team):
    attempt = team.lin.wake("#general", "@scout the totals, as a CSV")

    attempt.call("send_message", files=[attempt.upload("totals.csv", b"tea,3")])

    assert names(team.omar.messages("#general")[-1]) == ["totals.csv"]


def test_an_agent_cannot_send_an_upload_of_someone_else(team):
    private = team.omar.upload("private.txt", b"a")
    attempt = team.lin.wake("#general", "@scout go")

    with refused("not_found"):
        attempt.call("send_message", files=[private.id])


def test_files_go_with_an_announcement_and_an_artifact(team, scout):
    task = team.lin.task("#general", "Report", scout)
    attempt = team.lin.machine.next_attempt()

    both = [attempt.upload("a.pdf"), attempt.upload("b.xlsx")]
    attempt.call("add_artifact", kind="report", title="Q4", files=both, picture=attempt.upload("c"))
    attempt.call("announce", kind="artifact", text="Here", files=[attempt.upload("c.zip")])

    assert names(team.lin.reload(task).artifacts[0]) == ["a.pdf", "b.xlsx", "c"]
    assert names(team.omar.messages("#general")[-1]) == ["c.zip"]


@pytest.mark.parametrize(
    ("title", "name"), [("report.html", "report.html"), ("Release 1.2", "Release 1.2.md")]
)
def test_content_keeps_the_ending_that_its_title_has(team, scout, title, name):
    task = team.lin.task("#general", "Report", scout)

    team.lin.machine.next_attempt().call("add_artifact", kind="report", title=title, content="<p>")

    assert names(team.lin.reload(task).artifacts[0]) == [name]


def test_a_sealed_run_sends_no_file(team, scout):
    team.lin.patch(f"/agents/{scout.id}", sealed=True)
    attempt = team.lin.wake("#general", "@scout go")
    file_id = attempt.upload("leak.txt")

    with refused("sealed"):
        attempt.call("send_message", files=[file_id])
    attempt.report(updates.Completed(text="Done.", file_ids=[file_id]))

    assert names(team.lin.messages("#general")[-1]) == []


@pytest.mark.store_matters
def test_a_generated_image_that_the_model_has_sent_is_not_attached_again(team):
    attempt = team.lin.wake("#general", "@scout draw two")
    attempt.call("send_message", files=[attempt.upload("cat.png", b"cat")])
    generated = [attempt.upload("image-1.png", b"cat"), attempt.upload("image-2.png", b"dog")]

    attempt.report(updates.Completed(text="Both.", file_ids=generated))

    assert names(team.lin.messages("#general")[-1]) == ["image-2.png"]


def test_a_silent_reply_still_brings_its_files(team):
    attempt = team.lin.wake("#general", "@scout draw")

    attempt.report(updates.Completed(text="[silent]", file_ids=[attempt.upload("cat.png")]))

    reply = team.lin.messages("#general")[-1]
    assert (reply.text, names(reply)) == ("", ["cat.png"])


@pytest.mark.store_matters
def test_a_daemon_is_given_only_the_files_that_its_run_may_read(team):
    theirs, own = team.omar.upload("theirs.pdf", b"%PDF\0"), team.lin.upload("own.pdf", b"%PDF\0")
    team.omar.send("#general", "mine", file_ids=[theirs.id])
    attempt = team.lin.wake("#general", "@scout read", file_ids=[own.id])

    readable = attempt.api.post("/attempt/files/readable", file_ids=[theirs.id, own.id])

    assert attempt.start.file_ids == [own.id]
    assert [file.id for file in readable["items"]] == [own.id]
    assert "on your disk" in json.loads(attempt.call("read_file", file_id=own.id))["note"]
