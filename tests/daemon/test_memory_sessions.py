"""Which runs may open memory's files, and which sessions have had too much for their readers."""

from uuid import uuid4

import pytest

from ally.daemon.core.errors import AttemptInterrupted
from ally.daemon.core.redaction import Redactor
from ally.daemon.memory.run_memory import RunMemory
from ally.daemon.memory.session_memory import SESSION_MEMORY
from ally.daemon.memory.versions import version_of
from ally.protocol.link import orders, updates
from ally.protocol.runs import Step
from tests.kit.link import Attempt
from tests.kit.memory import Project, facts

BOTH = ["general", "hiring"]


@pytest.fixture
def project(folder):
    project = Project(folder)
    project.shared = orders.SharedChannels(public=["general"], private=["hiring"])
    return project


@pytest.fixture
def run(home, project):
    """Opens a run in #general, has its engine take the prompt and these steps, and returns it."""

    def take_turn(*kinds, resumes=None, becomes="first", where="general", memory=True, **fields):
        fields |= {"engine_session_id": resumes, "facts": facts(conversation_id=where)}
        start = Attempt(None, "Hello", "project", fields | {"memory": memory}).start
        run_memory = RunMemory(home, start, project.clock, Redactor([]))
        recalled = run_memory.open()
        run_memory.observe(updates.TurnStarted(engine_session_id=resumes or becomes))
        for kind in kinds:
            run_memory.observe(
                updates.StepTaken(step=Step(key=uuid4().hex, kind=kind, state="done"))
            )
        return recalled

    return take_turn


def learn(project, where):
    project.chat(f"We prefer {where}", where=where)
    project.digest()


def is_continued(run, session="first", **fields):
    try:
        run(resumes=session, **fields)
    except AttemptInterrupted as interrupted:
        return interrupted.ending.cause != "session_lost"
    return True


def test_only_a_run_that_is_given_memory_and_has_no_other_reader_may_open_the_files(run):
    assert run().may_read_files
    assert not run(memory=False).may_read_files
    assert not run(readable_homes=BOTH).may_read_files


def test_a_session_ends_when_a_reader_comes_who_could_not_read_what_it_had(project, run):
    learn(project, "hiring")
    assert "We prefer hiring" in run(readable_homes=BOTH).text
    project.change(forget="hiring")

    assert is_continued(run, readable_homes=BOTH)
    assert not is_continued(run, readable_homes=["general"])
    assert not is_continued(run, readable_homes=["general"], memory=False)


def test_a_session_goes_on_if_the_new_reader_may_know_all_that_it_had(project, run):
    learn(project, "general")
    project.change(remember="Omar does releases")
    run("message")
    learn(project, "dm")

    told = run("command", resumes="first", readable_homes=["general"]).text

    assert "We prefer general" in told
    assert "We prefer dm" not in told
    assert run(resumes="first", readable_homes=["general"]).text == ""


@pytest.mark.parametrize("kind", ["command", "tool"])
def test_a_session_that_could_have_read_the_files_has_had_everything(run, kind):
    run(kind)

    assert is_continued(run)
    assert not is_continued(run, readable_homes=BOTH)


def test_a_fork_has_had_what_its_source_had(project, run):
    run(becomes="clean")
    learn(project, "dm")
    run()

    assert is_continued(run, "one", readable_homes=BOTH, forked_from=["clean"])
    assert not is_continued(run, "two", readable_homes=BOTH, forked_from=["clean", "first"])
    assert "We prefer dm" in run(resumes="three", forked_from=["first"]).text


def test_a_session_that_its_owner_moved_goes_on(project, run):
    learn(project, "dm")
    run(where="dm")

    assert is_continued(run, readable_homes=BOTH)
    assert is_continued(run, readable_homes=BOTH)


def test_a_session_whose_note_has_no_places_has_had_all_that_was_digested(home, project, run):
    def note_only_the_version(text):
        """In the project, where earlier releases kept it."""
        (note,) = home.histories.glob(f"*/{SESSION_MEMORY}/*")
        project.store.folder.write(f".ally/given/{note.name}", version_of(text))
        note.unlink()

    project.change(remember="Omar does releases")
    note_only_the_version(run().text)
    assert is_continued(run, readable_homes=BOTH)

    learn(project, "dm")
    note_only_the_version(run().text)
    assert not is_continued(run, readable_homes=BOTH)
    assert run(resumes="first").text == ""
