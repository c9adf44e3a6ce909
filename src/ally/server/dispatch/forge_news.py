"""Handing a machine's news of a forge on. It comes again on each socket, so it must break none."""

from ally.protocol.base import Problem
from ally.protocol.link.forges import ForgeNews, ForgeSeen, IssueSeen, PullSeen
from ally.protocol.machines import Project
from ally.server.agents.machines.tables import MachineRecord, projects
from ally.server.core.transaction import Transaction
from ally.server.dispatch.containment import undo_on_error
from ally.server.tasks.forge.intake import take_issue
from ally.server.tasks.forge.news import take_forge, take_pull

_NOT_UNDERSTOOD = Problem(
    code="forge_not_understood",
    message="The server could not take in what is new on its pull request. Its log has the cause.",
)


def apply_forge_news(tx: Transaction, machine: MachineRecord, news: ForgeNews) -> None:
    if isinstance(news, PullSeen):
        failed = PullSeen(branch_id=news.branch_id, pull=None, problem=_NOT_UNDERSTOOD)
        with undo_on_error(tx, lambda: take_pull(tx, machine, failed), branch_id=news.branch_id):
            take_pull(tx, machine, news)
    elif project := tx.lookup(Project, projects, id=news.project_id, machine_id=machine.id):
        with undo_on_error(tx, lambda: None, project_id=project.id):
            _apply_to_project(tx, project, news)


def _apply_to_project(tx: Transaction, project: Project, news: ForgeSeen | IssueSeen) -> None:
    if isinstance(news, ForgeSeen):
        take_forge(tx, project, news.status)
    else:
        take_issue(tx, project, news)
