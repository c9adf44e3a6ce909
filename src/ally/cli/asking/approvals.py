"""Putting an engine's approval or question to the person at the terminal."""

from collections.abc import Callable, Iterator

from ally.cli.allowing.text import MEANINGS
from ally.cli.output import note, quote_lines
from ally.cli.terminal import NoLongerWaiting, read_line
from ally.protocol.agents import Agent
from ally.protocol.allowances import lines_by_setting
from ally.protocol.base import spelled_out
from ally.protocol.runs import Answer, Approval, ApprovalKind, ApprovalRequest, Decision, Question

# Each is typed as this word, or as its first letter.
WORDS = {
    Decision.ALLOW_ONCE: "yes",
    Decision.ALLOW_SESSION: "session",
    Decision.ALLOW_PROJECT: "always",
    Decision.DENY: "no",
}

Prompt = Callable[[str], str]


def ask_at_terminal(
    agent: Agent, approval: Approval, person_id: str, still_waiting: Callable[[], bool]
) -> Answer | None:
    """Show an approval, and read the answer.

    None if it is answered elsewhere, or lapses, before the person has typed.
    """
    request, always = approval.request, approval.project_decider_id == person_id
    note(describe_request(agent.handle, request, always=always))
    try:
        return read_answer(request, lambda prompt: read_line(prompt, still_waiting), always=always)
    except NoLongerWaiting:
        return None


def describe_request(handle: str, request: ApprovalRequest, *, always: bool = False) -> str:
    """Describe a request by its exact command, host or diff.

    `always` is whether the project could remember it.
    """
    lines = list(_subject(handle, request))
    details = {"Subagent": request.subagent, "In": request.folder, "Why": request.reason}
    for label, value in details.items():
        if value:
            lines.append(f"{label}: {' '.join(value.splitlines())}")
    if always and request.prefix:
        lines += ["To always allow it covers any command that starts with:", _exact(request.prefix)]
    return "\n".join(lines)


def read_answer(request: ApprovalRequest, prompt: Prompt, *, always: bool = False) -> Answer:
    if request.kind != ApprovalKind.QUESTION:
        return Answer(decision=_read_decision(_choices(request, always=always), prompt))
    answers = {question.id: _read_reply(question, prompt) for question in request.questions}
    if any(answers.values()):
        return Answer(decision=Decision.ALLOW_ONCE, answers=answers)
    return Answer(decision=Decision.DENY)


def _subject(handle: str, request: ApprovalRequest) -> Iterator[str]:
    match request.kind:
        case ApprovalKind.COMMAND:
            yield f"@{handle} wants to run{', outside the sandbox' if request.folder else ''}:"
            yield _exact(request.command)
        case ApprovalKind.NETWORK:
            yield f"@{handle} wants to reach:"
            yield _exact(request.host)
        case ApprovalKind.FILE_CHANGE:
            yield f"@{handle} wants to change:"
            yield from (quote_lines(f"{change.path}\n{change.diff}") for change in request.changes)
        case ApprovalKind.QUESTION:
            yield f"@{handle} asks:"
        case ApprovalKind.SETUP:
            yield f"@{handle} needs the project's set-up command:"
            yield _exact(request.command)
        case ApprovalKind.SETTINGS:
            yield "ally.toml needs your approval. An agent can edit that file, so check each line."
            for name, lines in lines_by_setting(request.command).items():
                yield MEANINGS.get(name, f"{spelled_out(name)}:")
                yield _exact("\n".join(lines))
        case _:  # Of a later release.
            yield f"@{handle} asks for approval:"
            yield quote_lines(request.model_dump_json(indent=2))


def _choices(request: ApprovalRequest, *, always: bool) -> dict[Decision, str]:
    if request.is_about_settings:
        return {Decision.ALLOW_ONCE: "[y] yes", Decision.DENY: "[N] no"}
    return {
        Decision.ALLOW_ONCE: "[y] for this run" if request.host else "[y] once",
        Decision.ALLOW_SESSION: "[s] for this session",
        **({Decision.ALLOW_PROJECT: "[a] always for this project"} if always else {}),
        Decision.DENY: "[N] no",
    }


def _read_decision(choices: dict[Decision, str], prompt: Prompt) -> Decision:
    while typed := prompt(f"Allow? {', '.join(choices.values())}: ").lower():
        for decision in choices:
            if typed in (WORDS[decision], WORDS[decision][0]):
                return decision
        *others, last = (WORDS[decision][0] for decision in choices)
        note(f"Type {', '.join(others)} or {last}.")
    return Decision.DENY


def _read_reply(question: Question, prompt: Prompt) -> str:
    options = {str(number): option for number, option in enumerate(question.options, start=1)}
    note(quote_lines("\n".join([question.text, *(f"{n}. {text}" for n, text in options.items())])))
    typed = prompt("Answer (Enter to skip): ")
    return options.get(typed, typed)


def _exact(text: str) -> str:
    return quote_lines(spelled_out(text))
