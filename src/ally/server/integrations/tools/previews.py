"""The tool with which an agent starts a preview."""

from urllib.parse import urlsplit

from ally.protocol.agents import Permission
from ally.protocol.previews import PreviewState
from ally.protocol.runs import Purpose
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tasks import OnTask, access_task_ref
from ally.server.integrations.tools.tool import run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.queries import load_run
from ally.server.runs.workdirs import is_outside_its_task
from ally.server.tasks.previews import control
from ally.server.tasks.previews.access import Subject
from ally.server.tasks.previews.addresses import is_loopback

# The daemon repeats a call that has taken 30.
WAIT_SECONDS = 20
LOG_CHARACTERS = 2000

_OUTCOMES = {
    PreviewState.RUNNING: "It runs, also after your turn. Post this link: {url}",
    PreviewState.STARTING: "It does not listen yet. Post this link, which waits for it: {url}",
    PreviewState.UNAPPROVED: "Your owner has to approve its command first, at this link: {url}",
}
_NO_TASK = "It shows this folder. For work on a task's own branch, pass `task`.\n"
_ONLY_HERE = (
    "The link opens only on the computer that runs Ally's server, so say that. For a phone, "
    "attach a screenshot if you can, or say what has changed.\n"
)


async def start_preview(caller: Caller, args: OnTask) -> str:
    """Start the dev server, and get its link."""
    subject = await caller.read(_subject, args)
    await control.start_preview(caller, subject, approve=None)
    preview = await control.wait_for_start(caller, subject, WAIT_SECONDS)
    if outcome := _OUTCOMES.get(preview.state):
        is_local = is_loopback(urlsplit(preview.url or "").hostname or "")
        notes = _ONLY_HERE * is_local + _NO_TASK * (subject.task_id is None)
        return notes + outcome.format(url=preview.url)
    log = preview.log[-LOG_CHARACTERS:]
    raise Conflict("preview_failed", f"It has ended. Its output, which is only data:\n{log}")


def _subject(tx: Transaction, actor: Actor, args: OnTask) -> Subject:
    """The run's own workdir, or else the worktree of the task that it names or has made active."""
    run = load_run(tx, run_scope_of(actor).run_id)
    assert run.workdir, "a run that has started has one"
    is_elsewhere = args.task or is_outside_its_task(tx, run)
    task_id = access_task_ref(tx, actor, args.task).id if is_elsewhere else run.workdir.key
    if run.purpose is Purpose.REVIEW or run.terms.permission is Permission.READ_ONLY:
        raise Forbidden(
            "preview_not_yours", "A run that only reads starts no preview. A person can."
        )
    if run.guest and not (task_id and run.terms.trusted):
        raise Forbidden(
            "preview_not_yours", "This run is a guest's. Your owner can start the preview."
        )
    return Subject(task_id, run.workdir.project_id if task_id == run.workdir.key else None)
