"""Memory's work does not grow with all that it holds, and what is spared hides no change."""

import shutil

import pytest

from ally.daemon.core.folders import Folder
from ally.daemon.core.redaction import Redactor
from ally.daemon.memory import markdown, proposal, recall
from ally.daemon.memory.loss import restore_loss
from ally.daemon.memory.run_memory import RunMemory, store_of
from ally.protocol.link.orders import SharedChannels
from ally.protocol.workdirs import Selector
from tests.kit.link import Attempt
from tests.kit.memory import Project, facts, said


def with_days(project, days):
    project.shared = SharedChannels(public=["general"])
    for number in range(days):
        where = "dm" if number else "general"
        project.chat(f"On day {number} I prefer {'tea ' * 40}", where=where)
        project.next_day()
    return project


@pytest.fixture
def project(home, folder):
    """Of its six days, only the first has anything for a run that others read."""
    project = Project(folder)
    workdir = Selector(provider="local", project_id="project", managed=True)
    project.store = store_of(home, workdir, project.clock)
    with_days(project, 6).digest()
    return project


@pytest.fixture
def files_read(monkeypatch):
    paths, read = [], Folder.read

    def noting(folder, path, *rest):
        paths.append(path)
        return read(folder, path, *rest)

    monkeypatch.setattr(Folder, "read", noting)
    return paths


@pytest.fixture
def settled(monkeypatch):
    """Files count as old at once. A test then changes their size, since time may not tell."""
    monkeypatch.setattr(recall, "SETTLED_SECONDS", -1)


def notes(project, day):
    return project.folder / "memory" / "daily" / f"2027-03-0{day}.md"


def test_memory_that_has_not_changed_is_not_read_again(project, settled, files_read):
    first = project.given, project.given_where("general")
    files_read.clear()

    assert (project.given, project.given_where("general")) == first
    assert "day 5" in first[0]
    assert "day 5" not in first[1]
    assert files_read == []


def test_files_that_were_just_written_are_not_taken_for_unchanged(project, files_read, monkeypatch):
    monkeypatch.setattr(recall, "SETTLED_SECONDS", 3600)
    assert project.given
    files_read.clear()

    assert project.given
    assert "memory/long-term/MEMORY.md" in files_read


@pytest.mark.parametrize(
    "path", ["long-term/MEMORY.md", "daily/2027-03-04.md", "daily/2027-03-09.md"]
)
def test_a_line_typed_in_an_editor_reaches_the_next_run(project, settled, path):
    assert "Typed" not in project.given

    with (project.folder / "memory" / path).open("a") as file:
        file.write("- Typed by hand\n")

    assert "Typed" in project.given


def test_a_new_topic_reaches_the_next_run(project, settled):
    assert "Typed" not in project.given_where("general")

    (topics := project.core.with_name("topics")).mkdir()
    (topics / "tea.md").write_text("- Typed by hand\n")

    assert "Typed" in project.given_where("general")


def test_an_old_note_that_is_deleted_leaves_the_run_that_was_given_it(project, settled):
    assert "Heard" in project.given_where("general")

    notes(project, 1).write_text("")

    assert "Heard" not in project.given_where("general")


def test_a_forgotten_entry_leaves_the_next_run(project, settled):
    assert "day 2 " in project.given

    project.change(forget="day 2 ")

    assert "day 2 " not in project.given


def test_a_run_that_cleans_its_folder_does_not_lose_its_own_request(home, project, settled):
    for text in ("The first", "The second"):
        fields = {"facts": facts(said(text)), "memory": True}
        start = Attempt(None, "Hello", "project", fields).start
        assert RunMemory(home, start, project.clock, Redactor([])).open().text

    shutil.rmtree(project.folder / "memory")

    assert project.given == ""
    restore_loss(project.store)
    assert any(b"The second" in content for content in project.files().values())


def test_a_rebuild_parses_in_proportion_to_its_days(tmp_path, monkeypatch):
    parsed, spans = [], markdown._spans

    def noting(lines):
        parsed.extend(lines)
        return spans(lines)

    def lines_parsed(days):
        project = with_days(Project(tmp_path / str(days)), days)
        markdown.blocks.cache_clear()
        parsed.clear()
        project.rebuild()
        count = len(parsed)
        assert len(project.long_term) == days
        return count

    monkeypatch.setattr(markdown, "_spans", noting)

    assert lines_parsed(160) <= 4 * lines_parsed(40)


def test_a_long_rebuild_shows_the_model_the_newest_entries(tmp_path, monkeypatch):
    monkeypatch.setattr(proposal, "LISTING_BYTES", 1000)
    project = with_days(Project(tmp_path / "project"), 10)

    project.rebuild()

    assert "On day 8 " in project.prompts[-1]
    assert "On day 1 " not in project.prompts[-1]
