"""What a run is doing, on standard error: redrawn on a terminal, a line per wait elsewhere."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from ally.cli.output import note, printable, start_of
from ally.protocol.agents import Agent, AgentState
from ally.protocol.runs import Notice, Obstacle, Run, RunState, Step, StepKind, StepState

_TROUBLES: dict[str, str] = {
    Notice.RETRYING: "A request to the model failed, and is tried again",
    Notice.MODEL_CHANGED: "Another model answers",
    Notice.MCP_FAILED: "An MCP server did not start",
    Notice.WARNING: "A note from the engine",
}
_DOINGS: dict[str, str] = {
    Notice.SLEEPING: "pausing",
    Notice.WAITING_FOR_SETTINGS: "waiting for the project's settings to be approved",
    "wait": "waiting for its subagents",
    "generate_image": "generating an image",
}


class Progress:
    def __init__(self, working: str) -> None:
        self._working = working
        self._wait = self._step = self._text = ""
        self._console = Console(stderr=True)
        self._spinner = Spinner("dots")
        self._drawing: Live | None = None
        self.live = sys.stderr.isatty() and self._console.is_interactive

    def __enter__(self) -> Self:
        if self.live:
            self._drawing = Live(
                console=self._console,
                get_renderable=self._render,
                refresh_per_second=12,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._drawing.start(refresh=True)
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawing:
            self._drawing.stop()
            self._drawing = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Clear the display, so that something can be printed in its place."""
        self.__exit__()
        self._wait = self._text = ""
        yield
        self.__enter__()

    def show_wait(self, wait: str) -> None:
        if wait and wait != self._wait and not self.live:
            note(wait)
        self._wait = wait

    def show_step(self, step: str) -> None:
        self._step = step

    def show_text(self, text: str) -> None:
        self._text = text

    def _render(self) -> Group:
        status = self._wait or ": ".join(filter(None, [self._working, self._step]))
        self._spinner.update(text=Text(printable(status), style="dim"))
        # Only what is on the screen can be redrawn, so a long answer shows its end.
        width, height = self._console.size
        tail = Text(printable(self._text[-width * height :]))
        lines = tail.wrap(self._console, width)[-max(height - 4, 1) :] if self._text else []
        return Group(*lines, self._spinner)


def describe_wait(run: Run, agent: Agent) -> str:
    """What keeps the run from working. Empty if nothing does."""
    name = f"@{agent.handle}"
    if not agent.machine_online:
        return f"Waiting for {agent.machine_name}, which is offline. Run `ally start` there."
    if run.state == RunState.QUEUED and agent.stopped:
        return f"{name} is stopped. It answers once you run `ally start` in its project."
    if run.state == RunState.WAITING_FOR_APPROVAL:
        return f"{name} is waiting for you. Answer it in the web app."
    if run.state == RunState.WAITING_FOR_QUOTA:
        until = f", until {run.resumes_at.astimezone():%Y-%m-%d %H:%M}" if run.resumes_at else ""
        return f"{name} is waiting for its engine's quota{until}."
    if run.state == RunState.QUEUED and agent.state == AgentState.PAUSED:
        return f"{name} is paused until its engine is logged in. `ally doctor` says how."
    if run.waits_for == Obstacle.WORKDIR:
        return "Queued behind another run that is writing in the project's folder."
    if run.waits_for == Obstacle.BRANCH:
        return "Waiting for the commits that its branch starts from."
    if run.state == RunState.QUEUED and agent.state in (AgentState.WORKING, AgentState.WAITING):
        return f"Queued behind {name}'s other work."
    return ""


def describe_step(step: Step) -> str:
    """A few words on a step that is under way, or on what the model has just thought."""
    if step.kind == StepKind.REASONING:
        return start_of(step.output.partition("\n")[0].strip("*# "), 100)
    if step.state != StepState.RUNNING:
        return ""
    match step.kind:
        case StepKind.COMMAND:
            return start_of(step.input, 100)
        case StepKind.FILE_CHANGE:
            return "editing " + ", ".join(change.path for change in step.changes)[:100]
        case _:
            return _DOINGS.get(step.name, step.name)


def describe_trouble(step: Step) -> str:
    """A line on a retry or the like. Empty for any other step."""
    if step.kind != StepKind.NOTICE or step.name not in _TROUBLES:
        return ""
    subject = f" ({step.input})" if step.input else ""
    words = start_of(" ".join(step.output.split()), 200)
    return f"{_TROUBLES[step.name]}{subject}. {words}".strip()
