"""Merging into the base branch: its commit, its check, and the owner's checkout."""

import asyncio
import os

import pytest

from ally.daemon.errands import merge
from ally.daemon.git.landing.advance import advance_base
from ally.daemon.projects.registry import remember_project
from ally.protocol.errands.branches import Checked, Landed
from ally.protocol.workdirs import CheckState
from tests.kit.git import commit_all, git, git_stops
from tests.kit.waiting import until
from tests.kit.worktrees import put, script

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


class Check:
    """Stands in for the project's check, which ends when the test gives its result."""

    def __init__(self):
        self.commits = []
        self.results = []

    async def __call__(self, context, workdir, commit, approve):
        self.commits.append(commit)
        number = len(self.commits)
        await asyncio.to_thread(until, lambda: self.results[number - 1 :], "the check's result")
        return Checked(state=self.results[number - 1])

    def begun(self, count):
        until(lambda: len(self.commits) == count, "the check")


@pytest.fixture
def check(shop, monkeypatch):
    (shop / "ally.toml").write_text("[worktrees]\ncheck = 'true'")
    commit_all(shop)
    monkeypatch.setattr(merge, "check_commit", check := Check())
    return check


def main(shop):
    return git(shop, "rev-parse", "main")


def test_the_base_moves_only_after_the_check_or_a_skip(task, shop, check):
    work, before = task("work").edit(menu="coffee\n"), main(shop)
    put(shop, menu="mine\n")
    assert (work.land().code, check.commits) == ("uncommitted_work", [])
    git(shop, "restore", "menu")

    check.results += [CheckState.FAILED, CheckState.UNAPPROVED]
    assert [work.land().check.state for _ in range(2)] == check.results
    assert main(shop) == before

    assert work.land(skip_check=True).check.state is CheckState.SKIPPED
    assert (main(shop), git(shop, "rev-parse", "ORIG_HEAD")) == (work.snapshot.head, before)


def test_a_merge_whose_answer_was_lost_still_says_that_it_skipped_the_check(task, shop, check):
    work = task("work").edit(menu="coffee\n")
    lost = work.land(skip_check=True)

    assert work.land(skip_check=True) == lost


def test_a_merge_cut_short_at_its_end_leaves_its_message_to_no_later_one(task, shop, monkeypatch):
    async def advance_and_stop(*arguments):
        await advance_base(*arguments)
        raise OSError("The daemon gets no further.")

    work = task("work").edit(menu="coffee\n")
    git(shop, "branch", "mine", work.snapshot.head)  # So its message waits for the merge.
    work.prepare(message="Serve coffee")
    with monkeypatch.context() as patch:
        patch.setattr(merge, "advance_base", advance_and_stop)
        work.land()
    assert work.land().commit == (first := main(shop))

    work.edit(hours="ten\n").land(squash=True)

    assert git(shop, "log", "-1", "--format=%s", first) == "Serve coffee"
    assert "Serve coffee" not in git(shop, "log", "-1", "--format=%B")


def test_the_real_check_runs_on_the_merged_result(task, shop):
    work = task("work").edit(new="x")
    put(shop, **{"ally.toml": "[worktrees]\ncheck = 'cat new other'", "other": "y"})
    commit_all(shop)

    landed = work.land(approve=work.land().check.unapproved.fingerprint)

    assert (landed.check.state, landed.commit) == (CheckState.PASSED, main(shop))


def test_what_happens_during_the_check_counts(task, shop, server, check):
    work = task("work").edit(menu="coffee\n")
    errand = work.begin_landing()
    check.begun(1)
    put(shop, hours="ten\n")
    commit_all(shop)
    check.results.append(CheckState.PASSED)

    check.begun(2)
    assert git(shop, "show", f"{check.commits[1]}:hours") == "ten"
    put(shop, menu="mine\n")
    check.results.append(CheckState.PASSED)

    assert server.answer_to(errand).code == "uncommitted_work"


def test_merges_into_one_repository_take_turns_and_hold_up_nothing_else(
    task, shop, server, home, check, tmp_path
):
    git(shop, "worktree", "add", "--quiet", "-b", "other", tmp_path / "second")
    remember_project(home, "second", tmp_path / "second")
    first, second = task("first").edit(a="x"), task("second", "second").edit(b="x")
    errands = [first.begin_landing()]
    check.begun(1)
    errands += [second.begin_landing() for _ in range(4)]

    assert task("third").edit(c="x").changed == ["c"]
    assert len(check.commits) == 1

    check.results += [CheckState.PASSED] * 2
    assert [server.answer_to(each, Landed).into for each in errands] == ["main"] * 5
    assert (len(check.commits), check.commits[-1]) == (2, main(shop))
    assert [(shop / name).read_text() for name in "ab"] == ["x", "x"]


def test_what_was_squashed_is_never_merged_or_shown_again(task, shop):
    before = main(shop)
    work = task("work", agent="scout").edit("Serve coffee", menu="coffee\n")
    waiting = task("waiting", after=[work.source()]).edit(notes="x")
    work.edit("Open later\n\nFor the evening.", hours="ten\n").edit(stray="x")

    landed = work.land(squash=True)

    assert git(shop, "log", "--format=%B", f"{before}..") == (
        "Serve coffee\n\nOpen later\n\nFor the evening.\n\nAssisted-by: scout (Ally)"
    )
    assert (work.land(squash=True).commit, work.land().commit) == (landed.commit, landed.commit)
    assert work.inspect().merged

    work.edit("Serve espresso", menu="espresso\n")
    assert (work.changed, len(work.messages), work.snapshot.conflicts) == (["menu"], 1, [])
    work.land(squash=True)
    assert git(shop, "log", "--format=%s", f"{before}..") == "Serve espresso\nServe coffee"
    assert work.clean() == ""

    assert waiting.planned(after=[]).update().conflicts == []
    assert (waiting.changed, (waiting.root / "menu").read_text()) == (["notes"], "espresso\n")


@pytest.mark.extra
def test_the_owners_rule_on_fast_forwards_holds(task, shop):
    first, second = task("first").edit(a="x"), task("second").edit(b="x")
    git(shop, "config", "merge.ff", "no")
    first.land()
    assert git(shop, "log", "-1", "--format=%s") == "Merge ally/first into main"

    git(shop, "config", "branch.main.mergeOptions", "--ff-only")
    assert second.land().code == "not_fast_forward"
    assert second.update().head == second.land().commit


@pytest.mark.extra
def test_the_owners_merge_driver_is_used_and_its_markers_are_refused(task, shop):
    work = task("work").edit(menu="juice\n")
    put(shop, menu="coffee\n", **{".gitattributes": "menu merge=both\n"})
    commit_all(shop)

    git(shop, "config", "merge.both.driver", "git merge-file %A %O %B; true")
    assert work.land().code == "merge_conflict"

    git(shop, "config", "merge.both.driver", "cat %B >> %A")
    work.land()
    assert (shop / "menu").read_text() == "coffee\njuice\n"


def test_a_checkout_that_the_owners_git_is_using_is_left_alone(task, shop):
    work = task("work").edit(new="x")
    git(shop, "switch", "--quiet", "--create", "side")
    for branch in ("side", "main"):
        git(shop, "switch", "--quiet", branch)
        put(shop, menu=branch)
        commit_all(shop)
    before = main(shop)

    for operation in ("merge", "rebase"):
        git_stops(shop, operation, "side")
        assert work.land().code == "checkout_busy"
        git(shop, operation, "--abort")
    (lock := shop / ".git/index.lock").touch()
    assert str(lock) in work.land().message

    assert (lock.exists(), main(shop), (shop / "new").exists()) == (True, before, False)


def test_work_that_git_does_not_show_is_in_the_way_too(task, shop):
    put(shop, **{"docs/guide": "x"})
    commit_all(shop)
    work = task("work").edit(menu="coffee\n", **{"docs/guide": None, "src/app": "x"})
    (work.root / "docs").rmdir()
    work.edit(docs="now a file")

    for name in ("docs/local.env", "src"):
        put(shop, **{name: "mine"})
        assert f"In the way: {name}" in work.land().message
        put(shop, **{name: None})
    git(shop, "update-index", "--assume-unchanged", "menu")
    put(shop, menu="mine\n")

    assert work.land().code == "uncommitted_work"
    assert (shop / "menu").read_text() == "mine\n"


def test_files_are_written_as_git_would_write_them(task, shop):
    put(shop, **{"far/away": "x", "near/by": "x"})
    script(shop / "shout", "tr a-z A-Z")
    commit_all(shop)
    work = task("work").edit(**{".gitattributes": "*.bat eol=crlf\n*.loud filter=loud\n"})
    script(work.root / "run", "true")
    work.edit(**{"a.bat": "echo\n", "a.loud": "quiet", "far/away": "y", "near/by": "y"})
    git(shop, "config", "filter.loud.smudge", "./shout")
    git(shop, "config", "filter.loud.clean", "tr A-Z a-z")
    git(shop, "sparse-checkout", "set", "near")
    put(shop, hours="staged\n")
    git(shop, "add", "hours")

    assert work.land().commit == main(shop)

    found = [(shop / name).read_bytes() for name in ("a.bat", "a.loud", "near/by")]
    assert found == [b"echo\r\n", b"QUIET", b"y"]
    assert (os.access(shop / "run", os.X_OK), (shop / "far").exists()) == (True, False)
    assert git(shop, "status", "--short") == "M  hours"


@pytest.mark.extra
def test_submodules_come_and_go_as_with_git(task, shop):
    def point(folder, name):
        (folder / name).mkdir()
        git(folder, "update-index", "--add", "--cacheinfo", "160000", "1" * 40, name)
        git(folder, "commit", "--quiet", "--all", "--message", f"Add {name}")

    for name in ("empty", "filled"):
        point(shop, name)
    work = task("work").edit()
    put(shop, **{"filled/code": "x"})
    git(work.root, "rm", "--quiet", "empty", "filled")
    point(work.root, "new")

    assert work.prepare().land().commit == main(shop)

    assert [(shop / name).exists() for name in ("empty", "filled/code", "new")] == [
        False,
        True,
        True,
    ]


@pytest.mark.extra
def test_a_base_that_is_checked_out_in_another_worktree_moves_there(task, shop, tmp_path):
    work = task("work").edit(menu="coffee\n")
    git(shop, "switch", "--quiet", "--create", "side")
    git(shop, "worktree", "add", "--quiet", other := tmp_path / "other", "main")

    work.land()

    assert [(each / "menu").read_text() for each in (shop, other)] == ["tea\n", "coffee\n"]
    assert git(other, "status", "--short") == ""
