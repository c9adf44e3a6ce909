"""What Ally announces for an agent: how a task came out, and words that would go unseen.

None of it repeats an announcement that the agent made itself.
"""

from sqlalchemy import select

from ally.protocol.entries import AnnouncementKind, Entry, Status
from ally.protocol.runs import RunState
from ally.protocol.silence import without_silence
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.questions import asks_something
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.permissions import can_still_reply
from ally.server.runs.posting.reply import written_by
from ally.server.runs.routing.decisions import awaits_answer
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.access import load_task
from ally.server.tasks.announce import announce_entry
from ally.server.tasks.askers import chat_that_asked, dm_that_follows, on_the_board, where_to_ask
from ally.server.tasks.branches.tables import submissions
from ally.server.tasks.of_run import moved_by
from ally.server.tasks.result_files import files_to_announce
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.tell_dm import tell_dm

FINISHED = {AnnouncementKind.COMPLETION, AnnouncementKind.REVIEW_REQUEST}
_STUCK = {AnnouncementKind.BLOCKER, AnnouncementKind.DECISION_REQUEST}
_OUTCOMES = {
    Status.DONE: (AnnouncementKind.COMPLETION, Phrase("It is done.", "已完成。")),
    Status.IN_REVIEW: (
        AnnouncementKind.REVIEW_REQUEST,
        Phrase("It is ready for review.", "可以评审了。"),
    ),
    Status.BLOCKED: (AnnouncementKind.BLOCKER, Phrase("It is blocked.", "任务受阻。")),
}


def tell_sources(tx: Transaction, run: RunRecord) -> None:
    """Announce the outcome of each task that an ended run has moved, and its last question."""
    ended = [each for each in moved_by(tx, run) if each.status in _OUTCOMES]
    if not ((ended or run.task_id) and run.started_at and can_still_reply(tx, run)):
        return
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    for task in ended:
        if task.parent_id:
            _answer_with_note(tx, actor, run, task)
        elif not _has_answered_in_source(tx, run, task):
            _announce_outcome(tx, actor, run, task)
    if run.task_id and run.state is RunState.COMPLETED and not run.job:
        _announce_question(tx, actor, run, load_task(tx, run.task_id))


def pass_on_question(tx: Transaction, run: RunRecord) -> None:
    """Announce what a run has just said in its task, if that is a question. The run goes on."""
    if run.task_id and not run.job:
        actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
        _announce_question(tx, actor, run, load_task(tx, run.task_id))


def pass_on_answer(tx: Transaction, run: RunRecord) -> None:
    """Announce a completed run's reply to what was said outside its task, where that was said."""
    if run.job or run.task_id != run.conversation_id or not can_still_reply(tx, run):
        return
    task, last = load_task(tx, run.conversation_id), _last_said(tx, run, run.conversation_id)
    if last is None or last.verdicts or _is_heard_of_anyway(tx, run, task, last):
        return
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    if (chat := chat_that_asked(tx, actor, run, task)) and not _last_said(tx, run, chat.id):
        _answer(tx, actor, run, task, chat, last)


def _answer_with_note(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> None:
    """A subtask's outcome is for its planner, and for a chat only if that has asked for it."""
    chat = chat_that_asked(tx, actor, run, task) or dm_that_follows(tx, actor.principal_id, task)
    if chat is None or _announced(tx, run, task) & (FINISHED | _STUCK):
        return
    note, last = load_message(tx, task.status_message_id or ""), _last_said(tx, run, task.id)
    if task.status is Status.BLOCKED and asks_something(note.text):
        _announce_outcome(tx, actor, run, task)
        return
    if last and asks_something(last.text) and not task.closed:
        last = None  # It goes out as a decision request.
    said = note if without_silence(note.text) else last or note
    if not _is_passed_on(tx, run, said):
        _answer(tx, actor, run, task, chat, said)


def _answer(
    tx: Transaction,
    actor: Actor,
    run: RunRecord,
    task: TaskRecord,
    chat: ConversationRecord,
    said: MessageRecord,
) -> None:
    kind = AnnouncementKind.MILESTONE
    if kind not in task.output.announcements:
        return
    text, files = without_silence(said.text), files_to_announce(tx, actor, task, chat.id)
    if not (text or files):
        return
    if chat.home_id == task.home_id:
        announce_entry(tx, actor, task, kind, said, text, files=files, place_id=chat.id)
    else:
        tell_dm(tx, actor, task, chat, text, files)


def tell_source_of_block(tx: Transaction, run: RunRecord, task: TaskRecord) -> None:
    """Announce that Ally has blocked a root task, whose work this run submitted."""
    if task.parent_id is None and can_still_reply(tx, run):
        actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
        said = load_message(tx, task.status_message_id or "")
        announce_entry(tx, actor, task, AnnouncementKind.BLOCKER, said, task.blocked_reason)


def _is_heard_of_anyway(
    tx: Transaction, run: RunRecord, task: TaskRecord, last: MessageRecord
) -> bool:
    """Whether a run has announced something, has finished its task, or ends with a request."""
    return (
        (asks_something(last.text) and not task.closed)
        or bool(_announced(tx, run, task))
        or tx.exists(select(submissions.c.id).filter_by(id=task.id, run_id=run.id))
        or (task.status in _OUTCOMES and task in moved_by(tx, run))
    )


def _has_answered_in_source(tx: Transaction, run: RunRecord, task: TaskRecord) -> bool:
    return run.task_id is None and _last_said(tx, run, task.source_id) is not None


def _announce_outcome(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> None:
    """Announce the note that came with a status, and the final message too if that asks."""
    kind, bare = _OUTCOMES[task.status]
    if _announced(tx, run, task) & (_STUCK if task.status is Status.BLOCKED else FINISHED):
        return
    note, last = load_message(tx, task.status_message_id or ""), _last_said(tx, run, task.id)
    texts = [without_silence(note.text)]
    if last and (asks_something(last.text) or not (any(texts) or _is_passed_on(tx, run, last))):
        texts.append(last.text)
    text = "\n\n".join(filter(None, dict.fromkeys(texts))) or bare.say(actor.language)
    if task.status is Status.BLOCKED and asks_something(text):
        kind = AnnouncementKind.DECISION_REQUEST
    place_id = on_the_board(task, chat_that_asked(tx, actor, run, task))
    files = files_to_announce(tx, actor, task, place_id)
    announce_entry(tx, actor, task, kind, note, text, files=files, place_id=place_id)


def _announce_question(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> None:
    last = _last_said(tx, run, task.id)
    if last is None or last.verdicts or not asks_something(last.text):
        return
    submitted = tx.exists(select(submissions.c.id).filter_by(id=task.id))
    if task.closed or submitted or _is_asked_already(tx, run, task, last):
        return
    if place_id := where_to_ask(tx, actor, run, task):
        kind = AnnouncementKind.DECISION_REQUEST
        files = files_to_announce(tx, actor, task, place_id)
        announce_entry(tx, actor, task, kind, last, last.text, files=files, place_id=place_id)


def _is_asked_already(
    tx: Transaction, run: RunRecord, task: TaskRecord, question: MessageRecord
) -> bool:
    """Whether it has gone out, or the task waits for an answer, or one waits behind this run."""
    announced = _announced(tx, run, task)
    if announced & FINISHED or awaits_answer(tx, task.id):
        return True
    queued = select(runs.c.id).filter_by(task_id=task.id, state=RunState.QUEUED)
    answer_waits = AnnouncementKind.DECISION_REQUEST in announced and tx.exists(queued)
    return answer_waits or _is_passed_on(tx, run, question)


def _is_passed_on(tx: Transaction, run: RunRecord, said: MessageRecord) -> bool:
    return any(each.entry and each.entry.linked_id == said.id for each in written_by(tx, run.id))


def _last_said(tx: Transaction, run: RunRecord, place_id: str) -> MessageRecord | None:
    """A run's last words in a place. A message of files alone counts only if it has said none."""
    written = written_by(tx, run.id)
    said = [each for each in written if each.conversation_id == place_id and not each.entry]
    return max(reversed(said), key=lambda each: bool(each.text), default=None)


def _announced(tx: Transaction, run: RunRecord, task: TaskRecord) -> set[AnnouncementKind | None]:
    """The kinds that have gone out for a run, less the outcomes from before it was carried on."""
    entries = (each.entry for each in written_by(tx, run.id))
    own = [each for each in entries if each and each.task_id == task.id]
    return {each.announcement for each in own if not _is_earlier_outcome(tx, task, each)}


def _is_earlier_outcome(tx: Transaction, task: TaskRecord, announced: Entry) -> bool:
    said = load_message(tx, announced.linked_id or "")
    return bool(said.entry and said.entry.status) and said.id != task.status_message_id
