"""Making a task of an issue or a pull request: for its label, or because an owner asks."""

from dataclasses import replace

from sqlalchemy import select

from ally.protocol.errands.forges import ReadFromForge, ReadItem
from ally.protocol.forge_actions import Imported, NewImport
from ally.protocol.forge_items import FoundIssue, FoundPull
from ally.protocol.forges import ForgeStatus
from ally.protocol.link.forges import IssueSeen
from ally.protocol.machines import Project
from ally.protocol.tasks import NewTask
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_project, project_folder
from ally.server.agents.machines.tables import machines
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import access_conversation, check_writable, find_readable
from ally.server.chat.conversations.create import open_dm
from ally.server.core.errors import Conflict, Forbidden, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.people.queries import actor_for_person
from ally.server.runs.routing.jobs import check_may_wake
from ally.server.tasks.access import load_task
from ally.server.tasks.assign import assign
from ally.server.tasks.branches.create import branch_in
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.create import create_task
from ally.server.tasks.delivery.pull_record import change_pull, pull_for
from ally.server.tasks.detail import get_task
from ally.server.tasks.forge.gate import Access, access_of, may_label, opening_of, texts_on
from ally.server.tasks.forge.logins import agent_of
from ally.server.tasks.forge.news import see_pull, take_forge
from ally.server.tasks.forge.texts import Discussion, fitted, outsider_behind, withheld_in
from ally.server.tasks.pulls.queries import forge_of
from ally.server.tasks.pulls.tables import pulls
from ally.server.tasks.tables import Start, TaskRecord, imports, tasks

TITLE_CHARACTERS = 200


def take_issue(tx: Transaction, project: Project, news: IssueSeen) -> None:
    """Make a task of a labelled issue, in the owner's DM with the project's agent."""
    forge, issue = forge_of(tx, project.id), news.issue
    agent = agent_of(tx, project.id, news.agent)
    if agent and (by := issue.labelled_by) and may_label(by, forge) and not _task_of(tx, issue.url):
        owner, most = actor_for_person(tx, agent.owner_id), max(Access.READ, access_of(by, forge))
        _import(tx, owner, open_dm(tx, owner, [agent.id]).id, agent, issue, most)


async def import_task(caller: Caller, conversation_id: str, new: NewImport) -> Imported:
    def ask(tx: Transaction, actor: Actor) -> tuple[str, ReadFromForge]:
        project = _project_of(tx, _own_agent(tx, actor, conversation_id, new))
        return project.machine_id, ReadFromForge(workdir=project_folder(project), url=new.url)

    read = await run_errand(caller, *await caller.read(ask))
    return await caller.write(_import_by_hand, conversation_id, new, read)


def brief_from(tx: Transaction, text: str) -> tuple[str, str]:
    """Split the opening of an issue into a task's title and description."""
    title, _, description = fitted(tx, text).partition("\n\n")
    return title[:TITLE_CHARACTERS].strip() or "Untitled", description


def _own_agent(tx: Transaction, actor: Actor, conversation_id: str, new: NewImport) -> AgentRecord:
    place, agent = access_conversation(tx, actor, conversation_id), access_agent(tx, new.agent_id)
    check_writable(tx, actor, place)
    if agent.owner_id != actor.member_id:
        raise Forbidden("owner_only", "It is read with the login of the agent's owner. Ask them.")
    if place.id != place.home_id:
        raise Invalid("bad_source", "Import it into a channel or a DM.")
    check_may_wake(tx, actor, agent, place)
    return agent


def _import_by_hand(
    tx: Transaction, actor: Actor, conversation_id: str, new: NewImport, read: ReadItem
) -> Imported:
    agent = _own_agent(tx, actor, conversation_id, new)
    take_forge(tx, _project_of(tx, agent), read.status)
    if (task := (earlier := _task_of(tx, read.item.url))) is None:
        task = _import(tx, actor, conversation_id, agent, read.item, Access.TRUSTED)
    elif find_readable(tx, actor.member_id, task.id) is None:
        raise Conflict(
            "imported_elsewhere", "It is a task already, on a board that you cannot read."
        )
    withheld = withheld_in(tx, task.id) if task.assignee_id is None else []
    return Imported(
        task=get_task(tx, actor, task.id),
        is_new=earlier is None,
        withheld_id=withheld[0].id if withheld else None,
    )


def _import(
    tx: Transaction,
    owner: Actor,
    conversation_id: str,
    agent: AgentRecord,
    found: FoundIssue | FoundPull,
    most: Access,
) -> TaskRecord:
    """Open the task under its author's name. A stranger's has no text and no assignee for now."""
    forge, opening = forge_of(tx, agent.project_id), opening_of(found)
    access, is_issue = min(most, access_of(found.author, forge)), isinstance(found, FoundIssue)
    author = replace(owner, outsider=outsider_behind(opening, access))
    if access is Access.WITHHELD:
        title = f"{'Issue' if is_issue else 'Pull request'} {found.number}"
        task = create_task(tx, owner, conversation_id, NewTask(title=title, urls=[found.url]))
        Discussion(tx, task, owner.member_id).add(opening, access, wakes=False)
    else:
        title, description = brief_from(tx, opening.text)
        new = NewTask(title=title, description=description, urls=[found.url])
        task = create_task(tx, author, conversation_id, new)
    origin = {"url": found.url, "is_issue": is_issue, "agent_id": agent.id}
    tx.insert(imports, {"id": task.id, "workspace_id": tx.workspace_id, **origin})
    if isinstance(found, FoundPull):
        _follow(tx, task, _project_of(tx, agent), found)
    else:
        _add_comments(tx, task, owner, found, forge)
    task = load_task(tx, task.id)
    if access is Access.WITHHELD:
        return task
    return assign(tx, author, task, agent.id)


def _add_comments(
    tx: Transaction, task: TaskRecord, owner: Actor, issue: FoundIssue, forge: ForgeStatus
) -> None:
    discussion = Discussion(tx, task, owner.member_id)
    for each in texts_on(issue, forge.login):
        discussion.add(each, access_of(each.author, forge), wakes=False)


def _follow(tx: Transaction, task: TaskRecord, project: Project, found: FoundPull) -> None:
    """Have a task go on with a pull request's branch."""
    task = tx.change(tasks, task, start=Start(found.branch, found.repository))
    branch = change_branch(tx, branch_in(tx, task, project), url=found.url)
    pull = pull_for(tx, branch)
    see_pull(tx, change_pull(tx, pull, number=found.number, url=found.url), found)


def _task_of(tx: Transaction, url: str) -> TaskRecord | None:
    """The task that an issue or a pull request has become, or that has opened it."""
    imported = select(imports.c.id).filter_by(workspace_id=tx.workspace_id, url=url)
    ours = pulls.c.machine_id.in_(select(machines.c.id).filter_by(workspace_id=tx.workspace_id))
    opened = select(pulls.c.task_id).where(ours, pulls.c.url == url)
    task_id = tx.scalar(imported) or tx.scalar(opened.limit(1))
    return load_task(tx, task_id) if task_id else None


def _project_of(tx: Transaction, agent: AgentRecord) -> Project:
    return access_project(tx, agent.machine_id, agent.project_id)
