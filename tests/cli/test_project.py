import json
import shutil

import pytest

from ally.daemon.projects.registry import registered_folders
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.base import Page
from ally.protocol.machines import Project
from ally.protocol.workdirs import Selector
from tests.kit.branches import branch_of, commit

pytestmark = pytest.mark.slow


def test_a_folder_is_registered_once_and_its_path_stays_on_the_machine(served):
    laptop = served()
    shop = laptop.folder / "网店"
    shop.mkdir()
    (laptop.folder / "shortcut").symlink_to(shop)
    assert json.loads(laptop.run("project", "list", "--json").stdout) == []

    added = json.loads(laptop.run("project", "add", "网店", "--json").stdout)
    again = laptop.run("project", "add", "shortcut")
    laptop.run("project", "add", "--name", "Everything")

    assert (added["name"], added["path"]) == ("网店", str(shop))
    assert again.stdout == f"Already registered: 网店  {shop}  {added['id']}\n"
    listed = json.loads(laptop.run("project", "list", "--json").stdout)
    assert {p["name"]: p["path"] for p in listed} == {
        "网店": str(shop),
        "Everything": str(laptop.folder),
    }
    selector = Selector(provider="local", project_id=added["id"], managed=False)
    assert resolve_workdir(laptop.home, selector).folder == shop
    on_the_server = laptop.client().request("GET", "/projects", returns=Page[Project])
    assert str(laptop.folder) not in on_the_server.model_dump_json()


def test_what_cannot_be_registered_is_explained(install):
    laptop = install()

    missing, signed_out = laptop.run("project", "add", "nowhere"), laptop.run("project", "add")

    assert (missing.returncode, "does not exist" in missing.stderr) == (2, True)
    assert (signed_out.returncode, "ally login" in signed_out.stderr) == (3, True)


def test_a_project_is_removed_with_no_file_lost_and_set_up_again_as_it_was(served):
    def files():
        return {path: path.read_bytes() for path in shop.rglob("*") if path.is_file()}

    laptop = served()
    (shop := laptop.folder / "shop").mkdir()
    first = json.loads(laptop.run("setup", "--json", cwd=shop).stdout)
    laptop.run("memory", "add", "Tabs in Go", cwd=shop)
    before = files()

    assert laptop.run("project", "remove", "knowledge", cwd=shop).returncode == 2
    removed = laptop.run("project", "remove", cwd=shop / "knowledge")

    assert removed.stdout == "Removed shop. Deactivated: @shop.\n"
    assert files() == before
    assert registered_folders(laptop.home) == {}
    assert json.loads(laptop.run("project", "list", "--json").stdout) == []

    again = json.loads(laptop.run("setup", "--json", cwd=shop).stdout)
    assert again["project"] == first["project"]
    assert again["agent"]["id"] == first["agent"]["id"]

    shutil.rmtree(shop)
    assert laptop.run("project", "remove", "shop").returncode == 0


def test_unmerged_work_takes_a_yes(team, install):
    lin, laptop = team.lin, install()
    lin.machine.has_repository(team.scout)
    task = lin.task("#general", "Ship", assignee=team.scout)
    commit(lin.machine.next_attempt(), 1, "a.py")
    lin.machine.disconnect()
    laptop.sign_in(team.server.url, lin.token)

    kept = laptop.run("project", "remove", "scout")
    left = laptop.run("project", "remove", "scout", "--yes")

    assert (kept.returncode, left.returncode) == (1, 0)
    assert "--yes" in kept.stderr
    assert all(branch_of(lin, task).name in each.stderr for each in (kept, left))
