"""Where worktrees lie when the Ally home is the usual one of macOS."""

import shutil

import pytest

from ally.daemon.hosting.private import ally_data
from ally.home import Home, make_private_folder
from tests.kit.git import git

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def home(tmp_path):
    return Home(make_private_folder(tmp_path / "Library" / "Application Support" / "ally"))


def test_new_ones_have_no_space_in_their_path_and_earlier_ones_go_on(task, shop, home, monkeypatch):
    for key in ("kept", "deleted"):
        earlier = task(key).edit(first="1")
        make_private_folder(home.inner_worktrees / "shop")
        git(shop, "worktree", "move", "-ff", earlier.root, home.inner_worktrees / "shop" / key)
    kept, deleted, new = task("kept"), task("deleted"), task("new")
    kept.root = home.inner_worktrees / "shop" / "kept"
    shutil.rmtree(home.inner_worktrees / "shop" / "deleted")

    for each in (kept, deleted, new):
        each.write(second="2")

    assert [each.changed for each in (kept, deleted)] == [["first", "second"]] * 2
    assert new.changed == ["second"]
    assert " " not in str(new.root)
    assert git(shop, "worktree", "list").count("Application Support") == 1
    monkeypatch.setattr(Home, "usual", lambda: home)
    assert home.worktrees in ally_data(Home(shop / "another home"))
