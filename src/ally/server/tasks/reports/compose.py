"""Writing a report from the records. No model is asked."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from ally.protocol.entries import Action
from ally.protocol.reports import Period, Report
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase, as_text, plain
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, members_by_id
from ally.server.people.tables import members
from ally.server.runs.sessions.tables import title_from
from ally.server.runs.tables import RunRecord, runs
from ally.server.runs.usage.queries import total_used
from ally.server.runs.usage.wording import cost_in_words
from ally.server.tasks.access import NewestTasks, access_task
from ally.server.tasks.reports.contents import ReportContents
from ally.server.tasks.reports.subjects import (
    Subject,
    channel_subject,
    project_subject,
    task_subject,
)
from ally.server.tasks.reports.wording import LISTED, bulleted, task_lines

SPANS = {Period.DAILY: timedelta(days=1), Period.WEEKLY: timedelta(weeks=1)}

_TITLES = {
    Period.DAILY: Phrase("Daily report", "日报"),
    Period.WEEKLY: Phrase("Weekly report", "周报"),
    None: Phrase("Report", "报告"),
}
_FINISHED = Phrase("Finished", "已完成")
_UNMERGED = Phrase("Closed, but not merged", "已关闭但未合并")
_IN_PROGRESS = Phrase("In progress", "进行中")
_FINDINGS = Phrase("Review findings", "评审发现")
_RISKS = Phrase("Risks and blockers", "风险与阻碍")
_DECISIONS = Phrase("Decisions waiting", "等待决定")
_FAILED = Phrase("A run of {agent} failed", "{agent} 的一次运行失败")
_WAITS = Phrase("{agent} waits for an answer", "{agent} 正在等待答复")
_TOKENS = Phrase(
    "[Tokens spent]({url}) by the agents of {person}: {count}",
    "{person} 的智能体[消耗的 token]({url})：{count}",
)
_COST = Phrase(" ({cost})", "（{cost}）")
_AT_LEAST = Phrase(" or more", " 以上")


def report_on_channel(
    tx: Transaction, actor: Actor, conversation_id: str, period: Period
) -> Report:
    subject = channel_subject(tx, actor, conversation_id)
    return compose(tx, actor, subject, period, tx.now - SPANS[period])


def report_on_project(tx: Transaction, actor: Actor, project_id: str, period: Period) -> Report:
    return compose(
        tx, actor, project_subject(tx, actor, project_id), period, tx.now - SPANS[period]
    )


def report_on_task(tx: Transaction, actor: Actor, task_id: str) -> Report:
    since = access_task(tx, actor, task_id).created_at
    return compose(tx, actor, task_subject(tx, actor, task_id), None, since)


def compose(
    tx: Transaction, actor: Actor, subject: Subject, period: Period | None, since: datetime
) -> Report:
    writer = _Writer(tx, actor, subject, since)
    sections = {
        _FINISHED: writer.finished(),
        _UNMERGED: writer.unmerged(),
        _IN_PROGRESS: writer.in_progress(),
        _FINDINGS: writer.findings(),
        _RISKS: writer.risks(),
        _DECISIONS: writer.decisions(),
    }
    parts = [
        "\n".join([f"**{heading.say(actor.language)}**", *filter(None, lists)])
        for heading, lists in sections.items()
        if any(lists)
    ]
    if not parts:
        return Report(text="")
    title = " · ".join(filter(None, (_TITLES[period].say(actor.language), as_text(subject.name))))
    return Report(text="\n\n".join([f"### {title}", *parts, *writer.tokens()]))


class _Writer:
    """Writes a report's sections. Each is a few bulleted lists, of which any may be empty."""

    def __init__(self, tx: Transaction, actor: Actor, subject: Subject, since: datetime) -> None:
        self.tx, self.actor, self.subject, self.since = tx, actor, subject, since
        self.contents = ReportContents(tx, actor, subject, since)

    def finished(self) -> list[str]:
        return [
            self._tasks(self.contents.finished_tasks()),
            self._messages(self.contents.replies()),
        ]

    def unmerged(self) -> list[str]:
        return [self._tasks(self.contents.unmerged_tasks())]

    def in_progress(self) -> list[str]:
        return [self._tasks(self.contents.tasks_in_progress())]

    def findings(self) -> list[str]:
        lines = []
        for each in self.contents.reviews():
            if each.review:
                lines += [self._link(each, finding.title) for finding in each.review.findings]
            elif each.entry and each.entry.action is Action.CHANGES_REQUESTED:
                lines.append(self._link(each, each.text))
        return [self._list(lines)]

    def risks(self) -> list[str]:
        failed = self.contents.failed_runs()
        return [self._tasks(self.contents.stuck_tasks()), self._runs(failed, _FAILED)]

    def decisions(self) -> list[str]:
        waiting = self.contents.waiting_runs()
        return [self._messages(self.contents.open_questions()), self._runs(waiting, _WAITS)]

    def tokens(self) -> list[str]:
        """Say how many tokens the actor's own agents spent.

        Token use is each owner's to publish.
        """
        own = runs.c.agent_id.in_(select(members.c.id).filter_by(owner_id=self.actor.member_id))
        lately = runs.c.ended_at.is_(None) | (runs.c.ended_at >= self.since)
        spent = total_used(self.tx, self.subject.runs, broad(own), lately)
        used, cost = spent.tokens, cost_in_words(spent.cost, self.actor.language)
        phrase = (_TOKENS + _AT_LEAST if used.partial else _TOKENS) + _COST
        person = as_text(access_member(self.tx, self.actor.member_id).handle)
        blanks = {"url": f"{self.tx.settings.url}/usage", "count": f"{used.total:,}", "cost": cost}
        return [phrase.say(self.actor.language, person=person, **blanks)] if used.total else []

    def _tasks(self, found: NewestTasks) -> str:
        return task_lines(self.tx, self.actor.language, found.listed, found.total)

    def _runs(self, found: Sequence[RunRecord], phrase: Phrase) -> str:
        named = members_by_id(self.tx, (run.agent_id for run in found))

        def line(run: RunRecord) -> str:
            words = phrase.say(self.actor.language, agent=as_text(named[run.agent_id].handle))
            return f"[{words}]({self.tx.settings.url}/c/{run.home_id}/run/{run.id})"

        return self._list([line(run) for run in found])

    def _messages(self, found: Sequence[MessageRecord]) -> str:
        return self._list(
            [self._link(m, m.schedule.title if m.schedule else m.text) for m in found]
        )

    def _link(self, message: MessageRecord, words: str) -> str:
        return f"[{as_text(title_from(plain(words)))}]({self.tx.settings.url}/m/{message.id})"

    def _list(self, lines: list[str]) -> str:
        return bulleted(self.actor.language, lines[:LISTED], len(lines))
