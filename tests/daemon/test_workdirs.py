import json

import pytest

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.projects.registry import remember_project
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.workdirs import Selector


@pytest.fixture
def shop(home, tmp_path):
    folder = tmp_path / "code" / "shop"
    folder.mkdir(parents=True)
    remember_project(home, "shop", folder)
    return folder


def resolve(home, project_id, managed=False, provider="local"):
    selector = Selector(provider=provider, project_id=project_id, managed=managed)
    return resolve_workdir(home, selector).folder


def refusal(*arguments, **options):
    with pytest.raises(AttemptFailed) as raised:
        resolve(*arguments, **options)
    assert raised.value.ending.failure == "workdir_refused"
    return raised.value.ending.detail


def test_a_registered_project_is_its_own_folder(home, shop):
    assert resolve(home, "shop") == shop


def test_a_managed_project_is_made_with_its_assets_and_then_kept(home):
    folder = resolve(home, "fresh", managed=True)
    assert folder == home.projects / "fresh"
    names = sorted(path.name for path in folder.iterdir())
    assert names == [".ally", "AGENTS.md", "ally.toml", "knowledge", "memory"]

    (folder / "notes").touch()

    assert (resolve(home, "fresh", managed=True) / "notes").exists()


def test_nothing_unknown_falls_back(home, shop):
    assert "ally project add" in refusal(home, "other")
    assert "no 'cloud' workdirs" in refusal(home, "shop", managed=True, provider="cloud")
    assert not home.projects.exists()


@pytest.mark.parametrize("project_id", ["", ".", "..", "../x", "a/b", "/x", "a\n", "é", "a" * 65])
def test_a_selector_is_never_a_path(home, project_id):
    assert "id is not one" in refusal(home, project_id, managed=True)
    assert not home.path.exists()


def test_a_folder_that_is_gone_is_not_made_again(home, shop):
    shop.rmdir()

    assert "is gone" in refusal(home, "shop", managed=True)
    assert not shop.exists()


def test_a_link_at_any_level_is_refused(home, shop, tmp_path):
    shop.parent.rename(tmp_path / "moved")
    shop.parent.symlink_to(tmp_path / "moved")
    home.projects.mkdir()
    (home.projects / "planted").symlink_to(tmp_path)

    assert "link" in refusal(home, "shop")
    assert "link" in refusal(home, "planted", managed=True)


def test_a_file_is_no_workdir(home):
    home.projects.mkdir(parents=True)
    (home.projects / "file").touch()

    assert "File exists" in refusal(home, "file", managed=True)


def test_a_damaged_list_of_projects_is_named(home, shop):
    (home.daemon / "projects.json").write_text("{")

    assert "projects.json is damaged" in refusal(home, "shop")


def test_fields_from_a_later_release_are_kept(home, shop):
    path = home.daemon / "projects.json"
    path.write_text(json.dumps({"projects": {"shop": {"folder": str(shop), "base": "main"}}}))

    remember_project(home, "second", shop.parent)

    assert json.loads(path.read_text())["projects"]["shop"]["base"] == "main"
