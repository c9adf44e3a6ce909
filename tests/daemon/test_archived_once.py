"""The archive has each message once."""

import json

import pytest

from ally.daemon.core.redaction import Redactor
from ally.daemon.memory import archive
from ally.daemon.memory.archive_writer import archive_decisions
from ally.protocol.link.updates import Completed, StepTaken
from ally.protocol.memory import Decided
from ally.protocol.runs import Step
from tests.kit.memory import Project, records_in, said


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "shop")


def texts(project):
    folder = project.store.folder
    days = (archive.read_day(folder, day, {}) for day in archive.days(folder))
    return [record.text for day in days for record in day.records if record.text]


def test_a_message_that_later_runs_are_shown_too_is_not_archived_again(project):
    root = said("Plan the sale")
    project.archive_writer(root)
    project.archive_writer(root, agent="other")
    project.next_day()
    project.archive_writer(root, said("And the date?"), conversation_id="thread")

    assert texts(project) == ["Plan the sale", "And the date?"]


def test_an_edit_is_archived(project):
    first = said("On Friday")
    project.archive_writer(first)
    project.archive_writer(first.model_copy(update={"text": "On Monday"}))

    assert texts(project) == ["On Friday", "On Monday"]


def test_a_guests_run_does_not_keep_the_owners_words_from_the_digest(project):
    own = said("I prefer tabs")
    project.archive_writer(own, originator="omar")
    project.archive_writer(own)
    project.digest()

    assert project.long_term == ["I prefer tabs"]


def test_a_reply_that_repeats_a_sent_message_is_archived_once(project):
    writer, words = project.archive_writer(), json.dumps({"text": "Done."})
    sent = Step(key="1", kind="tool", state="done", name="send_message", input=words)
    writer.observe(StepTaken(step=sent))
    writer.observe(Completed(text="Done."))

    assert texts(project) == ["Done."]


def test_the_tasks_that_an_agent_makes_are_archived_as_its_output(project):
    planned = json.dumps({"tasks": [{"title": "Mend it", "description": "By Friday"}]})
    made = Step(key="1", kind="tool", state="done", name="create_tasks", input=planned)
    project.archive_writer().observe(StepTaken(step=made))

    assert texts(project) == ["Mend it\nBy Friday"]


def test_a_merge_that_is_sent_again_reaches_the_digest_once_and_as_a_merge(project):
    merged = said("Task 1 was merged into main.").model_dump() | {"kind": "merge"}
    place = {"place": "#general/1", "conversation_id": "task", "home_id": "general"}
    for _ in range(2):
        decided = Decided(agent="scout", owner="lin", said=merged, **place)
        archive_decisions(project.store, [decided], Redactor([]))
    project.digest()

    assert texts(project) == ["Task 1 was merged into main."]
    assert [each["kind"] for each in records_in(project.prompts[0])] == ["merge"]
