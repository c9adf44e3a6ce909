"""Worktrees and their branches, on real git. The journeys have the real engines."""

import os
import shutil
from unittest.mock import Mock

import pytest

from ally.daemon.git import bundles, diffs
from ally.daemon.projects.registry import remember_project
from ally.daemon.runs.outbox import open_outbox
from ally.daemon.runs.workdir_setup import missing_instructions
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.branches import Pushed
from ally.protocol.link.frames import ProjectsFound, Ready
from ally.protocol.link.updates import ApprovalAsked, Completed, RunUpdate
from tests.kit.daemon import MACHINE_TOKEN, PERSON_TOKEN, processes_in
from tests.kit.git import commit_all, git
from tests.kit.waiting import until
from tests.kit.worktrees import script

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


def test_the_server_hears_of_each_projects_repository_and_writers(task, shop, server, home):
    def found():
        projects = server.heard(ProjectsFound)[-1].projects
        return {each.id: (each.repository, each.writers) for each in projects}

    first = git(shop, "rev-parse", "HEAD")
    assert [type(x) for x in server.frames if type(x) in (ProjectsFound, Ready)][:2] == [
        ProjectsFound,
        Ready,
    ]
    assert found() == {"shop": (first, None)}

    notes = shop / "notes"
    (notes / ".git").mkdir(parents=True)  # As Codex's sandbox can leave behind.
    (notes / "ally.toml").write_text("writers = 3")
    remember_project(home, "notes", notes)
    until(lambda: found().get("notes") == (None, 3), "a folder that git does not track")
    commit_all(shop)
    until(lambda: found()["notes"] == (first, 3), "its first commit")

    inner = task("inner", "notes")
    attempt = inner.start("silence")
    assert attempt.session_id
    assert processes_in(inner.root / "notes")
    (inner.root / "notes" / "idea").touch()
    attempt.stop()
    inner.finish(attempt)
    assert inner.changed == ["notes/idea"]


def test_a_task_starts_from_the_remotes_commits_and_the_owners(task, shop, remote, tmp_path):
    git(tmp_path, "clone", "--quiet", remote, "omar")
    (tmp_path / "omar" / "pushed").touch()
    commit_all(tmp_path / "omar")
    git(tmp_path / "omar", "push", "--quiet")
    (shop / "unpushed").touch()
    commit_all(shop)
    git(shop, "switch", "--quiet", "--create", "experiment")
    (shop / "experiment").touch()
    commit_all(shop)

    online = task("online").write()
    shutil.rmtree(remote)
    offline = task("offline").write()

    for each in (online, offline):
        names = {path.name for path in each.root.iterdir()}
        assert (names & {"pushed", "unpushed", "experiment"}, each.changed) == (
            {"pushed", "unpushed"},
            [],
        )
    assert online.push().code == "push_failed"


def test_git_runs_nothing_that_an_agent_or_a_hook_supplies(task, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(diffs, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(diffs, "MOST_FILES", 6)
    trace = f"touch {tmp_path}/ran"
    for hook in ("post-checkout", "pre-commit", "post-merge", "reference-transaction"):
        script(shop / ".git" / "hooks" / hook, trace)
    work = task("work").write()
    (nested := work.root / "nested").mkdir()
    (nested / "file").touch()
    commit_all(nested)
    git(nested, "config", "core.fsmonitor", script(tmp_path / "monitor", trace))
    (work.root / "hours").rename(work.root / "opening")
    (work.root / "menu").unlink()
    (work.root / "menu").symlink_to("opening")
    (work.root / os.fsdecode(b"caf\xe9")).write_bytes(b"\0")

    files = {".git": f"gitdir: {nested}/.git", ".gitattributes": "* -diff\n", "local.env": "x"}
    work.write(**files, **{"--force": "line\n" * 100, "y": "", "z": ""})

    shown = {file.path: file for file in work.snapshot.diff.files}
    assert list(shown) == ["--force", ".gitattributes", "caf\ufffd", "menu", "opening", "y"]
    assert (shown["--force"].truncated, shown["--force"].additions) == (True, 100)
    assert (shown["opening"].old_path, shown["caf\ufffd"].binary) == ("hours", True)
    assert ("-tea" in shown["menu"].diff, work.snapshot.diff.more_files) == (True, 1)
    assert git(shop, "log", "-1", "--format=%s", "ally/work") == "--work"
    assert work.land().into == "main"
    assert "nested/" in work.clean(work.snapshot.head)
    assert not (tmp_path / "ran").exists()


def test_a_conflict_changes_nothing_and_lasts_while_markers_do(task):
    parent = task("parent").write()
    first = task("first", origin=parent.source()).write(menu="coffee\n", milk="oat\n")
    second = task("second", origin=parent.source()).write(menu="juice\n")
    assert parent.take_in(first.source()) == parent.take_in(first.source())
    before, unresolved = parent.snapshot, second.snapshot

    assert parent.take_in(second.source()).conflicts == ["menu"]
    assert (parent.snapshot, (parent.root / "menu").read_text()) == (before, "coffee\n")

    for _ in range(2):  # The fake answers with its prompt, and resolves nothing.
        assert 'these conflict: ["menu"]' in second.finish(second.start(parent=parent)).text
        assert (second.snapshot.base, second.snapshot.head) == (unresolved.base, unresolved.head)
        assert second.snapshot.conflicts == ["menu"]
    assert (second.root / "menu").read_text().split("\n")[1:4] == ["juice", "=======", "coffee"]
    assert "not committed" in second.clean()

    (second.root / "menu").write_text("coffee\njuice\n")
    second.finish(second.start(parent=parent))
    assert (second.snapshot.base, second.changed) == (before.head, ["menu"])
    assert parent.take_in(second.source()).conflicts == []
    assert (parent.root / "menu").read_text() == "coffee\njuice\n"
    assert parent.changed == ["menu", "milk"]


def test_a_bundle_is_checked_on_arrival(task, shop, remote, server, home, tmp_path, monkeypatch):
    git(tmp_path, "clone", "--quiet", "--no-local", remote, "clone")
    remember_project(home, "clone", tmp_path / "clone")
    for name in ("one", "two"):
        (shop / name).touch()
        commit_all(shop)
    git(shop, "push", "--quiet", "origin", "main")
    monkeypatch.setattr(bundles, "WHOLE_BYTES", 0)  # So the clone has to fetch the rest.
    parent = task("parent").write(plan="two steps\n").prepare(bundle=True)
    child = task("child", "clone", parent.source(bundled=True))
    sound = server.bundles["parent"]

    server.bundles["parent"] = sound[:-30] + bytes(30)
    assert child.start().ending.failure == "workdir_refused"
    server.bundles["parent"] = sound
    assert parent.write(plan="three steps\n")
    ahead = task("ahead", "clone", parent.source(bundled=True))
    assert "did not arrive" in ahead.start().ending.detail
    assert git(tmp_path / "clone", "branch", "--list", "ally/*") == ""

    assert (child.write().root / "plan").read_text() == "two steps\n"


def test_landing_leaves_uncommitted_work_alone_on_any_branch(task, shop):
    work = task("work").write(menu="coffee\n", new="new\n", **{".gitignore": "", "local.env": "x"})
    before = git(shop, "rev-parse", "main")
    (shop / "hours").write_text("mine\n")

    for name in ("menu", "new", "local.env"):
        (shop / name).write_text("mine\n")
        refused = work.land()
        assert (refused.code, name in refused.message) == ("uncommitted_work", True)
        assert (shop / name).read_text() == "mine\n"
        (shop / name).unlink()
        if name == "menu":
            assert work.land().code == "uncommitted_work"
            git(shop, "restore", "menu")
    assert git(shop, "rev-parse", "main") == before

    rival = task("rival").write(menu="juice\n")
    git(shop, "switch", "--quiet", "--create", "experiment")
    assert (work.land().into, work.land().into) == ("main", "main")
    assert (git(shop, "show", "main:menu"), (shop / "menu").read_text()) == ("coffee", "tea\n")
    assert git(shop, "status", "--short") == "M hours"
    assert (rival.land().conflicts, rival.push().code) == (["menu"], "no_remote")
    git(rival.root, "commit", "--allow-empty", "--message=More")
    assert rival.land().code == "branch_moved"


def test_commands_are_the_owners_and_a_changed_one_is_approved_first(task, shop, remote):
    def settle(attempt, decision):
        asked = attempt.approval()
        attempt.answer(asked, decision)
        return asked.request.kind, attempt.ending

    settings = shop / "ally.toml"
    settings.write_text("[worktrees]\nsetup = 'echo ready >> local.env'")
    first, second, third = task("first"), task("second"), task("third")

    kind, ending = settle(first.start(), "deny")
    assert (kind, ending.failure) == ("setup", "setup_failed")
    assert not (first.root / "local.env").exists()
    assert settle(first.start(), "allow_once")[1] == Completed(text="hello")
    first.write(**{"ally.toml": "[worktrees]\nsetup = 'false'\npull_request = 'false'"})
    unasked = second.start()
    assert (unasked.steps[0].state, unasked.news(ApprovalAsked)) == ("done", [])
    assert [(each.root / "local.env").read_text() for each in (first, second)] == ["ready\n"] * 2

    opening = 'printf %s "$ALLY_BASE $ALLY_BODY" > asked; echo https://forge.example/1'
    settings.write_text(f"[worktrees]\nsetup = 'echo broken; false'\npull_request = '{opening}'")
    assert "broken" in settle(third.start(), "allow_once")[1].detail
    unapproved = first.push(approve="wrong").unapproved
    assert (unapproved.command, git(remote, "branch", "--list", "ally/*")) == (opening, "")
    assert first.push(unapproved.fingerprint, "$(id) `id`").url == "https://forge.example/1"
    assert (shop / "asked").read_text() == "main $(id) `id`"
    assert git(remote, "rev-parse", "ally/first") == first.snapshot.head

    settings.write_text("[worktrees]\npull_request = ''")
    assert first.push() == Pushed(head=first.snapshot.head)


def test_large_files_are_uploaded_before_their_branch(task, shop, remote, fake_codex, tmp_path):
    """Git LFS passes over the commits that the remote has, so afterwards it would send nothing."""
    (shop / "ally.toml").write_text("[worktrees]\npull_request = ''")
    git(shop, "config", "filter.lfs.clean", "cat")
    lfs, work = fake_codex.with_name("git-lfs"), task("work").write(notes="small")
    script(lfs, "echo over quota >&2; false")
    assert work.push().problem is None
    without = work.snapshot.head

    (work.root / "art").mkdir()
    work.write(**{"art/.gitattributes": "*.psd filter=lfs -text\n", "art/logo.psd": "large"})
    refused = work.push()
    assert git(remote, "rev-parse", "ally/work") == without
    assert (refused.code, "over quota" in refused.message) == ("push_failed", True)

    script(lfs, f'echo "$PWD $*" > {tmp_path}/asked')
    assert work.push().problem is None
    assert (tmp_path / "asked").read_text() == f"{shop} push -- origin {work.snapshot.head}\n"
    assert git(remote, "rev-parse", "ally/work") == work.snapshot.head


def test_clean_up_deletes_no_work_and_a_reopened_task_goes_on(task, shop):
    work = task("work").write(menu="coffee\n")
    (work.root / "by-hand").touch()
    assert "by-hand" in work.clean(work.snapshot.head)

    earlier = work.snapshot.head
    work.prepare()
    assert "not merged" in work.clean(earlier)
    assert (work.root.exists(), git(shop, "show", "ally/work:menu")) == (False, "coffee")
    assert (work.clean(work.snapshot.head), work.clean(work.snapshot.head)) == ("", "")
    assert (git(shop, "branch", "--list", "ally/*"), git(shop, "worktree", "list").count("\n")) == (
        "",
        0,
    )

    assert work.write(more="").changed == ["by-hand", "menu", "more"]


def test_git_works_in_a_worktree_whose_project_has_moved(task, shop, home):
    work = task("work").write(menu="coffee\n")
    remember_project(home, "shop", shop.rename(shop.with_name("moved")))

    assert work.start("silence").session_id

    assert git(work.root, "show", "HEAD:menu") == "coffee"


def test_instructions_that_a_workdir_lacks_are_given(tmp_path):
    project, there = tmp_path / "project", tmp_path / "worktree"
    context = Mock(workdir=Workdir(there))
    for folder in (project, there):
        folder.mkdir()
        (folder / "CLAUDE.md").write_text("Tracked")
    assert missing_instructions(context, project) == ""

    (project / "AGENTS.md").write_text("Untracked")
    assert "Untracked" in missing_instructions(context, project)

    for path in (project / "AGENTS.md", there / "CLAUDE.md"):
        path.unlink()
    (project / "AGENTS.md").symlink_to("CLAUDE.md")
    assert "Tracked" in missing_instructions(context, project)
    context.publisher.show_error.assert_not_called()

    (project / "CLAUDE.md").rename(project / "elsewhere")
    assert missing_instructions(context, project) == ""
    assert "follows no links" in context.publisher.show_error.call_args.args[0]


def test_what_a_dead_daemons_attempt_left_is_committed_before_its_ending(
    task, daemon, server, home
):
    work = task("work").write()
    daemon.stop()
    (work.root / "half-done").write_text(f"{PERSON_TOKEN} {MACHINE_TOKEN}")
    with open_outbox(home.outbox) as outbox:
        outbox.begin("laptop", "crashed", work.selector)

    daemon.start()

    committed, ending = (
        each.news for each in server.heard(RunUpdate) if each.attempt_id == "crashed"
    )
    [file] = committed.snapshot.diff.files
    assert (file.path, ending.cause) == ("half-done", "crash")
    assert "+[hidden] [hidden]" in file.diff
