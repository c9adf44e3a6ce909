"""Open sockets, an idle server, and how long the command takes to start."""

import asyncio
import json
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.measuring import Row, by_turns, milliseconds
from benchmarks.servers import Ally, installed, next_frame, sentence
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel, ally_tool, say

SOCKETS = 1000
MESSAGES = 100
IDLE_SECONDS = 30


def measure_sockets(folder: Path) -> Iterator[Row]:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4 * SOCKETS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with installed(folder) as installation:
        ally = Ally(installation)
        ally.admin.send(ally.general)
        before = ally.resident_bytes
        received, after = asyncio.run(_fan_out(ally))
    yield Row(
        "Frames dropped, 100 messages to 1,000 sockets", SOCKETS * MESSAGES - received, "frames"
    )
    yield Row(
        "Memory for each of those sockets", (after - before) / SOCKETS / 1000, "KB", at_most=60
    )


async def _fan_out(ally: Ally) -> tuple[int, int]:
    address = f"{ally.admin.url.replace('http', 'ws', 1)}/events?signals=true"
    sockets = []
    for _ in range(SOCKETS):
        sockets.append(await connect(address, additional_headers=ally.admin.headers, proxy=None))
        await sockets[-1].recv()
    counting = asyncio.gather(*map(_count, sockets))
    for number in range(MESSAGES):
        await asyncio.to_thread(ally.admin.send, ally.general, f"{number} {sentence()}")
    await asyncio.to_thread(ally.admin.send, ally.general, "the end")
    async with asyncio.timeout(300):
        return sum(await counting), ally.resident_bytes


async def _count(socket: ClientConnection) -> int:
    """How many came, in order."""
    count = 0
    while (text := json.loads(await socket.recv())["data"].get("text", "")) != "the end":
        count += text.startswith(f"{count} ")
    return count


def measure_idle(folder: Path) -> Iterator[Row]:
    """A server that has done a day's kinds of work, and so has loaded all that they need."""
    with ExitStack() as stack:
        ally = Ally(stack.enter_context(installed(folder / "server")))
        ally.stop()  # Only a start that migrates the database loads Alembic.
        ally.start()
        model = stack.enter_context(ScriptedModel())
        environment = codex_environment(folder / "laptop", model)
        laptop = stack.enter_context(installed(folder / "laptop", environment))
        laptop.sign_in(ally.installation.url, ally.admin.token)
        laptop.daemon()
        _work_a_little(ally, model)
        time.sleep(5)
        used = sum(ally.process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        share = (sum(ally.process.cpu_times()[:2]) - used) / IDLE_SECONDS * 100
        yield Row("Idle server, memory", ally.resident_bytes / 2**20, "MiB", at_most=150)
        yield Row("Idle server, processor", share, "% of a core", at_most=1)


def _work_a_little(ally: Ally, model: ScriptedModel) -> None:
    lin = ally.admin.invite("lin")
    [machine] = ally.admin.call("GET", "/machines")["items"]
    new = {"handle": "scout", "machine_id": machine["id"], "engine": "codex"}
    agent_id = ally.admin.call("POST", "/agents", new)["id"]
    ally.admin.call("POST", f"/conversations/{ally.general}/members", {"member_id": agent_id})
    model.push([ally_tool("create_tasks", tasks=[{"title": "Paint it"}])], [say("Done.")])
    with lin.socket("/events") as socket:
        ally.admin.send(ally.general, "@scout open a task")
        next_frame(socket, "message.created", text="Done.")
    assert ally.admin.call("GET", "/tasks")["items"]
    for path in ("/today", "/inbox", "/threads", "/usage", "/hooks", "/search?q=task"):
        ally.admin.call("GET", path)


def measure_commands(home: Path) -> Iterator[Row]:
    with ScriptedModel() as model, installed(home, codex_environment(home, model)) as laptop:
        laptop.up()
        (project := home / "project").mkdir()
        assert laptop.run("setup", cwd=project).returncode == 0
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        options = {"env": laptop.environment, "cwd": project, **silent}

        def timed(*arguments: str) -> float:
            return milliseconds(
                lambda: subprocess.check_call([sys.executable, *arguments], **options)
            )

        def row(command: str, *arguments: str, at_most: float) -> Row:
            ours, theirs = by_turns(
                30, partial(timed, "-m", "ally", command, *arguments), partial(timed, "-c", "pass")
            )
            return Row(f"`ally {command}`, against `python -c pass`", ours, "ms", theirs, at_most)

        yield row("--help", at_most=6)
        yield row("status", at_most=10)
        # Stopped, the agent still has its run queued, but no engine takes a core from the timing.
        assert laptop.run("stop", cwd=project).returncode == 0
        yield row("send", sentence(), at_most=10)
