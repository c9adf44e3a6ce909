"""Taking in what a machine has seen of a project's forge, and of a pull request there."""

from ally.protocol.forge_items import FoundPull
from ally.protocol.forges import ForgeCheck, ForgeStatus, PullState
from ally.protocol.link.forges import PullSeen
from ally.protocol.machines import Project
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import load_branch, owner_of
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.delivery.pull_record import change_pull, hold_up, lift_hold
from ally.server.tasks.forge.advance import advance_pulls, try_push_again
from ally.server.tasks.forge.endings import note_pull_closed, note_pull_merged
from ally.server.tasks.forge.gate import Access, access_of, texts_on
from ally.server.tasks.forge.logins import tell_of_login
from ally.server.tasks.forge.replies import settle_replies
from ally.server.tasks.forge.rounds import count_words
from ally.server.tasks.forge.texts import Discussion
from ally.server.tasks.forge.waking import can_be_woken
from ally.server.tasks.pulls.queries import forge_of, opens_since, pulls_where
from ally.server.tasks.pulls.tables import PullRecord, Sighting, forges, pulls

# What a machine finds wrong with one pull request. It says so for as long as that lasts.
_FROM_A_POLL = ("pull_gone", "forge_merge_refused", "forge_not_understood")


def take_forge(tx: Transaction, project: Project, status: ForgeStatus) -> None:
    if status == (before := forge_of(tx, project.id)):
        return
    since = (opens_since(tx, project.id) or tx.now) if status.policy.open_pull_requests else None
    tx.execute(forges.delete().filter_by(id=project.id))
    tx.insert(forges, {"id": project.id, "status": status, "opens_since": since})
    tell_of_login(tx, project, before.problem, status.problem)
    for pull in pulls_where(tx, pulls.c.project_id == project.id, pulls.c.state == PullState.OPEN):
        change_branch(tx, load_branch(tx, pull.id))
        advance_pulls(tx, pull.task_id)
    alert_machine(tx, project.machine_id)


def take_pull(tx: Transaction, machine: MachineRecord, news: PullSeen) -> None:
    for pull in pulls_where(tx, pulls.c.id == news.branch_id, pulls.c.machine_id == machine.id):
        if news.pull and news.pull.number == pull.number and pull.state is not PullState.MERGED:
            see_pull(tx, pull, news.pull)
        settle_replies(tx, pull, news)
        if news.problem:
            hold_up(tx, pull, news.problem)
        else:
            try_push_again(tx, lift_hold(tx, pull, *_FROM_A_POLL))
        advance_pulls(tx, pull.task_id)


def see_pull(tx: Transaction, before: PullRecord, found: FoundPull) -> None:
    """Store a pull request as it stands, and act on what is new in it."""
    approved = found.head if found.is_green_and_approved else None
    pull = change_pull(tx, before, state=found.state, seen=_sighting(found), approved=approved)
    if found.head not in pull.outdated:  # So a branch that is put back to one is followed.
        pull = change_pull(tx, pull, outdated=())
    if pull.is_open and not before.is_open:
        change_pull(tx, pull, problem=None)
    _take_texts(tx, pull, found)
    if found.state is PullState.MERGED:
        note_pull_merged(tx, pull, found)
    elif found.state is PullState.CLOSED and before.is_open:
        note_pull_closed(tx, pull, found)


def _take_texts(tx: Transaction, pull: PullRecord, found: FoundPull) -> None:
    """Bring in what has been written. All that wakes the agent at once joins in one run."""
    forge, task = forge_of(tx, pull.project_id), load_task(tx, pull.task_id)
    branch = load_branch(tx, pull.id)
    discussion = Discussion(tx, task, owner_of(tx, branch))
    new = [each for each in texts_on(found, forge.login) if not discussion.has(each)]
    is_wanted = pull.is_open and not branch.is_settled and can_be_woken(tx, task)
    calling = [
        each
        for each in new
        if is_wanted
        and each.calls_for_work
        and access_of(each.author, forge) > Access.WITHHELD
        and not discussion.has_version_of(each)
    ]
    people = {each.author.login for each in calling if not each.author.bot}
    if calling and not count_words(
        tx, pull, by_owner=forge.login in people, by_person=bool(people)
    ):
        calling = []
    for each in new:
        discussion.add(each, access_of(each.author, forge), wakes=each in calling)


def _sighting(found: FoundPull) -> Sighting:
    return Sighting(
        head=found.head,
        draft=found.draft,
        checks=tuple(ForgeCheck.model_validate(vars(each)) for each in found.checks),
        reviews=tuple(found.verdicts),
        conflicts=tuple(found.conflicting_files),
        logs={each.name: each.log for each in found.checks if each.log and not each.fails_on_base},
    )
