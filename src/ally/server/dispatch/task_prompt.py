"""The part of a prompt that describes the active task, less what its session has been told."""

import re
from collections.abc import Iterator, Sequence

from ally.json_lines import json_line
from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import AnnouncementKind, Status
from ally.server.chat.conversations.access import top_level_of
from ally.server.chat.messages.access import readable_files
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.for_agents import located_lines
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.dispatch.instructions import (
    AS_A_PLANNER,
    ASKED_IN_A_CHAT,
    IN_A_SUBTASK,
    IN_A_TASK,
    IN_REVIEW,
    WHEN_CLOSED,
    WHILE_WAITING,
)
from ally.server.dispatch.sizes import MOST_MESSAGES, count_fitting
from ally.server.dispatch.told import Told
from ally.server.people.actors import Actor
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import tasks_where
from ally.server.tasks.askers import chat_that_asked
from ally.server.tasks.briefing import brief_to_follow, describe, referenced_messages, summarise
from ally.server.tasks.dependencies import waits_for_others
from ally.server.tasks.tables import TaskRecord, tasks

_WHERE_IT_STANDS = ("task", "title", "status", "parent", "delivery")
# An attachment's path has its id, and opens only in the session that wrote it into a description.
_FILE_ID = re.compile(r"\bfil_[0-9a-f]+\b")


class TaskPrompt:
    def __init__(self, tx: Transaction, actor: Actor, run: RunRecord, told: Told) -> None:
        self._tx, self._actor, self._run, self._told = tx, actor, run, told
        self.referred: list[MessageRecord] = []
        self.named_files: list[str] = []

    def paragraphs(
        self, task: TaskRecord, asked_at: int, waking: Sequence[MessageRecord]
    ) -> Iterator[str]:
        is_own = task.assignee_id == self._run.agent_id and not self._run.job
        yield self._description(task, asked_at)
        if is_own and self._told.is_news(advice := _advice_on(self._tx, task)):
            yield advice
        if is_own and (chat := self._chat_that_waits(task)):
            yield ASKED_IN_A_CHAT.format(chat=chat)
        yield from self._request(task, waking)
        if children := tasks_where(self._tx, tasks.c.parent_id == task.id):
            lines = list(map(json_line, summarise(self._tx, self._actor, children[:MOST_MESSAGES])))
            yield "\n".join([f"Subtasks ({len(lines)} of {len(children)}):", *lines])
            if is_own and not task.closed and self._told.is_news(AS_A_PLANNER):
                yield AS_A_PLANNER

    def _description(self, task: TaskRecord, asked_at: int) -> str:
        tx, actor = self._tx, self._actor
        whole = describe(tx, actor, task) | brief_to_follow(tx, actor, task, asked_at)
        if self._told.is_news(line := json_line({"active_task": whole})):
            if named := _FILE_ID.findall(line):
                self.named_files = [file.id for file in readable_files(tx, actor, named)]
            return f"Your active task:\n{line}"
        short = {key: whole[key] for key in _WHERE_IT_STANDS if key in whole}
        return f"Your active task is as before:\n{json_line({'active_task': short})}"

    def _chat_that_waits(self, task: TaskRecord) -> str | None:
        is_told = AnnouncementKind.MILESTONE in task.output.announcements
        chat = chat_that_asked(self._tx, self._actor, self._run, task) if is_told else None
        if chat and top_level_of(self._tx, chat).kind is ConversationKind.DM:
            return "their DM"
        return name_target(self._tx, self._actor, chat) if chat else None

    def _request(self, task: TaskRecord, waking: Sequence[MessageRecord]) -> Iterator[str]:
        """List the messages that a task was made from or refers to, as far as they may be read."""
        found = referenced_messages(self._tx, self._actor, task)
        found = [each for each in found if each not in waking]
        lines = located_lines(self._tx, self._actor, found, {})
        fit = count_fitting(lines)
        if found and self._told.is_news(listing := "\n".join(lines[:fit])):
            self.referred = found[:fit]
            more = "\nThere are more. `read_history` has them." * (fit < len(found))
            yield f"The task comes from these messages:\n{listing}{more}"


def _advice_on(tx: Transaction, task: TaskRecord) -> str:
    if task.closed:
        return WHEN_CLOSED
    if task.status is Status.IN_REVIEW:
        return IN_REVIEW
    if waits_for_others(tx, task):
        return WHILE_WAITING
    return IN_A_SUBTASK if task.parent_id else IN_A_TASK
