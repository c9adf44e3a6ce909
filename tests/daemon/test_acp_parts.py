"""The diff that a person is shown of an ACP engine's change, and how such an engine starts."""

import asyncio
import subprocess
import sys

import pytest

from ally.daemon.engines.acp.changes import MOST_COMPARED_LINES, proposed_change
from ally.daemon.engines.opencode.process import _serialise_first_start

LONG = "".join(f"{number}\n" for number in range(MOST_COMPARED_LINES + 1))


@pytest.mark.parametrize(
    ("before", "old", "new", "everywhere", "after"),
    [
        ("\ufeffa\nb\n", None, "a\nb\n", False, "a\nb\n"),
        ("\ufeffa\nb\n", "b", "c", False, "\ufeffa\nc\n"),
        ("a\nb\na\n", "a", "c", False, "c\nb\na\n"),
        ("a\nb\na\n", "a", "c", True, "c\nb\nc\n"),
        ("a\r\nb\x0cc", None, "d", False, "d"),
        (LONG, "\n77\n", "\nx\ny\n", False, LONG.replace("\n77\n", "\nx\ny\n")),
    ],
    ids=["BOM dropped", "BOM kept", "once", "everywhere", "whole", "long"],
)
def test_a_proposed_diff_is_one_that_git_applies(before, old, new, everywhere, after, folder):
    (folder / "f").write_bytes(before.encode())

    change = proposed_change("f", old, new, folder, everywhere=everywhere)

    patch = f"--- a/{change.path}\n+++ b/{change.path}\n{change.diff}".encode()
    subprocess.run(["git", "apply", "--unidiff-zero"], input=patch, cwd=folder, check=True)
    assert (folder / "f").read_bytes() == after.encode()


def test_opencodes_database_is_set_up_by_one_process_and_then_shared(tmp_path):
    program, database, seen = tmp_path / "opencode", tmp_path / "opencode.db", []
    program.touch()

    async def start():
        async with _serialise_first_start(program, database):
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
