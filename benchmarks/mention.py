"""From a mention to its reply, beside the same Codex started directly. And what costs no tokens."""

import json
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measuring import Row, by_turns
from benchmarks.servers import Ally, installed, next_frame, sentence
from tests.kit.codex import codex_environment, pinned_codex
from tests.kit.model import ScriptedModel, say

SETTLE_SECONDS = 0.3  # Each begins with the last one's processes gone.
QUIET_SECONDS = 10


def measure(folder: Path) -> Iterator[Row]:
    with ScriptedModel() as model:
        model.fallback = lambda _: [say("Done.")]
        with installed(folder / "ally", codex_environment(folder / "ally", model)) as installation:
            ally = Ally(installation, "up")
            for _ in range(20):
                ally.admin.send(ally.general)
            time.sleep(QUIET_SECONDS)
            yield Row(
                "Model calls by an idle agent and plain messages", len(model.requests), "calls"
            )

            bare = BareCodex(folder / "bare", codex_environment(folder / "bare", model))
            ours, theirs = by_turns(20, partial(_mention, ally), bare.turn)
            yield Row("Mention to reply, against Codex alone", ours, "ms", theirs, at_most=1.2)


def _mention(ally: Ally) -> float:
    with ally.admin.socket("/events") as socket:
        time.sleep(SETTLE_SECONDS)
        began = time.perf_counter()
        ally.admin.send(ally.general, f"@ally {sentence()}")
        next_frame(socket, "message.created", text="Done.")
        return (time.perf_counter() - began) * 1000


class BareCodex:
    """`codex app-server`, started for each turn of one session, with no tools of ours."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self._options: dict[str, Any] = {"cwd": folder, "env": environment, "text": True}
        self._thread: str | None = None

    def turn(self) -> float:
        time.sleep(SETTLE_SECONDS)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        began = time.perf_counter()
        with subprocess.Popen([pinned_codex(), "app-server"], **pipes, **self._options) as codex:
            _ask(codex, "initialize", clientInfo={"name": "benchmark", "version": "0"})
            opening = {"threadId": self._thread, "excludeTurns": True} if self._thread else {}
            method = "thread/resume" if self._thread else "thread/start"
            self._thread = _ask(codex, method, sandbox="workspace-write", **opening)["thread"]["id"]
            text = [{"type": "text", "text": sentence()}]
            _ask(codex, "turn/start", threadId=self._thread, input=text)
            ended = _read(codex, "method", "turn/completed")
            taken = (time.perf_counter() - began) * 1000
        assert ended["params"]["turn"]["status"] == "completed", ended
        return taken


def _ask(codex: subprocess.Popen[str], method: str, **params: object) -> Any:
    print(
        json.dumps({"id": method, "method": method, "params": params}), file=codex.stdin, flush=True
    )
    return _read(codex, "id", method)["result"]


def _read(codex: subprocess.Popen[str], key: str, value: str) -> Any:
    return next(each for each in map(json.loads, codex.stdout or ()) if each.get(key) == value)
