"""Conflicts, whoever caused them: they reach the agent, and never the base or a remote."""

import json
import os

import pytest

from tests.kit.git import commit_all, git, git_stops
from tests.kit.worktrees import put, script

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]
extra = pytest.mark.extra

MARKED = "<<<<<<< HEAD\njuice\n=======\ncoffee\n>>>>>>> main\n"


@pytest.fixture
def work(task, shop):
    """A task whose line of the menu conflicts with main's."""
    work = task("work").edit(menu="juice\n")
    put(shop, menu="coffee\n")
    commit_all(shop, "Serve coffee")
    return work


def stop_in(operation, work, shop):
    if operation == "stash":
        put(work.root, menu="water\n")
        git(work.root, "stash")
        put(work.root, menu="milk\n")
        commit_all(work.root)
        git_stops(work.root, "stash", "pop")
    elif operation == "revert":
        put(work.root, menu="milk\n")
        commit_all(work.root)
        git_stops(work.root, "revert", "HEAD~")
    elif operation.startswith("am"):
        patch = git(shop, "format-patch", "-1", "-o", shop.parent)
        git_stops(work.root, *operation.split(), patch)
    else:
        git_stops(work.root, *operation.split(), "main")


@pytest.mark.parametrize(
    "operation",
    [
        "merge",
        *(pytest.param(x, marks=extra) for x in ("rebase", "cherry-pick", "revert", "stash")),
        *(pytest.param(x, marks=extra) for x in ("am", "am -3")),
        pytest.param("-c merge.conflictStyle=diff3 merge", marks=extra),
    ],
)
def test_an_operation_that_the_agent_left_is_not_committed_until_resolved(
    work, shop, remote, operation
):
    stop_in(operation, work, shop)
    put(work.root, notes="more work\n")
    head = git(shop, "rev-parse", "ally/work")

    work.prepare()

    assert (work.snapshot.head, work.snapshot.conflicts) == (head, ["menu"])
    for refused in (work.land(), work.push()):
        assert (refused.code, "menu" in refused.message) == ("merge_conflict", True)

    put(work.root, menu="coffee\n")
    assert '["menu"]' in work.turn()
    assert work.snapshot.conflicts == []
    assert git(work.root, "status", "--short", "--branch") == "## ally/work"
    assert work.land().commit == git(shop, "rev-parse", "main")
    assert (shop / "notes").read_text() == "more work\n"


@extra
def test_markers_that_were_staged_outlast_a_turn_that_leaves_them(work):
    head = work.snapshot.head
    git_stops(work.root, "merge", "main")
    git(work.root, "add", "menu")

    work.turn()

    assert (work.snapshot.head, work.snapshot.conflicts) == (head, ["menu"])


@extra
def test_an_aborted_merge_leaves_nothing_unresolved(work):
    git_stops(work.root, "merge", "main")
    work.prepare()
    assert git(work.root, "status", "--short") == "UU menu"

    git(work.root, "merge", "--abort")

    assert work.edit(notes="x").changed == ["menu", "notes"]


def test_markers_that_the_agent_committed_reach_nobody(task, work, shop, remote):
    parent = task("parent").prepare()
    git_stops(work.root, "merge", "main")
    commit_all(work.root)

    assert work.prepare().snapshot.conflicts == ["menu"]

    assert "conflict-marker-size" in work.land().message
    assert work.push().code == "merge_conflict"
    assert parent.take_in(work.source()).conflicts == ["menu"]
    assert '["menu"]' in work.turn()
    assert work.edit(menu="both\n").land().commit == git(shop, "rev-parse", "main")


def test_markers_are_told_from_text(task, shop):
    put(shop, old=MARKED, moved=MARKED * 9, **{".gitattributes": "hidden -diff\n"})
    commit_all(shop)
    marked = {
        "crlf": MARKED.replace("\n", "\r\n"),
        "diff3": "||||||| parent of 1234 (Work)\ntea\n",
        "half": "juice\n>>>>>>> any label\n",
        "hidden": MARKED,
        "long": "<" * 32 + " HEAD\n",
        "unlabelled": "<<<<<<<\na\n=======\nb\n>>>>>>>\n",
    }
    text = {
        "old": MARKED + "A new line\n",
        "moved": None,
        "renamed": MARKED * 9,
        "title.md": "Heading\n=======\n>>>>>>>\n <<<<<<< indented\n<<<<<<<<< longer\n",
        "fixture": MARKED,
        "binary": "\0\n" + MARKED,
        ".gitattributes": "fixture conflict-marker-size=32\nlong conflict-marker-size=32\n",
    }

    work = task("work").edit(**marked, **text)

    assert work.snapshot.conflicts == sorted(marked)
    assert work.edit(**dict.fromkeys(marked)).land().commit == git(shop, "rev-parse", "main")


def test_a_conflict_without_markers_ends_only_once_the_agent_was_told(task, shop):
    work = task("work").edit(menu="juice\n", logo="\0ours")
    put(shop, menu=None, logo="\0theirs")
    commit_all(shop)

    with work.during_a_turn():
        git_stops(work.root, "merge", "main")

    assert work.snapshot.conflicts == ["logo", "menu"]
    assert work.land().code == "merge_conflict"
    assert '["logo", "menu"]' in work.turn()
    assert work.land().conflicts == []


@pytest.mark.parametrize("backend", ["--merge", "--apply"])
@extra
def test_a_stopped_rebase_loses_neither_later_commits_nor_stashed_work(work, shop, backend):
    work.edit(later="second commit\n").edit(hours="ten\n")
    put(shop, hours="eight\n")
    commit_all(shop)
    put(work.root, later="not committed\n")
    git_stops(work.root, "rebase", backend, "--autostash", "main")
    work.prepare()

    put(work.root, menu="both\n")
    work.turn()
    assert work.snapshot.conflicts == ["hours"]
    put(work.root, hours="eight to ten\n")
    work.turn()

    assert work.land().commit == git(shop, "rev-parse", "main")
    found = [(shop / name).read_text() for name in ("menu", "hours", "later")]
    assert found == ["both\n", "eight to ten\n", "not committed\n"]


def test_the_base_is_brought_in_during_a_turn(work, shop):
    assert work.inspect().conflicts == ["menu"]

    with work.during_a_turn():
        put(work.root, notes="not committed\n")
        assert work.update().conflicts == ["menu"]
        assert git(shop, "show", "ally/work:notes") == "not committed"
        assert (work.root / "menu").read_text() == MARKED.replace("HEAD", "ally/work")
        put(work.root, menu="both\n")

    assert (work.snapshot.conflicts, work.snapshot.base) == ([], git(shop, "rev-parse", "main"))
    assert git(shop, "log", "-1", "--format=%s", "ally/work") == "Merge main into ally/work"
    assert "-coffee\n+both" in work.snapshot.diff.files[0].diff


def test_a_merge_that_the_last_release_left_unresolved_stays_so(task, shop, home):
    work = task("work").edit(menu="juice\n")
    put(shop, menu=None)
    commit_all(shop)
    tip = git(shop, "rev-parse", "main")
    git(work.root, "update-ref", "MERGE_HEAD", tip)
    stored = {"name": "ally/work", "into": "main", "base": work.snapshot.base, "catching_up": tip}
    (home.daemon / "worktrees/shop/work.json").write_text(json.dumps(stored))

    assert work.prepare().land().code == "merge_conflict"
    assert '["menu"]' in work.turn()
    assert work.snapshot.base == tip


def test_the_work_that_a_task_waits_for_is_brought_in_and_is_not_its_own(task, shop):
    first, rival = task("first").edit(menu="coffee\n"), task("rival").edit(menu="juice\n")

    second = task("second", after=[first.source()]).prepare()
    assert git(shop, "show", "ally/second:menu") == "coffee"
    assert (second.changed, second.snapshot.merged) == ([], False)
    assert second.edit(notes="x").changed == ["notes"]

    assert '["menu"]' in second.planned(after=[first.source(), rival.source()]).turn()
    assert ">>>>>>> ally/rival" in (second.root / "menu").read_text()


@pytest.mark.parametrize("undone", ["at once", "after a crash"])
def test_files_that_were_half_moved_are_not_taken_for_work(task, shop, home, tmp_path, undone):
    work = task("work").edit(notes="mine\n")
    head = work.snapshot.head
    put(shop, hours=None, menu="coffee\n", zebra="stripes\n", **{"a/new": "new\n"})
    commit_all(shop)
    record, copy = home.daemon / "worktrees/shop/work.json", tmp_path / "crashed"
    failing = script(tmp_path / "fails", f"test -e {copy} || cp {record} {copy}; false")
    (shop / ".git/info/attributes").write_text("zebra filter=broken\n")
    git(shop, "config", "filter.broken.smudge", failing)
    git(shop, "config", "filter.broken.required", "true")

    assert "zebra" in work.update().message
    if undone == "after a crash":
        copy.replace(record)
        put(work.root, hours=None, menu="cof", **{"a/new": "new\n"})

    assert work.prepare().snapshot.head == head
    assert git(work.root, "status", "--short") == ""


@pytest.mark.parametrize("by", ["Ally", "the agent"])
@extra
def test_a_submodule_that_conflicts_is_named_and_stays_a_submodule(task, shop, by):
    def point(folder, digit):
        git(folder, "update-index", "--add", "--cacheinfo", "160000", digit * 40, "lib")
        git(folder, "commit", "--quiet", "--message", "Move lib")

    (shop / "lib").mkdir()
    point(shop, "1")
    work = task("work").edit()
    point(work.root, "2")
    point(shop, "3")
    if by == "Ally":
        work.update()
    else:
        git_stops(work.root, "merge", "main")

    assert work.prepare().snapshot.conflicts == ["lib"]
    work.turn()

    assert work.land().commit == git(shop, "rev-parse", "main")
    assert git(shop, "rev-parse", "main:lib") == "2" * 40


@extra
def test_an_update_during_a_turn_does_not_trip_the_sandboxs_watch(task, shop):
    work = task("work").edit(notes="x")
    put(shop, **{".mcp.json": "{}", "opencode.json": "{}"})
    commit_all(shop)

    with work.during_a_turn(), (work.root / ".git").open() as pointer:
        work.update()
        assert os.path.samestat(os.fstat(pointer.fileno()), (work.root / ".git").stat())
        for name in (".mcp.json", "opencode.json"):  # As the watch does while a command is alive.
            (work.root / name).rename(work.root / f"{name}.unapproved")
        put(work.root, **{"opencode.json.unapproved": "planted"})

    assert work.changed == ["notes", "opencode.json", "opencode.json.unapproved"]
