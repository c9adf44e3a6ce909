"""Putting an engine's approval or question to the person at the terminal."""

import os
import select
import sys
import termios
import textwrap
from collections.abc import Callable
from pathlib import Path

import click

from ally.cli.output import note
from ally.protocol.agents import Agent
from ally.protocol.runs import Answer, ApprovalKind, ApprovalRequest, Decision, Question

# Not standard input, which may have carried the message.
TERMINAL = Path("/dev/tty")
CHECK_SECONDS = 1

DECISIONS = {
    "y": Decision.ALLOW_ONCE,
    "yes": Decision.ALLOW_ONCE,
    "s": Decision.ALLOW_SESSION,
    "session": Decision.ALLOW_SESSION,
    "n": Decision.DENY,
    "no": Decision.DENY,
    "": Decision.DENY,
}

Prompt = Callable[[str], str]


class _NoLongerWaiting(Exception):
    pass


def has_terminal() -> bool:
    """Whether someone can see a prompt and type at it, which a background job cannot offer."""
    try:
        return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    except OSError:
        return False


def ask_at_terminal(
    agent: Agent, request: ApprovalRequest, still_waiting: Callable[[], bool]
) -> Answer | None:
    """None if it is answered elsewhere, or lapses, before the person has typed."""
    note(describe_request(agent.handle, request))
    try:
        return read_answer(request, lambda prompt: _read_line(prompt, still_waiting))
    except _NoLongerWaiting:
        return None


def describe_request(handle: str, request: ApprovalRequest) -> str:
    """The exact command or diff, set off so that none of its lines can pass for ours."""
    match request.kind:
        case ApprovalKind.COMMAND:
            lines = [f"@{handle} wants to run:", _set_off(request.command)]
        case ApprovalKind.FILE_CHANGE:
            diffs = [_set_off(f"{change.path}\n{change.diff}") for change in request.changes]
            lines = [f"@{handle} wants to change:", *diffs]
        case ApprovalKind.QUESTION:
            lines = [f"@{handle} asks:"]
        case ApprovalKind.SETUP:
            lines = ["The project has a new set-up command:", _set_off(request.command)]
        case _:  # Of a later release.
            lines = [f"@{handle} asks for approval:", _set_off(request.model_dump_json(indent=2))]
    details = {"Subagent": request.subagent, "In": request.folder, "Why": request.reason}
    for label, value in details.items():
        if value:
            lines.append(f"{label}: {' '.join(value.splitlines())}")
    return "\n".join(lines)


def read_answer(request: ApprovalRequest, prompt: Prompt) -> Answer:
    if request.kind != ApprovalKind.QUESTION:
        choices = "Allow? [y] once, [s] for this session, [N] no: "
        while (typed := prompt(choices).lower()) not in DECISIONS:
            note("Type y, s or n.")
        return Answer(decision=DECISIONS[typed])
    answers = {question.id: _read_reply(question, prompt) for question in request.questions}
    if any(answers.values()):
        return Answer(decision=Decision.ALLOW_ONCE, answers=answers)
    return Answer(decision=Decision.DENY)


def _read_reply(question: Question, prompt: Prompt) -> str:
    options = {str(number): option for number, option in enumerate(question.options, start=1)}
    note(_set_off("\n".join([question.text, *(f"{n}. {text}" for n, text in options.items())])))
    typed = prompt("Answer (Enter to skip): ")
    return options.get(typed, typed)


def _set_off(text: str) -> str:
    return textwrap.indent(text.rstrip("\n"), "  | ", lambda _: True)


def _read_line(prompt: str, still_waiting: Callable[[], bool]) -> str:
    with TERMINAL.open("rb") as terminal:
        # What was typed before the question appeared is no answer to it.
        termios.tcflush(terminal, termios.TCIFLUSH)
        click.echo(prompt, nl=False, err=True)
        while not select.select([terminal], [], [], CHECK_SECONDS)[0]:
            if not still_waiting():
                raise _NoLongerWaiting
        return os.read(terminal.fileno(), 4096).decode(errors="replace").strip()
