"""The machine's part of a backup, in a home whose server is elsewhere."""

import io
import json
import os
import shutil
import tarfile

import pytest

from ally.daemon.core.errors import AttemptInterrupted
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.git.prepared_files import PreparedRecord, version_of
from ally.daemon.git.task_branch import WorktreeState
from ally.daemon.machine.identity import register
from ally.daemon.memory.contents import LEDGER
from ally.daemon.projects.registry import registered_folders
from ally.home import write_private_file
from ally.protocol.workdirs import Selector
from tests.kit.git import commit_all, git, git_stops

pytestmark = pytest.mark.slow


def ally(computer, *arguments, cwd=None, code=0):
    done = computer.run(*arguments, cwd=cwd)
    assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def laptop(install, team):
    """It has a project with no remote, and with a task's branch in a worktree."""
    laptop = install("laptop")
    laptop.sign_in(team.server.url, team.lin.token)
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    project = json.loads(laptop.run("project", "add", "--json", cwd=shop).stdout)
    laptop.shop, laptop.worktree = shop, laptop.home.worktrees / project["id"] / "task"
    git(shop, "worktree", "add", "--quiet", "--lock", "-b", "ally/1-coffee", laptop.worktree)
    (laptop.worktree / "menu").write_text("tea\ncoffee\n")
    commit_all(laptop.worktree)
    record = laptop.home.daemon / "worktrees" / project["id"] / "task.json"
    write_private_file(record, WorktreeState(name="ally/1-coffee").model_dump_json())
    ally(laptop, "memory", "add", "Prices are in yuan", cwd=shop)
    return laptop


@pytest.fixture
def backup(laptop, tmp_path):
    assert "Its server is elsewhere" in ally(laptop, "backup", tmp_path / "ally.tar")
    return tmp_path / "ally.tar"


def test_a_project_that_is_still_there_keeps_what_is_newer(laptop, backup, install):
    ally(laptop, "memory", "add", "We open at nine", cwd=laptop.shop)
    (laptop.worktree / "menu").write_text("tea\ncoffee\njuice\n")
    commit_all(laptop.worktree)
    (laptop.worktree / "draft").write_text("by hand")
    desk = install("desk")

    assert f"back in {laptop.shop}" in ally(desk, "restore", backup)

    memory = ally(desk, "memory", cwd=laptop.shop)
    assert ("yuan" in memory, "nine" in memory) == (True, True)
    git(laptop.shop, "worktree", "add", "--quiet", desk.folder / "again", "ally/1-coffee")
    assert (desk.folder / "again" / "menu").read_text() == "tea\ncoffee\njuice\n"
    assert (laptop.worktree / "draft").read_text() == "by hand"


def test_a_repository_with_no_remote_comes_back_even_from_a_backup_of_the_restore(
    laptop, backup, install, team, tmp_path
):
    was = register(laptop.home, laptop.login)
    shutil.rmtree(laptop.folder)
    ally(loan := install("loan"), "restore", backup)
    loan.sign_in(team.server.url, team.lin.token)
    assert "still to be taken back" in ally(loan, "backup", tmp_path / "second.tar")

    said = ally(desk := install("desk"), "restore", tmp_path / "second.tar")
    git(desk.folder, "clone", "--quiet", *said.split("`git clone ")[1].split("`")[0].split())
    ally(desk, "login", team.server.url, "--token", team.lin.token)
    assert "Already registered" in ally(desk, "project", "add", shop := desk.folder / "shop")

    assert git(shop, "show", "ally/1-coffee:menu") == "tea\ncoffee"
    assert "Prices are in yuan" in ally(desk, "memory", cwd=shop)
    now = register(desk.home, desk.login)
    assert now.machine_id == was.machine_id
    assert now.token not in ("", was.token)


def test_a_merge_that_was_never_pushed_is_kept_and_a_stranger_is_not_taken(
    laptop, install, tmp_path
):
    desk = install("desk")
    git(desk.folder, "clone", "--quiet", laptop.shop, "shop")
    git(laptop.shop, "merge", "--quiet", "ally/1-coffee")
    (laptop.folder / "blog").mkdir()
    (laptop.folder / "blog" / "post").write_text("mine")
    commit_all(laptop.folder / "blog")
    ally(laptop, "project", "add", "blog")
    ally(laptop, "backup", tmp_path / "ally.tar")
    shutil.rmtree(laptop.folder)
    (desk.folder / "blog").mkdir()
    (desk.folder / "blog" / "post").write_text("another")
    commit_all(desk.folder / "blog")

    said = ally(desk, "restore", tmp_path / "ally.tar")

    assert "git merge restored/main" in said
    assert git(desk.folder / "shop", "show", "restored/main:menu") == "tea\ncoffee"
    assert list(registered_folders(desk.home).values()) == [desk.folder / "shop"]


def lose_all_but(laptop, older):
    """The next laptop has the same paths, and an older copy of the project."""
    for lost in (laptop.home.path, laptop.shop):
        shutil.rmtree(lost)
    older.rename(laptop.shop)


def test_an_older_copy_at_the_same_path_gets_the_newer_commits(laptop, tmp_path):
    older = shutil.copytree(laptop.shop, tmp_path / "older")
    (laptop.worktree / "menu").write_text("juice\n")
    commit_all(laptop.worktree)
    ally(laptop, "backup", tmp_path / "ally.tar")
    lose_all_but(laptop, older)

    ally(laptop, "restore", tmp_path / "ally.tar")

    assert git(laptop.shop, "show", "ally/1-coffee:menu") == "juice"


def test_a_branch_that_has_gone_another_way_loses_neither_side(laptop, tmp_path):
    older = shutil.copytree(laptop.shop, tmp_path / "older")
    (laptop.worktree / "menu").write_text("juice\n")
    git(laptop.worktree, "commit", "--quiet", "--all", "--amend", "--message", "Juice")
    ally(laptop, "backup", tmp_path / "ally.tar")
    lose_all_but(laptop, older)

    assert "restored/ally/1-coffee" in ally(laptop, "restore", tmp_path / "ally.tar")

    assert git(laptop.shop, "show", "ally/1-coffee:menu") == "tea\ncoffee"
    assert git(laptop.shop, "show", "restored/ally/1-coffee:menu") == "juice"


def restored_in_a_clone(laptop, desk, backup):
    git(desk.folder, "clone", "--quiet", laptop.shop, "shop")
    shutil.rmtree(laptop.folder)
    return ally(desk, "restore", backup)


def test_uncommitted_work_comes_back_as_a_commit_and_stays_as_it_was(laptop, install, tmp_path):
    worktree, desk = laptop.worktree, install("desk")
    (worktree / "staged").write_text("one")
    git(worktree, "add", "staged")
    (worktree / "新 草稿").write_text("by hand")
    (worktree / "menu").unlink()
    (worktree / ".env").write_text("KEY=1")
    copied = PreparedRecord(worktree, laptop.shop / ".git/worktrees/task/ally-prepared.json")
    with copied.editing() as prepared:
        prepared.copied[".env"] = version_of(worktree / ".env")
    status, refs = git(worktree, "status", "--porcelain"), git(worktree, "for-each-ref")

    ally(laptop, "backup", tmp_path / "ally.tar")

    assert git(worktree, "status", "--porcelain") == status
    assert git(worktree, "for-each-ref") == refs
    restored_in_a_clone(laptop, desk, tmp_path / "ally.tar")
    names = git(desk.folder / "shop", "ls-tree", "-z", "--name-only", "ally/1-coffee")
    assert names == "staged\0新 草稿\0"
    assert git(desk.folder / "shop", "for-each-ref", "refs/ally") == ""


def test_a_merge_that_is_half_resolved_comes_back_beside_its_branch(laptop, install, tmp_path):
    (laptop.shop / "menu").write_text("tea\nmilk\n")
    commit_all(laptop.shop)
    git_stops(laptop.worktree, "merge", "--quiet", "main")
    ally(laptop, "backup", tmp_path / "ally.tar")

    said = restored_in_a_clone(laptop, desk := install("desk"), tmp_path / "ally.tar")

    assert "restored/ally/1-coffee" in said
    assert git(desk.folder / "shop", "show", "ally/1-coffee:menu") == "tea\ncoffee"
    assert "<<<<<<<" in git(desk.folder / "shop", "show", "restored/ally/1-coffee:menu")


def test_a_project_in_the_home_keeps_its_uncommitted_work_too(laptop, install, tmp_path):
    laptop.home.projects.mkdir()
    shop = laptop.shop.rename(laptop.home.projects / "shop")
    ally(laptop, "project", "add", shop)
    (laptop.worktree / "draft").write_text("by hand")
    ally(laptop, "backup", tmp_path / "ally.tar")

    ally(desk := install("desk"), "restore", tmp_path / "ally.tar")

    assert git(desk.home.projects / "shop", "show", "ally/1-coffee:draft") == "by hand"


MISHAPS = {
    "folder": lambda shop: shutil.rmtree(shop),
    "repository": lambda shop: (shop / ".git" / "config").write_text("[core"),
    "no_git": lambda shop: shutil.rmtree(shop / ".git"),
    "memory": lambda shop: (shop / LEDGER).write_text("{"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_backup_that_lacks_a_part_is_written_and_does_not_pass_for_whole(
    laptop, install, tmp_path, mishap
):
    MISHAPS[mishap](laptop.shop)

    assert "not whole" in ally(laptop, "backup", tmp_path / "ally.tar", code=8)

    shutil.rmtree(laptop.folder)
    assert "has taken the place" in ally(install("desk"), "restore", tmp_path / "ally.tar")


def test_a_removed_project_is_no_gap_in_a_backup(laptop, tmp_path):
    shutil.rmtree(laptop.shop)
    ally(laptop, "project", "remove", "shop")

    assert "shop" not in ally(laptop, "backup", tmp_path / "ally.tar")


def test_a_session_that_is_newer_than_the_backup_starts_anew_and_does_not_fail(backup, install):
    ally(desk := install("desk"), "restore", backup)
    folder = Selector(provider="local", project_id="shop", managed=False)

    with pytest.raises(AttemptInterrupted) as caught:
        SessionBindings(desk.home, "codex", folder).require("later")

    assert caught.value.ending.cause == "session_lost"


def test_a_project_in_the_home_comes_whole_also_with_the_backup_made_inside_it(laptop, install):
    (own := laptop.home.projects / "notes").mkdir(parents=True)
    (own / "run").write_text("#!/bin/sh\n")
    (own / "run").chmod(0o755)
    (own / "sign-in").symlink_to(laptop.home.login)
    commit_all(own)
    os.mkfifo(own / "pipe")
    ally(laptop, "backup", "ally.tar", cwd=own)

    ally(desk := install("desk"), "restore", own / "ally.tar")

    assert laptop.login.token.encode() not in (own / "ally.tar").read_bytes()
    assert git(desk.home.projects / "notes", "status", "--porcelain") == ""


def test_nothing_is_restored_from_a_bad_backup_or_over_another_machine(
    laptop, backup, install, team, tmp_path
):
    desk = install("desk")
    with tarfile.open(backup) as archive:
        (tmp_path / "cut.tar").write_bytes(backup.read_bytes()[: archive.getmembers()[-1].offset])
    assert "not a whole backup" in ally(desk, "restore", tmp_path / "cut.tar", code=1)
    for name in ("machine/../../escaped", "machine/link/escaped"):
        with tarfile.open(shutil.copy(backup, tmp_path / "bad.tar"), "a") as archive:
            link = tarfile.TarInfo("machine/link")
            link.type, link.linkname = tarfile.SYMTYPE, str(desk.folder)
            archive.addfile(link)
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
        assert "not a backup" in ally(desk, "restore", tmp_path / "bad.tar", code=1)
    assert "no server" in ally(desk, "restore", "--server-only", backup, code=1)
    assert list(desk.folder.rglob("*")) == [desk.home.path]

    desk.sign_in(team.server.url, team.lin.token)
    register(desk.home, desk.login)
    assert "another machine already" in ally(desk, "restore", backup, code=1)
    assert "keeps what it has" in ally(laptop, "restore", backup)
