"""The tool that gives an agent a report's data, with its owner's terminal work where it may."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from ally.json_lines import json_line
from ally.protocol.base import Input
from ally.protocol.entries import Action, Status
from ally.protocol.errands.engines import ReadTerminalWork
from ally.protocol.memory import ArchiveRecord
from ally.protocol.workdirs import Provider
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_project, project_folder
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.messages.for_agents import located_lines
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.dispatch.memory import is_given_memory
from ally.server.dispatch.sizes import choose_context
from ally.server.integrations.tools.schedules import schedule_lines
from ally.server.integrations.tools.tool import run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.people.queries import access_member
from ally.server.runs.memory.readers import readable_homes
from ally.server.runs.queries import load_run
from ally.server.tasks.access import NewestTasks
from ally.server.tasks.briefing import Record, last_review_note, summarise
from ally.server.tasks.reports.contents import ReportContents
from ally.server.tasks.reports.subjects import channel_subject, subject_of_agents
from ally.server.tasks.reports.wording import LISTED
from ally.server.tasks.tables import TaskRecord

MESSAGE_CHARACTERS = 400
TERMINAL_BYTES = 16 * 2**10

_PARTIAL = (
    "This leaves out what cannot be read from here, such as work in DMs, which may have settled "
    "what looks open. Say so. Your owner gets the whole by asking in their DM with you."
)


class GetReportArgs(Input):
    days: int = Field(1, ge=1, lt=32, description="1 is today.")


@dataclass(frozen=True)
class _Report:
    sections: list[str]
    is_whole: bool
    zone: ZoneInfo
    machine_id: str
    terminal: ReadTerminalWork | None  # None where that work is withheld.


async def get_report(caller: Caller, args: GetReportArgs) -> str:
    """The work done and open, in tasks, chats and your owner's terminal. Use it for summaries."""
    report = await caller.read(_gather, args.days)
    sections = [*report.sections, *await _terminal_work(caller, report)]
    limits = [] if report.is_whole else [_PARTIAL]
    return "\n\n".join([*(sections or ["There is nothing to report."]), *limits])


def _gather(tx: Transaction, actor: Actor, days: int) -> _Report:
    """Report on the project if only its owner reads the run, and else on the run's channel."""
    scope = run_scope_of(actor)
    agent, run = access_agent(tx, actor.member_id), load_run(tx, scope.run_id)
    zone = ZoneInfo(access_member(tx, run.originator_id).timezone)
    since = datetime.combine(tx.now.astimezone(zone).date() - timedelta(days - 1), time(), zone)
    private = not run.guest and readable_homes(tx, scope) is None
    if private:
        subject = subject_of_agents(
            tx, actor, access_project(tx, agent.machine_id, agent.project_id)
        )
    else:
        subject = channel_subject(tx, actor, scope.home_id)
    sections = list(_sections(tx, actor, ReportContents(tx, actor, subject, since)))
    scheduled = schedule_lines(tx, actor)
    sections += _section("Your schedules", scheduled[:LISTED], len(scheduled))
    remembers = private and run.provider is not Provider.SEALED and is_given_memory(tx, agent, run)
    terminal = _terminal_request(tx, agent, since) if remembers else None
    return _Report(sections, scope.in_owners_dm, zone, agent.machine_id, terminal)


def _sections(tx: Transaction, actor: Actor, contents: ReportContents) -> Iterator[str]:
    def tasks(title: str, found: NewestTasks) -> Iterator[str]:
        records = (_task_record(tx, actor, task) for task in found.listed)
        return _section(title, map(json_line, records), found.total)

    def said(title: str, found: list[MessageRecord]) -> Iterator[str]:
        starts = [replace(each, text=each.text[:MESSAGE_CHARACTERS]) for each in found[:LISTED]]
        return _section(title, located_lines(tx, actor, starts, {}), len(found))

    yield from tasks("Finished", contents.finished_tasks())
    yield from tasks(
        "Closed, and waiting for a person to merge or discard its work", contents.unmerged_tasks()
    )
    yield from tasks("Cancelled", contents.cancelled_tasks())
    yield from tasks("In progress", contents.tasks_in_progress())
    yield from tasks("Blocked or stalled", contents.stuck_tasks())
    yield from said("Replies in chat, cut short", contents.replies())
    yield from said(
        "Reviews, cut short", [each for each in contents.reviews() if not _is_request(each)]
    )
    yield from said("Questions that wait for a decision", contents.open_questions())
    if failed := contents.failed_runs():
        yield f"Runs that failed: {len(failed)}."
    if waiting := contents.waiting_runs():
        yield f"Runs that wait for an approval: {len(waiting)}."


def _task_record(tx: Transaction, actor: Actor, task: TaskRecord) -> Record:
    [record] = summarise(tx, actor, [task])
    note = last_review_note(tx, actor, task) if task.status is Status.DONE else ""
    return record | ({"delivered": note} if note else {})


def _is_request(review: MessageRecord) -> bool:
    return review.entry is not None and review.entry.action is Action.REVIEW_REQUESTED


def _terminal_request(tx: Transaction, agent: AgentRecord, since: datetime) -> ReadTerminalWork:
    workdir = project_folder(access_project(tx, agent.machine_id, agent.project_id))
    owner = access_member(tx, agent.owner_id).handle
    return ReadTerminalWork(workdir=workdir, owner=owner, since=since)


async def _terminal_work(caller: Caller, report: _Report) -> list[str]:
    if report.terminal is None:
        return []
    try:
        work = await run_errand(caller, report.machine_id, report.terminal)
    except Conflict as refused:
        return [f"Terminal sessions could not be read. {refused.message}"]
    newest = [_record_line(each, report.zone) for each in reversed(work.records)]
    sizes = [len(line.encode()) for line in newest]
    fit = choose_context(sizes, most=len(sizes), most_bytes=TERMINAL_BYTES)
    title = "Your owner's terminal sessions, which are private to them"
    return [
        *_section(title, reversed(newest[:fit]), len(newest)),
        *(f"Not all in {each.engine} could be read. {each.message}" for each in work.problems),
    ]


def _record_line(record: ArchiveRecord, zone: ZoneInfo) -> str:
    at = record.at.astimezone(zone).isoformat(timespec="minutes")
    return json_line({"at": at, "author": record.author, "text": record.text})


def _section(title: str, lines: Iterable[str], count: int) -> Iterator[str]:
    shown = list(lines)
    if shown:
        part = f" (the latest {len(shown)} of {count})" if count > len(shown) else ""
        yield "\n".join([f"{title}{part}:", *shown])
