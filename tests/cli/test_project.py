import json

import pytest

from ally.daemon.workdirs import resolve_workdir
from ally.protocol.base import Page
from ally.protocol.machines import Project
from ally.protocol.workdirs import Selector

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
