"""Memory that vanishes from its project is no deletion by the owner, and can be put back."""

import shutil

import pytest

from ally.daemon.core.clock import Clock
from ally.daemon.memory import editing
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.history import History
from ally.daemon.memory.loss import discard_loss, find_loss, restore_loss, take_new_loss
from ally.daemon.memory.store import open_store
from ally.daemon.projects.registry import marked_ids, project_folders
from ally.home import Home
from tests.kit.git import git
from tests.kit.memory import Project
from tests.kit.released import unpack_laptop


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "shop")
    git(project.folder, "init", "--quiet")
    project.change(remember="Prices are in yuan")
    project.chat("I prefer oolong")
    project.digest()
    return project


def clean(folder):
    git(folder, "clean", "-fdx")


def writers(store):
    return [version.writer for version in editing.list_versions(store, "core")]


def test_all_of_it_comes_back_after_git_clean(project):
    files, given, versions = project.files(), project.given, writers(project.store)

    clean(project.folder)

    loss = take_new_loss(project.store)
    assert (loss.entries, loss.days) == (3, 1)
    assert take_new_loss(project.store) is None
    assert project.long_term == []
    assert project.store.read().ledger.forgotten == {}

    restore_loss(project.store)

    assert project.given == given
    assert project.files().keys() == files.keys()
    assert writers(project.store) == versions
    assert editing.show_memory(project.store).digest.waiting_days == []
    with pytest.raises(MemoryRefused, match="No memory of this project is lost"):
        restore_loss(project.store)


def test_what_was_learnt_since_stays_also_over_a_second_loss(project):
    clean(project.folder)
    project.change(remember="We open at nine")
    project.chat("I prefer green cups")
    project.store.keep_copy()
    clean(project.folder)
    project.change(remember="We close at five")

    restore_loss(project.store)
    project.digest()

    assert project.store.history.lost_copies() == []
    assert set(project.long_term) == {
        "Prices are in yuan",
        "I prefer oolong",
        "We open at nine",
        "I prefer green cups",
        "We close at five",
    }


def test_what_the_owner_had_deleted_stays_deleted(project):
    project.change(forget="oolong")
    clean(project.folder)

    restore_loss(project.store)
    project.rebuild()

    assert project.long_term == ["Prices are in yuan"]


def test_removing_one_file_is_still_a_deletion(project):
    project.core.unlink()

    assert project.long_term == []
    assert find_loss(project.store) is None


def test_a_discarded_loss_is_offered_no_more_and_keeps_its_versions(project):
    versions = writers(project.store)
    shutil.rmtree(project.folder / "memory")

    discard_loss(project.store)
    project.change(remember="We open at nine")

    assert find_loss(project.store) is None
    assert project.long_term == ["We open at nine"]
    assert writers(project.store)[1:] == versions


def test_memory_that_returns_by_itself_is_offered_no_more(project, tmp_path):
    given = project.given
    saved = (project.folder / "memory").rename(tmp_path / "saved")
    assert find_loss(project.store)

    shutil.copytree(saved, project.folder / "memory", dirs_exist_ok=True)

    assert find_loss(project.store) is None
    assert project.given == given
    assert project.store.history.lost_copies() == []


@pytest.mark.parametrize("first", ["memory", "memory/ledger.json", "memory/long-term"])
def test_a_clean_up_that_is_under_way_while_memory_is_read_loses_nothing(
    project, monkeypatch, first
):
    given, keep = project.given, History.keep

    def keep_too_late(history, folder):
        git(project.folder, "clean", "-fdx", first)
        keep(history, folder)

    git(project.folder, "clean", "-fdx", ".ally")
    with monkeypatch.context() as patched:
        patched.setattr(History, "keep", keep_too_late)
        find_loss(project.store)
    git(project.folder, "clean", "-fdx", "memory")

    restore_loss(project.store)

    assert project.given == given


@pytest.mark.parametrize("cleaned", [".", "memory/long-term"])
def test_a_clean_up_during_a_restore_loses_nothing(project, monkeypatch, cleaned):
    given, keep = project.given, History.keep

    def keep_too_late(history, folder):
        git(project.folder, "clean", "-fdx", cleaned)
        keep(history, folder)

    git(project.folder, "clean", "-fdx")
    with monkeypatch.context() as patched:
        patched.setattr(History, "keep", keep_too_late)
        restore_loss(project.store)
    git(project.folder, "clean", "-fdx")

    restore_loss(project.store)

    assert project.given == given


def test_the_history_of_an_earlier_release_opens_whole_and_outlasts_a_clean(tmp_path):
    unpack_laptop(tmp_path)
    home, shop = Home(tmp_path / "ally"), tmp_path / "shop"
    stored = sorted((shop / ".ally/versions/long-term/MEMORY.md").iterdir())
    texts = [path.read_text() for path in stored]
    entries = open_store(home, shop, Clock()).read().entries()

    clean(shop)
    restore_loss(store := open_store(home, shop, Clock()))

    assert len(texts) > 1
    assert store.read().entries() == entries
    numbers = [version.number for version in reversed(editing.list_versions(store, "core"))]
    assert [store.versions.read("memory/long-term/MEMORY.md", n) for n in numbers] == texts
    assert [project_folders(home)[each] for each in marked_ids(shop)] == [shop]
