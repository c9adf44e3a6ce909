"""What a snapshot says of a branch: what a merge would deliver now, and whether it is merged."""

import asyncio

import pytest

from ally.daemon.git import diffs
from ally.daemon.git.command import Git
from ally.daemon.link.project_scanner import ProjectScanner
from ally.daemon.projects.registry import remember_project
from ally.protocol.link.frames import ProjectsFound
from tests.kit.git import commit_all, git
from tests.kit.waiting import until
from tests.kit.worktrees import put

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


def test_the_diff_has_neither_the_bases_files_nor_what_was_merged(task, shop, monkeypatch):
    work = task("work").edit(menu="coffee\n")
    put(shop, hours="ten\n")
    commit_all(shop)
    git(work.root, "merge", "--no-edit", "main")
    assert (work.prepare().changed, work.messages) == (["menu"], ["--work"])
    assert (work.snapshot.into, work.snapshot.has_check) == ("main", False)

    work.land()
    assert (work.inspect().merged, work.changed) == (True, [])

    monkeypatch.setattr(diffs, "MOST_FILES", 1)
    diff = work.edit(a="1\n", b="1\n2\n", hours=None).snapshot.diff
    assert (work.snapshot.merged, work.changed) == (False, ["a"])
    assert (diff.more_files, diff.more_additions, diff.more_deletions) == (2, 2, 1)


@pytest.mark.extra
def test_a_branch_that_only_caught_up_has_had_no_work(task, shop):
    work = task("work").edit()
    put(shop, hours="ten\n")
    commit_all(shop)
    git(work.root, "merge", "main")

    assert (work.prepare().snapshot.merged, work.changed, work.clean()) == (False, [], "")


@pytest.mark.extra
def test_a_commit_that_the_owner_took_back_is_shown_since_a_merge_would_deliver_it(task, shop):
    put(shop, secret="x")
    commit_all(shop)
    work = task("work").edit(menu="coffee\n")

    git(shop, "reset", "--hard", "HEAD~")

    assert [file.path for file in work.inspect().diff.files] == ["menu", "secret"]


def test_with_conflicts_the_diff_is_the_branchs_own(task, shop):
    work = task("work").edit(menu="juice\n")
    put(shop, menu="coffee\n", other="x")
    commit_all(shop)

    [file] = work.inspect().diff.files

    assert (work.snapshot.conflicts, file.diff) == (["menu"], "@@ -1 +1 @@\n-tea\n+juice\n")


def test_a_squash_by_hand_is_noticed_even_after_the_same_lines_changed_again(task, shop):
    work = task("work").edit(menu="coffee\n").edit(notes="x")
    git(shop, "merge", "--squash", "ally/work")
    commit_all(shop)
    put(shop, menu="espresso\n")
    commit_all(shop)

    assert (work.inspect().merged, work.snapshot.conflicts, work.changed) == (True, [], [])
    assert work.clean() == ""
    assert (work.inspect().merged, git(shop, "branch", "--list", "ally/*")) == (True, "")


@pytest.mark.extra
def test_inspecting_makes_nothing_and_a_deleted_branch_has_no_diff(task, shop):
    work = task("work").edit(menu="coffee\n")
    put(work.root, loose="x")
    assert work.inspect().head == git(shop, "rev-parse", "ally/work")
    assert work.changed == ["menu"]

    git(shop, "update-ref", "-d", "refs/heads/ally/work")

    assert (work.inspect().diff.files, work.snapshot.merged) == ([], False)
    assert task("never-made").inspect().diff.files == []
    assert git(shop, "branch", "--list", "ally/*") == ""


def test_a_subtask_is_compared_with_its_parent(task):
    parent = task("parent").edit(plan="x")
    child = task("child", origin=parent.source(), subtask=True, parent=parent.source())
    assert child.edit(menu="coffee\n").changed == ["menu"]

    parent.edit(more="x").take_in(child.source())

    assert child.planned(parent=parent.source()).inspect().merged
    assert child.edit(hours="ten\n").changed == ["hours"]


def test_a_tasks_work_passes_between_clones_whole(task, shop, home, tmp_path):
    git(tmp_path, "clone", "--quiet", "--no-local", shop, "clone")
    remember_project(home, "clone", tmp_path / "clone")
    lins = task("lins").edit(menu="coffee\n").prepare(bundle=True)
    omars = task("omars", "clone", lins.source(bundled=True, base=lins.snapshot.base))
    omars.edit(hours="ten\n").prepare(bundle=True)
    assert omars.changed == ["hours", "menu"]

    lins.take_in(omars.source(bundled=True, base=omars.snapshot.base))

    assert (lins.snapshot.head, lins.changed) == (omars.snapshot.head, ["hours", "menu"])
    assert lins.prepare(message="Not theirs to reword").snapshot.head == omars.snapshot.head


def test_the_server_hears_when_the_base_moves(task, shop, server):
    def tip():
        return server.heard(ProjectsFound)[-1].projects[0].tip

    work = task("work").prepare()
    assert tip() == work.snapshot.tip == git(shop, "rev-parse", "main")

    put(shop, hours="ten\n")
    commit_all(shop)
    git(shop, "pack-refs", "--all")

    until(lambda: tip() == git(shop, "rev-parse", "main"), "the new tip")
    assert work.inspect().tip == tip()


def test_a_scan_starts_no_git_while_nothing_changes(shop, home, monkeypatch):
    scanner = ProjectScanner(home)
    found = [asyncio.run(scanner.scan()) for _ in range(2)]
    monkeypatch.delattr(Git, "run")

    assert asyncio.run(scanner.scan()) == found[0]


def test_discarded_work_is_removed_and_its_commits_are_kept(task, shop):
    work = task("work").edit(menu="juice\n")
    earlier = work.snapshot.head
    head = work.edit(notes="x").snapshot.head
    assert "not merged" in work.clean(discarded=earlier)
    put(shop, menu="coffee\n")
    commit_all(shop)
    assert work.update().conflicts == ["menu"]

    assert work.clean(discarded=head) == ""

    assert (work.root.exists(), git(shop, "branch", "--list", "ally/*")) == (False, "")
    assert git(shop, "rev-parse", "refs/ally/closed/work") == head
    assert "<<<<<<<" in git(shop, "show", "refs/ally/unresolved/work:menu")


@pytest.mark.extra
def test_work_that_the_base_had_and_took_back_is_not_merged(task, shop):
    work = task("work").edit(hours="nine\nten\n")
    for hours in ("nine\nten\n", "eight\n\n\nnine\n"):
        put(shop, hours=hours)
        commit_all(shop)

    assert (work.inspect().merged, work.changed) == (False, ["hours"])


def test_a_worktree_is_torn_down_only_when_it_is_removed(repo):
    repo.configure(teardown="cat menu; false")
    work = repo.task().edit(menu="coffee\n")
    put(work.root, loose="x")
    assert work.clean() == "Its worktree has work that is not committed: loose."

    head = work.prepare().snapshot.head

    assert work.clean(discarded=head) == "The teardown command failed. coffee"
    assert (work.root.exists(), work.clean(discarded=head)) == (False, "")


@pytest.mark.extra
def test_the_other_clones_own_base_commits_show_since_a_merge_delivers_them(
    task, shop, home, tmp_path
):
    git(tmp_path, "clone", "--quiet", "--no-local", shop, "clone")
    remember_project(home, "clone", tmp_path / "clone")
    (shop / "unpushed").touch()
    commit_all(shop)
    lins = task("lins").edit(menu="coffee\n").prepare(bundle=True)

    omars = task("omars", "clone", lins.source(bundled=True, base=lins.snapshot.base)).prepare()

    assert omars.changed == ["menu", "unpushed"]


def test_work_that_an_agent_threw_away_is_not_merged(task, shop):
    work = task("work").edit(menu="coffee\n")
    put(shop, hours="ten\n")
    commit_all(shop)

    git(work.root, "reset", "--hard", "main")

    assert (work.prepare().snapshot.merged, work.changed) == (False, [])
    assert not work.inspect().merged
