"""Inbox entries and Today's rows, as text for a terminal."""

import shlex
import textwrap
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ally.cli.asking.approvals import describe_request
from ally.cli.names import Board, Names
from ally.cli.output import quote_lines, start_of
from ally.protocol.entries import AnnouncementKind
from ally.protocol.inbox import InboxItem, InboxKind
from ally.protocol.messages import Message, MessageKind
from ally.protocol.runs import Approval
from ally.protocol.tasks import Task
from ally.protocol.workdirs import UNDELIVERED

SHORT_ID = 6  # An id ends in random digits.
EXCERPT = 200

_HEADINGS = {
    InboxKind.MENTION: "{who} mentioned you",
    InboxKind.REFUSED_MENTION: "{who} asks for your agent",
    InboxKind.BLOCKED_WAKE: "{who} asks for your agent, and its wake is held",
    InboxKind.APPROVAL: "{who} asks for approval",
    InboxKind.QUESTION: "{who} has a question",
    InboxKind.FAILED_RUN: "A run of {who} failed",
    InboxKind.CHAIN_PAUSED: "A chain of yours paused at {who}",
    InboxKind.SCHEDULE_HALTED: "A scheduled task has stopped firing",
    InboxKind.HOOK_HALTED: "A hook has stopped firing",
    InboxKind.FORGE_LOGIN: "{who} cannot use your forge login",
    InboxKind.BRIDGE_REFUSED: "A chat service refuses Ally",
    InboxKind.ASSIGNMENT: "{who} assigned you a task",
    InboxKind.REVIEW_REQUEST: "{who} asks for your review",
    InboxKind.CHANGES_REQUESTED: "{who} requested changes",
    InboxKind.BLOCKER: "{who} is blocked",
    InboxKind.DECISION_REQUEST: "{who} asks for a decision",
    InboxKind.STALLED: "A task has stalled",
    InboxKind.NOT_COMMITTED: "Work could not be committed",
    InboxKind.UNMERGED: "Work is not merged yet",
    InboxKind.PULL_REQUEST: "A pull request needs you",
    InboxKind.WITHHELD: "What {who} wrote is withheld",
    InboxKind.SUBTASK: "A subtask needs its planner",
}


@dataclass(frozen=True)
class Wording:
    """Puts rows into words, with the names that this person knows things by."""

    names: Names

    @cached_property
    def _boards(self) -> dict[str, Board]:
        return {board.id: board for board in self.names.boards()}

    @cached_property
    def _own_agent_ids(self) -> set[str]:
        return self.names.own_agent_ids()

    def board(self, home_id: str) -> Board:
        return self._boards.get(home_id) or Board(home_id, home_id)

    def ref(self, task: Task) -> str:
        return self.board(task.home_id).ref(task.number)

    def subject(self, task: Task | None, home_id: str) -> str:
        """A task's name and title, or else the name of the channel or DM."""
        return f"{self.ref(task)} {task.title}" if task else self.board(home_id).name

    def entry(self, item: InboxItem, approval: Approval | None, *, brief: bool = False) -> str:
        """Describe an entry, and how to deal with it. What can be allowed is always shown whole."""
        outsider = item.message.outsider if item.message else None
        who = outsider.label if outsider else self.names.handle(item.from_id)
        heading = _HEADINGS.get(item.kind, "{who} needs you").format(who=who)
        marks = [when(item.created_at), *delivery_of(item.task)]
        body = [
            f"{heading} ({', '.join(marks)})",
            self._request(approval) if approval else _said(item.message, brief=brief),
            "" if item.done else "  or  ".join(self._commands(item, approval)),
        ]
        lines = textwrap.indent("\n".join(filter(None, body)), "  ")
        return f"{self.subject(item.task, item.home_id)}\n{lines}"

    def _request(self, approval: Approval) -> str:
        handle = self.names.handle(approval.agent_id).removeprefix("@")
        always = approval.project_decider_id is not None  # `allow --always` remembers its prefix.
        lines = [describe_request(handle, approval.request, always=always)]
        for question in approval.request.questions:
            options = (f"{n}. {text}" for n, text in enumerate(question.options, start=1))
            lines.append(quote_lines("\n".join([question.text, *options])))
        if approval.overdue:
            lines.append("Nobody answered in time. Allowing it carries the work on.")
        return "\n".join(lines)

    def _commands(self, item: InboxItem, approval: Approval | None) -> list[str]:
        key, task = item.id[-SHORT_ID:], item.task
        answer, done = f"ally inbox answer {key} TEXT", f"ally inbox done {key}"
        if approval:
            yes = answer if approval.request.questions else f"ally inbox allow {key}"
            return [yes, f"ally inbox deny {key}"]
        if task is None or asks_for_decision(item):
            return [answer, done] if takes_a_reply(item) else [done]
        ref = shlex.quote(self.ref(task).removeprefix("#"))
        if item.kind == InboxKind.REVIEW_REQUEST:
            has_work = task.delivery in UNDELIVERED and task.parent_id is None
            merges = has_work and task.assignee_id in self._own_agent_ids
            yes = f"ally task merge {ref}" if merges else f"ally inbox approve {key}"
            return [yes, f"ally inbox request-changes {key} TEXT"]
        if item.kind in (InboxKind.UNMERGED, InboxKind.NOT_COMMITTED):
            return [f"ally task {verb} {ref}" for verb in ("diff", "merge", "discard")]
        if task.stalled:
            return [f"ally task update {ref} --status {to}" for to in ("in_progress", "cancelled")]
        return [answer, done]


def asks_for_decision(item: InboxItem) -> bool:
    entry = item.message.entry if item.message else None
    return entry is not None and entry.announcement == AnnouncementKind.DECISION_REQUEST


def takes_a_reply(item: InboxItem) -> bool:
    """Whether there is a task to write in, or someone who has spoken."""
    return bool(item.task or (item.message and item.message.author_id))


def delivery_of(task: Task | None) -> list[str]:
    return [task.delivery.replace("_", " ")] if task and task.delivery else []


def when(moment: datetime) -> str:
    local, now = moment.astimezone(), datetime.now().astimezone()
    return f"{local:%H:%M}" if local.date() == now.date() else f"{local:%b %d %H:%M}"


def _said(message: Message | None, *, brief: bool) -> str:
    if message is None or message.kind == MessageKind.BRIEF:
        return ""
    cut = brief and len(message.text) > EXCERPT
    return quote_lines(f"{start_of(message.text, EXCERPT)} …" if cut else message.text)
