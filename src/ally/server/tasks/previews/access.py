"""What there is to preview, who may look at it, and who may start and stop it."""

from dataclasses import dataclass

from ally.protocol.machines import Project
from ally.protocol.previews import PreviewEnd
from ally.protocol.workdirs import Selector
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import access_own_project, project_folder, worktree_in
from ally.server.agents.machines.tables import projects
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.core.errors import Conflict, Forbidden, Refused
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import access_task, access_to_write, check_not_closed
from ally.server.tasks.branches.queries import current_branches
from ally.server.tasks.previews.tables import PreviewRecord, previews

# Nobody decided these, so the owner's consent to the preview still stands.
_LAPSES = (PreviewEnd.IDLE, PreviewEnd.TIME_LIMIT, PreviewEnd.DAEMON_ENDED)


@dataclass(frozen=True)
class Subject:
    """A task's worktree, in its newest project unless one is named; or a project's own folder."""

    task_id: str | None = None
    project_id: str | None = None

    @property
    def page(self) -> str:
        """The web app's page that opens its preview."""
        if self.task_id:
            return f"/preview/task/{self.task_id}"
        return f"/preview/project/{self.project_id}"


def access_preview(tx: Transaction, actor: Actor, subject: Subject) -> PreviewRecord | None:
    """Load the subject's latest preview, for a reader of its task or the owner of its folder."""
    if subject.task_id:
        task = access_task(tx, actor, subject.task_id)
        return tx.lookup(PreviewRecord, previews, task_id=task.id)
    project = _access_folder(tx, actor, subject)
    return tx.lookup(PreviewRecord, previews, task_id=None, project_id=project.id)


def project_of(tx: Transaction, subject: Subject) -> Project | None:
    """The project in which a preview would start. None for a task with no worktree."""
    if subject.project_id:
        return tx.load(Project, projects, subject.project_id)
    assert subject.task_id
    found = current_branches(tx, subject.task_id)
    return tx.load(Project, projects, found[0].project_id) if found else None


def workdir_of(subject: Subject, project: Project) -> Selector:
    folder = project_folder(project)
    return worktree_in(folder, subject.task_id) if subject.task_id else folder


def is_owner(tx: Transaction, actor: Actor, machine_id: str) -> bool:
    return load_machine(tx, machine_id).owner_id == actor.member_id


def access_to_start(
    tx: Transaction, actor: Actor, subject: Subject, last: PreviewRecord | None
) -> Project:
    """Refuse unless the actor may start a preview, which runs code on the owner's machine."""
    if subject.task_id:
        check_not_closed(tx, actor, access_to_write(tx, actor, subject.task_id))
    if (project := project_of(tx, subject)) is None:
        raise Conflict(
            "no_worktree",
            "This task has no worktree to preview. It gets one when an agent works on it in git.",
        )
    resumes = last and last.project_id == project.id and last.ending in _LAPSES
    if not (resumes or _is_trusted(tx, actor, project.machine_id, project.id)):
        raise _not_trusted()
    return project


def check_may_stop(tx: Transaction, actor: Actor, preview: PreviewRecord) -> None:
    trusted = _is_trusted(tx, actor, preview.machine_id, preview.project_id)
    if not (trusted or actor.member_id == preview.starter_id):
        raise _not_trusted()


def may_control(
    tx: Transaction, actor: Actor, subject: Subject, last: PreviewRecord | None
) -> bool:
    try:
        if last and last.is_live(tx.now):
            check_may_stop(tx, actor, last)
        else:
            access_to_start(tx, actor, subject, last)
    except Refused:
        return False
    return True


def _access_folder(tx: Transaction, actor: Actor, subject: Subject) -> Project:
    assert subject.project_id
    if actor.run_scope:  # The tool has taken the subject from the run's own workdir.
        return tx.load(Project, projects, subject.project_id)
    return access_own_project(tx, actor, subject.project_id)


def _is_trusted(tx: Transaction, actor: Actor, machine_id: str, project_id: str) -> bool:
    """Whether the actor acts for the project's owner, or for people whom an agent of it trusts."""
    lineage = actor.lineage
    if not lineage.is_guest_of(load_machine(tx, machine_id).owner_id):
        return True
    working = agents_where(tx, agents.c.project_id == project_id)
    return any(agent.active and agent.trusts(lineage) for agent in working)


def _not_trusted() -> Forbidden:
    return Forbidden(
        "preview_not_yours",
        "A preview runs on its owner's machine, so only they, and those whom their agent trusts, "
        "start and stop it. Ask them.",
    )
