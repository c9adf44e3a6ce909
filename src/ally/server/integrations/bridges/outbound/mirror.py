"""Follows the event log from a stored cursor, and queues what each chat should get."""

import structlog
from pydantic import TypeAdapter
from sqlalchemy.exc import OperationalError

from ally.protocol import events
from ally.protocol.runs import Run, RunState
from ally.server.core.events.log import read_log
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.chats import end_lapsed
from ally.server.integrations.bridges.outbound.entries import (
    follow_approval,
    follow_branch,
    forward_entry,
    redraw_cards,
)
from ally.server.integrations.bridges.outbound.messages import (
    amend_waiting,
    mirror_message,
    mirrored,
)
from ally.server.integrations.bridges.outbox import (
    say,
)
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    bridges,
)
from ally.server.people.queries import access_member
from ally.server.tasks.access import load_task, task_url

log = structlog.get_logger(__name__)
PAGE = 200
_FRAME: TypeAdapter[events.Frame] = TypeAdapter(events.Frame, config={"defer_build": True})


def follow_log(tx: Transaction, bridge: BridgeRecord) -> bool:
    """Queue what the next page of events calls for, and move the cursor past it.

    Returns whether there may be more.
    """
    page = read_log(tx, bridge.position, PAGE)
    for entry in page:
        try:
            with tx.savepoint():
                _react(tx, bridge, _FRAME.validate_json(entry.frame))
        except OperationalError:
            raise
        except Exception:  # It would otherwise hold up every later event for ever.
            log.exception("a bridge could not mirror an event", position=entry.position)
    tx.change(bridges, bridge, position=page[-1].position if page else tx.position)
    return len(page) == PAGE


def _react(tx: Transaction, bridge: BridgeRecord, event: events.Frame) -> None:
    match event:
        case events.MessageEvent(type="message.created") if not event.data.deleted:
            mirror_message(tx, bridge, event.position, event.data)
        case events.MessageEvent() if event.data.deleted or event.data.edited_at:
            amend_waiting(tx, bridge, event.data)
            redraw_cards(tx, bridge, event.data.id)
        case events.InboxEvent():
            forward_entry(tx, bridge, event.data, is_new=event.type == "inbox.created")
        case events.BranchEvent():
            follow_branch(tx, bridge, event.data)
        case events.ApprovalEvent():
            follow_approval(tx, bridge, event)
        case events.TaskEvent(type="task.created") if event.data.parent_id is None:
            source_id = load_task(tx, event.data.id).source_id
            _point_to(tx, bridge, event.position, source_id, event.data.id, wording.TASK_OPENED)
        case events.RunEvent(data=Run(state=RunState.COMPLETED) as run) if run.task_id:
            if run.reply_id:
                moved = (run.conversation_id, run.task_id, wording.TASK_ANSWERED)
                _point_to(
                    tx, bridge, event.position, *moved, access_member(tx, run.agent_id).handle
                )
        case events.MemberEvent() | events.MembershipEvent(type="conversation.member_removed"):
            end_lapsed(tx, bridge)


def _point_to(
    tx: Transaction,
    bridge: BridgeRecord,
    position: int,
    from_id: str,
    task_id: str,
    phrase: Phrase,
    agent: str = "",
) -> None:
    if found := mirrored(tx, bridge, position, from_id):
        task, language = load_task(tx, task_id), access_member(tx, found[0].maker_id).language
        name, url = as_text(f"#{task.number} {task.title}"), task_url(tx, task.id)
        say(tx, bridge, found[1], phrase.say(language, task=name, url=url, agent=agent))
