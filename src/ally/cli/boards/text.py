"""Tasks and their history, as text for a terminal."""

import textwrap
from collections.abc import Sequence

from ally.cli.answering import how_to_answer
from ally.cli.attaching import download_command
from ally.cli.boards.pull_text import describe_pull
from ally.cli.names import Board, Names
from ally.cli.output import columns
from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageKind
from ally.protocol.tasks import Task, TaskDetail, Workdir
from ally.protocol.usage import dollars
from ally.protocol.workdirs import Branch


def table(names: Names, board: Board, tasks: Sequence[Task]) -> str:
    return columns([row(names, board, task) for task in tasks])


def row(names: Names, board: Board, task: Task) -> list[str]:
    assignee = names.handle(task.assignee_id, "-")
    return [board.ref(task.number), _status(task), task.priority, assignee, task.title]


def detail(
    names: Names,
    board: Board,
    task: TaskDetail,
    related: Sequence[Task],
    branches: Sequence[Branch],
    history: Page[Message],
) -> str:
    """Describe a task in full. `related` holds its parent and the tasks that it waits for."""
    fields = {
        "Written by": task.outsider.label if task.outsider else "",
        "Status": _status(task),
        "Priority": task.priority,
        "Assignee": names.handle(task.assignee_id, "nobody"),
        "Reviewer": names.handle(task.reviewer_id),
        "Workdir": "; ".join(dict.fromkeys(map(_workdir, task.workdirs))) or task.provider,
        "Model": task.model,
        "Mode": task.mode,
        "Budget": dollars(task.cost_budget) if task.cost_budget else None,
        "Version": str(task.version),
    }
    sections = {
        "Blocked": task.blocked_reason,
        "Description": "\n".join([task.description, *task.urls]).strip(),
        "Branch": "\n".join(line for each in branches for line in _branch(each)),
        "Parent": table(names, board, [each for each in related if each.id == task.parent_id]),
        "Waits for": table(names, board, [each for each in related if each.id in task.blocked_by]),
        "Subtasks": table(names, board, task.descendants),
        "Decisions to make": "\n".join(_decision(names, board, each) for each in task.decisions),
        "Latest history" if history.has_more else "History": _entries(names, board, history.items),
    }
    head = [f"{board.ref(task.number)}  {task.title}"]
    head += [f"{name}: {value}" for name, value in fields.items() if value]
    body = [f"{name}:\n{_indent(text)}" for name, text in sections.items() if text]
    return "\n\n".join(["\n".join(head), *body])


def _status(task: Task) -> str:
    marks = [*["stalled"] * task.stalled, *filter(None, [task.delivery])]
    return f"{task.status} ({', '.join(marks).replace('_', ' ')})" if marks else str(task.status)


def _branch(branch: Branch) -> list[str]:
    state = "superseded" if branch.superseded_by else branch.state
    counts = f"{branch.changed_files} changed, +{branch.additions} -{branch.deletions}"
    notes = [
        branch.pushes_to != branch.name and f"Goes on with: {branch.pushes_to}",
        branch.check and f"Check of {branch.check.commit[:7]}: {branch.check.state}",
        branch.conflicts and f"Conflicts: {', '.join(branch.conflicts)}",
        branch.not_committed and f"Not committed: {branch.not_committed}",
        branch.left_out and f"No merge delivers: {', '.join(branch.left_out)}",
        branch.kept and f"Kept on its machine: {branch.kept}",
        branch.refusal and f"Not merged: {branch.refusal.message}",
        *(describe_pull(branch.pull) if branch.pull else []),
    ]
    heading = f"{branch.name} on {branch.machine_name}, {state}: {counts}"
    return [heading, *(_indent(each) for each in notes if each)]


def _workdir(workdir: Workdir) -> str:
    bare = ", with no sandbox" if workdir.unsandboxed else ""
    return f"{workdir.provider} on {workdir.machine_name}{bare}"


def _entries(names: Names, board: Board, messages: Sequence[Message]) -> str:
    """Format a task's history.

    People's text is indented under its heading, so that it cannot pass for another entry.
    """
    lines = []
    for message in messages:
        when, author = message.created_at.astimezone(), names.author(message)
        lines.append(f"{when:%Y-%m-%d %H:%M}  {author}  {_event(names, board, message)}".rstrip())
        lines += map(_indent, filter(None, _content(names, message)))
    return "\n".join(lines)


def _decision(names: Names, board: Board, request: Message) -> str:
    how = "Answer in its thread, in the web app."
    if request.entry and request.conversation_id == board.id:
        how = f"Answer with {how_to_answer(board, request.entry.number)}."
    return f"{_entries(names, board, [request])}\n{_indent(how)}"


def _event(names: Names, board: Board, message: Message) -> str:
    if (entry := message.entry) is None:
        return "shared a quote" if message.quoted else ""
    words = [
        board.ref(entry.number),
        (entry.action or message.kind).replace("_", " "),
        *map(board.ref, entry.numbers),
        names.handle(entry.member_id),
        entry.commit[:7],
        f"at line {entry.line}" if entry.line else "",
        "(withheld from agents)" * (message.notice == "withheld"),
        entry.announcement or entry.artifact or entry.priority or entry.status,
    ]
    return " ".join(filter(None, words))


def _content(names: Names, message: Message) -> list[str]:
    if message.kind == MessageKind.BRIEF:
        return []
    content = [f"{names.author(each)}: {each.text}" for each in message.quoted] or [message.text]
    if message.outsider and message.outsider.url:
        content.append(f"Source: {message.outsider.url}")
    content += [f"Attached: {each.name} ({download_command(each)})" for each in message.attachments]
    if entry := message.entry:
        content += [*entry.urls, *entry.files, entry.focus and f"Focus: {entry.focus}"]
        content += [entry.next_step and f"Next step: {entry.next_step}"]
    return content


def _indent(text: str) -> str:
    return textwrap.indent(text, "  ")
