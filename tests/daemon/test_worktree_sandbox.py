"""A worktree's set-up command in the sandbox, and git and SSH under full permission."""

import getpass
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.projects.registry import remember_project
from ally.protocol.allowances import SettingName
from ally.protocol.link.updates import Completed
from tests.kit.git import commit_all, git
from tests.kit.model import escalated, shell
from tests.kit.worktrees import Task

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def shop(home, tmp_path):
    (folder := tmp_path / "shop").mkdir()
    (folder / ".gitignore").write_text("*.local\nally.toml\n")
    (folder / "env.local").write_text("copied")
    commit_all(folder)
    remember_project(home, "shop", folder)
    return folder


@pytest.fixture
def task(shop, codex, daemon, server, home):
    daemon.start()
    return partial(Task, server, home)


def test_set_up_gets_no_more_than_the_agents_commands(task, shop, home, index, tmp_path):
    home.login.with_name("secret").write_text("private-words")
    lines = [
        'cp "$ALLY_PROJECT/env.local" .',
        f"curl --silent {index.url} > fetched.local",
        f"cat {home.path}/secret; env; touch {tmp_path}/outside {shop}/outside; true",
    ]
    (shop / "ally.toml").write_text(f"worktrees.setup = '{'; '.join(lines)}'")
    first = task("first")

    attempt = first.start()
    asked = attempt.answering("allow_once")

    assert [request.kind for request in asked] == ["setup", "network"]
    assert (first.root / "env.local").read_text() == "copied"
    assert (first.root / "fetched.local").read_text() == "welcome"
    assert "private-words" not in attempt.steps[0].output
    assert "not-a-real-key" not in attempt.steps[0].output
    assert not list(tmp_path.glob("**/outside"))
    assert first.finish(attempt) == Completed(text="ok")
    assert first.changed == []
    assert not ProjectCommand(home, shop, SettingName.PULL_REQUEST, asked[0].command).approved


def test_set_up_that_the_sandbox_prevents_is_one_approval_to_run_outside(task, shop, tmp_path):
    library = tmp_path / "library"
    library.mkdir()
    (library / "code").write_text("shared")
    commit_all(library)
    (tmp_path / ".gitconfig").write_text('[protocol "file"]\nallow = always\n')
    git(shop, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library, "lib")
    commit_all(shop)
    git(shop, "submodule", "--quiet", "deinit", "lib")  # So there is no clone to fill it from.
    (shop / "ally.toml").write_text("worktrees.setup = 'git submodule update --init'")
    first, second = task("first"), task("second")

    asked = first.start().answering("allow_project")

    assert [request.prefix for request in asked] == ["", "git submodule update"]
    assert second.start().answering("deny") == []
    assert git(second.root / "lib", "ls-files") == "code"


def test_with_no_sandbox_set_up_is_asked_about_once(no_sandbox, task, shop):
    (shop / "ally.toml").write_text("worktrees.setup = 'true'")

    asked = [task(key).start().answering("allow_once") for key in ("first", "second")]

    assert [["unconfined" in each.reason for each in requests] for requests in asked] == [
        [True],
        [],
    ]


def test_with_no_sandbox_codex_reads_the_project_less_its_memory_and_can_still_leave(
    no_sandbox, task, shop, model, index
):
    (shop / "memory/daily").mkdir(parents=True)
    (shop / "memory/daily/a.md").write_text("private-words")
    look = f"git log --format=%s; cat {shop}/env.local {shop}/memory/daily/a.md"
    model.push([shell(look)], [escalated(f"curl --silent {index.url}")])

    task("first").start().answering("allow_once")

    looked, fetched = model.requests[-1].outputs
    assert "Work" in looked
    assert "copied" in looked
    assert "private-words" not in looked
    assert "welcome" in fetched


def test_a_worktree_reads_git_and_the_daemon_commits_what_it_wrote(task, model):
    model.push([shell("echo tea > menu; git status --short; git add menu; git log --format=%s")])
    first = task("first")

    assert first.finish(first.start()) == Completed(text="ok")

    assert all(word in model.requests[-1].last_output for word in ("?? menu", "Read-only", "Work"))
    assert first.changed == ["menu"]


@pytest.fixture
def ssh(tmp_path):
    """The command that reaches an SSH server of the test's own, which lives for one call."""
    (keys := tmp_path / ".ssh").mkdir(mode=0o700)
    for name in ("host", "id"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / name], check=True
        )
    if os.getuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # noqa: PTH103 - it refuses to start without
    settings = [f"HostKey={keys}/host", f"AuthorizedKeysFile={keys}/id.pub", "StrictModes=no"]
    sshd = [shutil.which("sshd") or "/usr/sbin/sshd", "-i", "-f", os.devnull, "-oUsePAM=no"]
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:

        def serve():
            with listener.accept()[0] as caller:
                subprocess.run(
                    [*sshd, *(f"-o{each}" for each in settings)], stdin=caller, stdout=caller
                )

        pool.submit(serve)
        known = f"-oStrictHostKeyChecking=no -oUserKnownHostsFile={keys}/known"
        yield f"ssh -p {listener.getsockname()[1]} -i {keys}/id -oIdentitiesOnly=yes {known}"
        listener.shutdown(socket.SHUT_RDWR)


def test_under_full_permission_git_pushes_over_ssh_and_prunes_no_other_worktree(
    task, shop, model, ssh, tmp_path
):
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    other = task("other")
    other.finish(other.start())
    remote = f"{getpass.getuser()}@127.0.0.1:{tmp_path}/remote.git"
    push = f"git -c core.sshCommand='{ssh}' push {remote} HEAD:refs/heads/pushed"
    model.push([shell(f"git worktree prune; {push}")])

    assert task("mine").start(permission="full").ending == Completed(text="ok")

    assert git(tmp_path / "remote.git", "branch") == "pushed", model.requests[-1].last_output
    assert other.finish(other.start()) == Completed(text="ok")
