"""Who answers an engine that has no sandbox, and the diff that a person is shown."""

import asyncio
import subprocess
import sys
from types import SimpleNamespace

import pytest
from ally.daemon.engines.opencode.shell import GuardedShell

from ally.daemon.engines.acp.changes import MOST_COMPARED_LINES, proposed_change
from ally.daemon.engines.acp.gate import Access, Wish, verdict_on
from ally.daemon.engines.opencode.process import _first_start_alone
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.agents import Permission

READ, WRITE, OTHER = Access
PERSON = None


@pytest.mark.parametrize(
    ("permission", "guest", "access", "paths", "verdict"),
    [
        ("ask", False, WRITE, ["src/a.py"], True),
        ("ask", False, WRITE, ["src/a.py", "../b.py"], PERSON),
        ("ask", False, WRITE, ["../project-2/a.py"], PERSON),
        ("ask", False, WRITE, ["link/a.py"], PERSON),
        ("ask", False, WRITE, [".git/hooks/pre-commit"], PERSON),
        ("ask", False, WRITE, ["web/.OpenCode/plugins/a.js"], PERSON),
        ("ask", False, WRITE, [], PERSON),
        ("ask", False, READ, ["/etc/hosts"], PERSON),
        ("ask", False, OTHER, ["src"], PERSON),
        ("ask", True, WRITE, ["src/a.py"], PERSON),
        ("full", False, OTHER, [], True),
        ("full", True, WRITE, ["src/a.py"], PERSON),
        ("read_only", False, READ, ["/etc/hosts"], True),
        ("read_only", False, READ, ["link/daemon/identity.json"], False),
        ("read_only", False, READ, ["/"], False),
        ("read_only", False, READ, [], False),
        ("read_only", False, WRITE, ["src/a.py"], False),
        ("read_only", False, OTHER, ["src"], False),
        ("read_only", True, READ, ["/etc/hosts"], False),
    ],
)
def test_who_answers(permission, guest, access, paths, verdict, home, folder):
    (folder / "link").symlink_to(home.path)
    turn = SimpleNamespace(
        workdir=Workdir(folder),
        permission=Permission(permission),
        guest=guest,
        credentials=[home.daemon],
    )

    assert verdict_on(turn, Wish(access, None, paths)) is verdict


LONG = "".join(f"{number}\n" for number in range(MOST_COMPARED_LINES + 1))


@pytest.mark.parametrize(
    ("before", "old", "new", "everywhere", "after"),
    [
        ("a\nb\na\n", "a", "c", False, "c\nb\na\n"),
        ("a\nb\na\n", "a", "c", True, "c\nb\nc\n"),
        ("a\r\nb\x0cc", None, "d", False, "d"),
        (LONG, "\n77\n", "\nx\ny\n", False, LONG.replace("\n77\n", "\nx\ny\n")),
    ],
    ids=["once", "everywhere", "whole", "long"],
)
def test_a_proposed_diff_is_one_that_git_applies(before, old, new, everywhere, after, folder):
    (folder / "f").write_bytes(before.encode())

    change = proposed_change("f", old, new, folder, everywhere=everywhere)

    patch = f"--- a/{change.path}\n+++ b/{change.path}\n{change.diff}".encode()
    subprocess.run(["git", "apply", "--unidiff-zero"], input=patch, cwd=folder, check=True)
    assert (folder / "f").read_bytes() == after.encode()


def test_opencodes_shell_is_the_owners_zsh_and_runs_only_what_was_approved(
    folder, tmp_path, monkeypatch
):
    (tmp_path / "zsh").symlink_to("/bin/sh")
    monkeypatch.setenv("SHELL", str(tmp_path / "zsh"))
    shell = GuardedShell(folder)
    shell.permit("exit 3")

    ended = [subprocess.run([shell.program, "-c", line]) for line in ("exit 3", "exit 4")]

    assert (shell.program.name, [each.returncode for each in ended]) == ("zsh", [3, 126])


def test_opencodes_database_is_set_up_by_one_process_and_then_shared(tmp_path):
    program, database, seen = tmp_path / "opencode", tmp_path / "opencode.db", []
    program.touch()

    async def start():
        async with _first_start_alone(program, database):
            seen.append(database.exists())
            await asyncio.to_thread(lambda: None)  # The others get their turn.
            database.touch()

    async def three_at_once():
        await asyncio.gather(start(), start(), start())

    asyncio.run(three_at_once())
    assert seen == [False, True, True]


def test_the_daemon_starts_without_loading_the_acp_sdk():
    script = "import sys, ally.daemon.main; sys.exit('acp.schema' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
