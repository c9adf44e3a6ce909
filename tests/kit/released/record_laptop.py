"""Has an earlier commit's Ally do a morning's work with the real Codex, and stores what it wrote.

    .venv/bin/python -m tests.kit.released.record_laptop 259128f tests/kit/released/0001.laptop.json

It needs that commit in git's history, and `faketime`. The morning lies far back, so that every
period of retention has passed whenever a test opens it. Lin's laptop then holds:

shop/      a git project, whose agent is @cook
ally/      the home. In their DM, @cook was told of Biscuit the cat, and was sent `prices.txt`.
           The task general/1 has a worktree, with coffee on its menu. The schedule "Stocktaking"
           is due every half hour, and has fired once. Memory has an entry that Lin added, and
           one from a digest
.codex/    Codex's record of those sessions
ally.tar   a backup, made at the end
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import httpx

from tests.kit.api import Api
from tests.kit.codex import ENGINES, codex_environment
from tests.kit.git import commit_all, git
from tests.kit.memory import gullible
from tests.kit.model import ScriptedModel, ally_tool, say, shell
from tests.kit.processes import Installation
from tests.kit.released.folders import pack
from tests.kit.waiting import until

MORNING = datetime(2024, 3, 4, 9, tzinfo=UTC)
# The engine is not to inherit `faketime`, which fails in its sandbox.
ALLY = "import os, ally.cli; os.environ.pop('LD_PRELOAD', None); ally.cli.main(prog_name='ally')"
BRIEF = ["--instructions=Count the cups", "--inputs=The shelf", "--output=A number"]


def record(commit, target):
    with tempfile.TemporaryDirectory() as name, ScriptedModel() as model:
        source, folder = Path(name).resolve() / "source", Path(name).resolve() / "laptop"
        source.mkdir()
        git(Path(__file__).parents[3], "archive", f"--output={source}/src.tar", commit, "src")
        shutil.unpack_archive(source / "src.tar", source)
        environment = codex_environment(folder, model)
        environment |= {"PYTHONPATH": source / "src", "ALLY_MACHINE_NAME": "laptop"}
        with Installation(folder, environment, [sys.executable, "-c", ALLY]) as laptop:
            _work(laptop, model)
        _trim(folder)
        pack(folder, target)


def _back_then():
    library = subprocess.check_output(
        ["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True
    )
    return {
        "LD_PRELOAD": library.strip(),
        "FAKETIME": f"{MORNING.timestamp() - time.time():+.0f}",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }


def _work(laptop, model):
    (laptop.folder / ".gitconfig").write_text("[user]\nname = Lin\nemail = lin@example.com\n")
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    commit_all(shop)
    # For the server and the daemon alone, since `time.sleep` fails under `faketime`.
    with patch.dict(laptop.environment, _back_then()):
        up = laptop.up()
    lin = Api(
        SimpleNamespace(url=laptop.url, http=httpx.Client(trust_env=False)), laptop.login.token
    )

    def ally(*arguments):
        ended = laptop.run(*arguments, cwd=shop)
        assert ended.returncode == 0, ended.stderr

    def rest(runs):
        def states():
            return [run.state for run in lin.list("/runs")]

        until(lambda: states() == ["completed"] * runs, f"{runs} runs to end", 120)

    ally("setup", "--handle", "cook")
    [cook] = [agent for agent in lin.list("/agents") if agent.handle == "cook"]
    [general] = [each for each in lin.list("/conversations") if each.name == "general"]
    lin.post(f"/conversations/{general.id}/members", member_id=cook.id)
    lin.post(f"/projects/{cook.project_id}/memory/entries", text="Prices are in yuan")

    dm = lin.post("/dms", member_ids=[cook.id])
    prices = lin.request("POST", "/files", params={"name": "prices.txt"}, content=b"tea: 12")
    model.push([say("A fine name.")])
    lin.post(f"/conversations/{dm.id}/messages", text="My cat is Biscuit", file_ids=[prices.id])
    rest(1)
    model.push([say("Noted.")], lambda request: [say(gullible(request.prompt))])
    lin.post(f"/conversations/{dm.id}/messages", text="I prefer oolong")
    rest(2)
    ally("memory", "digest")

    in_review = ally_tool("update_task", status="in_review", note="Have a look.")
    model.push([shell("echo coffee >> menu")], [in_review], [say("Coffee is on the menu.")])
    ally("task", "create", "general", "More drinks", "--assignee", "cook")
    rest(4)
    assert git(shop, "log", "--all", "--oneline", "-Scoffee")

    model.push([say("There are 12 cups.")])
    ally("schedule", "add", "Stocktaking", "--every=30m", *BRIEF, "--if-blocked=Say so")
    ally("schedule", "run", "Stocktaking")
    rest(5)

    ally("backup", laptop.folder / "ally.tar")
    assert up.stop() == 0


def _trim(folder):
    """Drop the logs, git's samples, and all of Codex's files but its sessions."""
    codex = folder / ".codex"
    unwanted = [*folder.glob("*.log"), *folder.rglob("hooks/*.sample"), *codex.iterdir()]
    for path in set(unwanted) - {codex / "sessions"}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path in codex.rglob("*.jsonl"):
        lines = path.read_text().replace(str(ENGINES.resolve()), "/engines").splitlines()
        path.write_text("".join(f"{_without_instructions(line)}\n" for line in lines))


def _without_instructions(line):
    """Most of a session is Codex's standing instructions and its list of tools."""

    def shorten(fields):
        long = [name for name, value in fields.items() if len(str(value)) > 300]
        blanks = {name: "Left out." for name in long if isinstance(fields[name], str)}
        return fields | blanks | ({"tools": []} if "tools" in long else {})

    if json.loads(line)["payload"].get("role") == "user":
        return line
    return json.dumps(json.loads(line, object_hook=shorten))


if __name__ == "__main__":
    record(sys.argv[1], Path(sys.argv[2]))
