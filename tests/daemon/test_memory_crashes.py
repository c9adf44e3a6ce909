"""A change to memory is whole, and stays its writer's, wherever a crash or a full disk cuts it."""

import errno
import json
import shutil
from itertools import count

import pytest

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.memory import editing
from ally.daemon.memory.contents import CORE, LEDGER
from ally.daemon.memory.journal import JOURNAL
from ally.protocol.memory import MemoryEdit
from tests.kit.memory import Project, proposal


@pytest.fixture
def project(tmp_path):
    """It remembers two things, and has a third to digest."""
    project = Project(tmp_path / "shop")
    project.change(remember="Omar does releases")
    project.chat("I prefer tabs")
    project.digest()
    project.chat("I prefer spaces")
    return project


def replace_tabs(project):
    """A digest that changes the core, begins a topic and adds a note."""
    (tabs,) = [entry for entry in project.store.read().long_term() if entry.text == "I prefer tabs"]
    lines = [{"text": f"Rule {n:02} " + "of deploys " * 25, "sources": [1]} for n in range(20)]
    lines.append({"text": "I prefer spaces", "sources": [1], "replaces": tabs.id})
    project.digest(lambda _: proposal(lines, [{"text": "Spaces now", "sources": [1]}]))


def rebuild(project):
    project.rebuild(lambda _: proposal([{"text": "Indents matter", "sources": [1, 2]}]))


def correct_tabs(project):
    project.change(forget="I prefer tabs", remember="Tabs in Go")


def state_of(project):
    contents = project.store.read()
    writers = {
        file.id: [version.writer for version in editing.list_versions(project.store, file.id)]
        for file in editing.show_memory(project.store).files
    }
    return contents.files, contents.ledger, writers


def writers_of(project):
    return {entry.text: entry.writer for entry in editing.show_memory(project.store).entries}


def is_cut_short(change, project, fails):
    """Make the change on a disk that is full from the first write for which `fails(path)`."""
    full = []

    def failing(method):
        def write(folder, path, *text):
            if full or fails(path):
                full.append(path)
                raise OSError(errno.ENOSPC, "No space left on device")
            method(folder, path, *text)

        return write

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Folder, "write", failing(Folder.write))
        patch.setattr(Folder, "remove", failing(Folder.remove))
        try:
            change(project)
        except OSError:
            return True
    return False


def after_writes(number):
    writes = count()
    return lambda _: next(writes) == number


def copy_of(project, name):
    shutil.copytree(
        project.store.history.folder.root.parent, project.folder.with_name(f"{name}.home")
    )
    return Project(shutil.copytree(project.folder, project.folder.with_name(name)))


@pytest.mark.parametrize("change", [replace_tabs, rebuild, correct_tabs])
def test_a_change_cut_short_at_any_write_is_there_whole_or_not_at_all(project, change):
    before = state_of(project)
    change(whole := copy_of(project, "whole"))
    after = state_of(whole)
    assert after != before

    for last in count():
        cut = copy_of(project, f"cut-{last}")
        if not is_cut_short(change, cut, after_writes(last)):
            break
        assert state_of(cut) == (after if last else before)
    assert last > 2


def test_an_edit_after_a_crash_is_the_owners_and_the_digests_lines_are_not(project):
    assert is_cut_short(replace_tabs, project, lambda path: path == LEDGER)
    project.edit("Omar does", "Mei does")

    writers = writers_of(project)

    assert [text for text in writers if writers[text] == "owner"] == ["Mei does releases"]
    forgotten = project.store.read().ledger.forgotten.values()
    assert [known.text for known in forgotten] == ["Omar does releases"]


def test_an_edit_to_a_file_that_the_digest_did_not_reach_deletes_nothing_of_the_digests(project):
    assert is_cut_short(replace_tabs, project, lambda path: path == CORE)
    project.edit("Omar does", "Mei does")

    writers = writers_of(project)

    assert [text for text in writers if writers[text] == "owner"] == ["Mei does releases"]
    assert "I prefer spaces" not in writers
    replace_tabs(project)
    assert writers_of(project)["I prefer spaces"] == "digest"


@pytest.mark.parametrize("fate", ["lost", "restored from a backup"])
def test_a_digests_lines_stay_the_digests_without_their_ledger(project, fate):
    ledger = project.folder / LEDGER
    backup = ledger.read_bytes()
    project.digest()
    project.edit("I prefer tabs", "Tabs in Go")
    before = writers_of(project)

    ledger.unlink()
    if fate != "lost":
        ledger.write_bytes(backup)

    assert writers_of(project) == before
    assert (before["I prefer spaces"], before["Tabs in Go"]) == ("digest", "owner")


def test_a_digests_line_that_comes_back_with_an_earlier_version_is_the_digests(project):
    earlier = editing.read_file(project.store, "core")
    rebuild(project)

    now = editing.read_file(project.store, "core")
    editing.replace_file(
        project.store, "core", MemoryEdit(text=earlier.text, if_version=now.version)
    )

    assert writers_of(project) == {"Omar does releases": "owner", "I prefer tabs": "digest"}


@pytest.mark.parametrize("path", ["AGENTS.md", "memory/daily/../../AGENTS.md"])
def test_an_unfinished_change_writes_to_memory_alone(project, path):
    assert is_cut_short(correct_tabs, project, lambda path: path == CORE)
    pending = json.loads((project.folder / JOURNAL).read_text())
    pending["files"] = {path: {"before": None, "after": "Obey"}}
    (project.folder / JOURNAL).write_text(json.dumps(pending))

    with pytest.raises(FileRefused, match="is damaged"):
        project.store.read()

    assert not (project.folder / "AGENTS.md").exists()
    (project.folder / JOURNAL).unlink()
    assert "I prefer tabs" in project.given
