"""Starting from the remote as it is now, or saying why not."""

import asyncio
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from ally.daemon.git import fetching
from ally.daemon.git.command import Git
from ally.daemon.git.fetching import Cause, cause_of, fetch_branch
from tests.kit.git import commit_all, git
from tests.kit.worktrees import put, script

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def fetched(shop, remote):
    git(shop, "fetch", "--quiet", "origin")
    git(shop, "remote", "set-head", "origin", "--auto")


@pytest.fixture
def push_as_omar(remote, tmp_path):
    def push(**files):
        put(tmp_path / "omar", **files)
        commit_all(tmp_path / "omar", "By Omar")
        git(tmp_path / "omar", "push", "--quiet")

    git(tmp_path, "clone", "--quiet", remote, "omar")
    return push


def shown_by_a_run(work):
    attempt = work.start()
    work.finish(attempt)
    return " ".join(step.model_dump_json() for step in attempt.steps)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("git@forge.example: Permission denied (publickey).", Cause.LOGIN),
        ("fatal: could not read Username for 'https://forge.example'", Cause.LOGIN),
        ("fatal: unable to access 'x': The requested URL returned error: 403", Cause.LOGIN),
        ("Host key verification failed.", Cause.HOST_KEY),
        ("ssh: Could not resolve hostname forge.example", Cause.OFFLINE),
        ("fatal: unable to access 'x': Failed to connect to forge.example", Cause.OFFLINE),
        ("fatal: repository 'https://forge.example/x/' not found", Cause.NO_REPOSITORY),
        ("error: cannot lock ref 'refs/remotes/origin/main'", Cause.OTHER),
    ],
)
def test_the_causes_of_a_failed_fetch(said, cause):
    assert cause_of(said) is cause


@pytest.mark.parametrize(("status", "cause"), [(401, Cause.LOGIN), (404, Cause.NO_REPOSITORY)])
def test_gits_own_words_for_a_forge_that_refuses(shop, status, cause):
    class Forge(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Forge) as forge:
        Thread(target=forge.serve_forever, args=[0.01]).start()
        git(shop, "remote", "add", "origin", f"http://127.0.0.1:{forge.server_port}/shop")
        try:
            assert asyncio.run(fetch_branch(Git(shop), "origin", "main")).cause is cause
        finally:
            forge.shutdown()


def test_a_run_that_starts_from_the_last_fetch_says_why(task, remote, fetched):
    shutil.rmtree(remote)
    work = task("work").prepare()

    assert "no such repository" in shown_by_a_run(work)
    assert "no such repository" not in shown_by_a_run(work)
    assert "no such repository" in work.update().notes[0]


@pytest.mark.extra
def test_a_remote_that_does_not_answer_is_named(task, shop, remote, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "FETCH_SECONDS", 0.2)
    git(shop, "config", "remote.origin.uploadpack", script(tmp_path / "hangs", "sleep 60"))

    assert "did not answer in time" in shown_by_a_run(task("work"))


def test_a_renamed_base_is_refused_until_the_owner_follows_it(task, shop, remote, fetched):
    git(remote, "branch", "--move", "main", "trunk")

    refusal = task("work").start().ending.detail
    assert "main was deleted or renamed on origin. Its default branch is trunk" in refusal

    git(shop, "fetch", "--quiet", "origin")
    git(shop, "remote", "set-head", "origin", "--auto")
    assert task("work").edit(menu="coffee\n").land().into == "trunk"


@pytest.mark.extra
def test_a_new_default_branch_is_named(task, remote, fetched):
    git(remote, "branch", "develop")
    git(remote, "symbolic-ref", "HEAD", "refs/heads/develop")

    assert "Its default branch is develop" in shown_by_a_run(task("work"))


def test_a_base_that_was_never_pushed_is_no_failure(task, shop, remote):
    git(shop, "branch", "local")
    (shop / "ally.toml").write_text("[worktrees]\nbase = 'local'")

    assert task("work").update().notes == []


@pytest.mark.parametrize("diverged", [False, True])
@pytest.mark.extra("False")
def test_the_remotes_commits_are_never_the_tasks(task, shop, push_as_omar, diverged):
    push_as_omar(early="x")
    work = task("work").edit("Serve coffee", menu="coffee\n")
    push_as_omar(late="x")
    if diverged:
        put(shop, hours="ten\n")
        commit_all(shop)

    work.update()
    assert ((work.root / "late").exists(), work.changed) == (True, ["menu"])

    work.land(squash=True)
    assert git(shop, "show", "--name-only", "--format=%s") == "Serve coffee\n\nmenu"
    assert git(shop, "log", "--format=%s").count("By Omar") == 2
