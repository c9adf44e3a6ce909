"""From a mention to its reply, beside the same engine started by hand. And what is free."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.engines_alone import Alone, ClaudeAlone, CodexAlone, OpenCodeAlone
from benchmarks.measuring import Row, by_turns
from benchmarks.servers import Ally, installed, next_frame, sentence
from tests.kit.engines import CLAUDE, CODEX, OPENCODE, RealEngine
from tests.kit.model import ScriptedModel, say

QUIET_SECONDS = 10
SETTLE_SECONDS = 0.3
ENGINES: list[tuple[str, RealEngine, type[Alone], int]] = [
    ("Codex", CODEX, CodexAlone, 30),
    ("OpenCode", OPENCODE, OpenCodeAlone, 10),
    ("Claude Code", CLAUDE, ClaudeAlone, 10),
]


def measure(folder: Path) -> Iterator[Row]:
    yield _idle_calls(folder / "idle")
    for name, engine, alone, rounds in ENGINES:
        yield from _mentions(folder / engine.name, name, engine, alone, rounds)


def _idle_calls(folder: Path) -> Row:
    with ScriptedModel() as model, installed(folder, CODEX.environment(folder, model)) as laptop:
        ally = Ally(laptop, "up")
        ally.admin.call("POST", f"/conversations/{ally.general}/typing", {"text": "@ally"})
        for _ in range(20):
            ally.admin.send(ally.general)
        time.sleep(QUIET_SECONDS)
        return Row("Model calls by an idle agent and plain messages", len(model.requests), "calls")


def _mentions(
    folder: Path, name: str, engine: RealEngine, alone: type[Alone], rounds: int
) -> Iterator[Row]:
    with ExitStack() as stack:
        model = stack.enter_context(ScriptedModel())
        model.fallback = lambda _: [say("Done.")]

        def up(home: Path, **settings: str) -> Ally:
            environment = engine.environment(home, model) | settings
            return Ally(stack.enter_context(installed(home, environment)), "up")

        usual, never_warm = up(folder / "warm"), up(folder / "cold", ALLY_WARM_ENGINES="0")
        # An engine reads its project's instructions, and asks git about it, so both have the same.
        [starter] = usual.installation.home.projects.iterdir()
        project = shutil.copytree(starter, folder / "alone" / "project")
        reference = alone(project, engine.environment(folder / "alone", model))
        warm, cold, theirs = by_turns(
            rounds,
            partial(_mention, usual),
            partial(_mention, never_warm),
            partial(_turn, reference),
        )
    work = f"Mention to reply, against {name} alone"
    yield Row(work, warm, "ms", theirs, at_most=0.9)
    yield Row(f"From cold, mention to reply against {name} alone", cold, "ms", theirs, at_most=1.25)


def _mention(ally: Ally) -> float:
    with ally.admin.socket("/events") as socket:
        _settle()
        began = time.perf_counter()
        ally.admin.send(ally.general, f"@ally {sentence()}")
        next_frame(socket, "message.created", text="Done.")
        return (time.perf_counter() - began) * 1000


def _turn(reference: Alone) -> float:
    _settle()
    return reference.turn()


def _settle() -> None:
    """Wait until no engine is starting or exiting, so that no turn pays for the one before."""
    before = -1.0
    while abs((now := _processor_seconds()) - before) > SETTLE_SECONDS / 10:
        before = now
        time.sleep(SETTLE_SECONDS)


def _processor_seconds() -> float:
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:2])
    return seconds
