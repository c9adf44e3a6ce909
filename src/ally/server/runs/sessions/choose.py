"""Starting, resuming, forking and changing an owner's sessions, in the database."""

from typing import Literal, Unpack

from sqlalchemy import func, select

from ally.protocol.events import SessionEvent
from ally.protocol.machines import ENGINE_NAMES
from ally.protocol.sessions import NewSession, Origin, Placement, Session, SessionChange
from ally.server.agents.queries import access_agent, access_own_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import access_conversation, check_open, is_member
from ally.server.chat.conversations.create import open_dm
from ally.server.chat.conversations.tables import ConversationRecord, dm_key
from ally.server.chat.messages.tables import messages
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict
from ally.server.core.events.log import amend_events, append_event, only
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.runs.sessions.current import add_session, find_current, load_session
from ally.server.runs.sessions.history import close_gap, copy_gaps, drop_gaps, open_gap, written_in
from ally.server.runs.sessions.queries import access_session, show_sessions
from ally.server.runs.sessions.requests import bind_requests, has_requests
from ally.server.runs.sessions.tables import SessionChanges, SessionFields, SessionRecord, sessions
from ally.server.runs.tables import attempts
from ally.server.runs.workdirs import choose_workdir


def start_session(tx: Transaction, actor: Actor, conversation_id: str, new: NewSession) -> Session:
    """Start a new session, which is given none of the earlier messages.

    A current one that is still unused is reused.
    """
    agent = access_own_agent(tx, actor, new.agent_id)
    conversation = _access_place(tx, actor, agent, conversation_id)
    fresh: SessionFields = {"title": new.title or "", "title_message_id": None, "mode": new.mode}
    fresh |= _from_now(tx, conversation) | {"summary": None}
    earlier = find_current(tx, agent, conversation.id, Lineage(actor.member_id))
    if earlier and not (earlier.engine_session_id or earlier.title or _is_in_use(tx, earlier)):
        _retire_unlisted(tx, actor, agent, conversation)
        return _change(tx, actor, earlier, origin=Origin.CHAT, **fresh)
    return _add(tx, actor, agent, conversation, Origin.CHAT, **fresh)


def resume_session(tx: Transaction, actor: Actor, session_id: str, placement: Placement) -> Session:
    session = access_session(tx, actor, session_id)
    agent = access_agent(tx, session.agent_id)
    conversation = check_placement(tx, actor, session, placement)
    if session.archived:
        raise Conflict("session_archived", "That session is archived. Restore it first.")
    changes: SessionChanges = {"current": True, "used_at": tx.now}
    moved = session.conversation_id != conversation.id
    if moved:
        check_not_in_use(tx, session)
        _start_afresh(tx, actor, session)
        drop_gaps(tx, session.id)
        changes["conversation_id"], changes["position"] = conversation.id, tx.position
        changes["cursor"] = changes["floor"] = conversation.last_seq
        changes["private"] = True
    if moved or not session.current:
        _retire_current(tx, actor, agent, conversation)
        close_gap(tx, session.id, conversation.last_seq)
    return _change(tx, actor, session, **changes)


def add_fork(
    tx: Transaction, actor: Actor, session_id: str, placement: Placement, engine_session_id: str
) -> Session:
    """Add the session for a copy that the engine has just made."""
    source = access_session(tx, actor, session_id)
    conversation = check_placement(tx, actor, source, placement)
    details: SessionFields = {
        "engine_session_id": engine_session_id,
        "title": source.title,
        "title_message_id": source.title_message_id,
        "mode": source.mode,
        "public": source.public,
        "private": source.private or source.conversation_id != conversation.id,
        "position": source.position,
        "floor": source.floor,
        "workdir": source.workdir,
    }
    if source.conversation_id != conversation.id:
        details |= _from_now(tx, conversation)
    else:
        details["cursor"] = _past_own_words(tx, source, conversation)
    agent = access_agent(tx, source.agent_id)
    fork = _add(tx, actor, agent, conversation, Origin.FORK, **details)
    if source.conversation_id == conversation.id:
        copy_gaps(tx, source.id, fork.id)
        close_gap(tx, fork.id, conversation.last_seq)
    return fork


def change_session(
    tx: Transaction, actor: Actor, session_id: str, change: SessionChange
) -> Session:
    """Rename, archive or restore a session, or set its mode.

    When the current one is archived, the next message starts afresh, as after `/new`.
    """
    session = access_session(tx, actor, session_id)
    check_expected(change, show_sessions(tx, [session])[0])
    changes = change.model_dump(exclude_none=True, exclude={"expected"})
    changes |= change.model_dump(exclude_unset=True, include={"mode"})
    if change.title:  # The words of the old one could no longer be traced to their message.
        changes["title_message_id"] = None
        amend_events(tx, session.id, title=change.title)
    if change.archived:
        _start_afresh(tx, actor, session)
    return _change(tx, actor, load_session(tx, session.id), **changes)


def current_or_first(tx: Transaction, actor: Actor, conversation_id: str, agent_id: str) -> Session:
    """Find or create the session that the owner's next message there would go to."""
    agent = access_own_agent(tx, actor, agent_id)
    conversation = _access_place(tx, actor, agent, conversation_id)
    if session := find_current(tx, agent, conversation.id, Lineage(actor.member_id)):
        return show_sessions(tx, [session])[0]
    first = add_session(tx, agent, conversation.id, Lineage(actor.member_id), Origin.CHAT)
    return announce_session(tx, actor, "session.created", first)


def check_placement(
    tx: Transaction, actor: Actor, session: SessionRecord, placement: Placement
) -> ConversationRecord:
    """Check that a session may be used in a conversation, and return that conversation.

    What a session knows can reach whoever reads there.
    """
    agent = access_agent(tx, session.agent_id)
    wanted = placement.conversation_id or session.conversation_id
    conversation = _access_place(tx, actor, agent, wanted or open_dm(tx, actor, [agent.id]).id)
    if session.engine is not agent.engine and session.engine_session_id:
        raise Conflict(
            "other_engine",
            f"That session is in {ENGINE_NAMES[session.engine]}, and @{agent.handle} now runs on "
            f"{ENGINE_NAMES[agent.engine]}. Change its engine back first.",
        )
    if session.public > agent.public:
        raise Conflict(
            "session_public",
            f"That session has read other people's messages, and @{agent.handle} is now private.",
        )
    if session.workdir not in (None, choose_workdir(tx, agent, conversation.id, session.lineage)):
        raise Conflict(
            "workdir_mismatch",
            f"That session belongs to another workdir than @{agent.handle} has here.",
        )
    to_own_dm = session.conversation_id is None and conversation.key == dm_key(
        agent.id, agent.owner_id
    )
    if not (session.conversation_id == conversation.id or to_own_dm or placement.confirm):
        raise Conflict(
            "move_unconfirmed",
            "That session is from elsewhere, and what it knows may reach those who read here. "
            "Confirm to go ahead.",
        )
    return conversation


def check_idle(tx: Transaction, session: SessionRecord) -> None:
    if _is_at_work(tx, session):
        raise Conflict("session_running", "That session is at work. Stop its run, or wait for it.")


def check_not_in_use(tx: Transaction, session: SessionRecord) -> None:
    check_idle(tx, session)
    if has_requests(tx, session):
        raise Conflict(
            "session_running", "A request waits for that session. Stop it, or wait for its answer."
        )


def announce_session(
    tx: Transaction,
    actor: Actor,
    kind: Literal["session.created", "session.updated"],
    session: SessionRecord,
) -> Session:
    [shown] = show_sessions(tx, [session])
    owner = only(actor.member_id, within_id=shown.home_id)
    append_event(tx, SessionEvent(type=kind, data=shown), owner, subject_id=session.id)
    return shown


def _is_at_work(tx: Transaction, session: SessionRecord) -> bool:
    return tx.exists(select(attempts.c.id).filter_by(session_id=session.id, open=True))


def _is_in_use(tx: Transaction, session: SessionRecord) -> bool:
    return _is_at_work(tx, session) or has_requests(tx, session)


def _access_place(
    tx: Transaction, actor: Actor, agent: AgentRecord, conversation_id: str
) -> ConversationRecord:
    conversation = access_conversation(tx, actor, conversation_id)
    check_open(tx, conversation)
    if not is_member(tx, conversation, agent.id):
        raise Conflict("not_in_conversation", f"Add @{agent.handle} to the channel first.")
    return conversation


def _from_now(tx: Transaction, conversation: ConversationRecord) -> SessionFields:
    seq = conversation.last_seq
    return {"cursor": seq, "floor": seq, "position": tx.position}


def _past_own_words(
    tx: Transaction, source: SessionRecord, conversation: ConversationRecord
) -> int:
    """Return a fork's cursor, moved past its source's last words, which the fork knows already."""
    unseen = select(func.min(messages.c.seq)).filter_by(conversation_id=conversation.id)
    first = tx.scalar(unseen.where(messages.c.seq > source.cursor, ~written_in(source)))
    return int(first - 1 if first else conversation.last_seq)


def _add(
    tx: Transaction,
    actor: Actor,
    agent: AgentRecord,
    conversation: ConversationRecord,
    origin: Origin,
    **details: Unpack[SessionFields],
) -> Session:
    _retire_current(tx, actor, agent, conversation)
    session = add_session(tx, agent, conversation.id, Lineage(actor.member_id), origin, **details)
    return announce_session(tx, actor, "session.created", session)


def _start_afresh(tx: Transaction, actor: Actor, leaving: SessionRecord) -> None:
    """Put a new session in the place of a current one, so that its messages pass to no other."""
    if leaving.current:
        agent = access_agent(tx, leaving.agent_id)
        conversation = access_conversation(tx, actor, leaving.conversation_id or "")
        _add(tx, actor, agent, conversation, Origin.CHAT, **_from_now(tx, conversation))


def _retire_current(
    tx: Transaction, actor: Actor, agent: AgentRecord, conversation: ConversationRecord
) -> None:
    _retire_unlisted(tx, actor, agent, conversation)
    if earlier := find_current(tx, agent, conversation.id, Lineage(actor.member_id)):
        open_gap(tx, earlier.id, conversation.last_seq)
        _change(tx, actor, earlier, current=False)


def _retire_unlisted(
    tx: Transaction, actor: Actor, agent: AgentRecord, conversation: ConversationRecord
) -> None:
    """End the sessions for work in tasks' workdirs. What has been asked is still done in them."""
    lineage = Lineage(actor.member_id)
    bind_requests(tx, agent, conversation.id, lineage)
    listed = find_current(tx, agent, conversation.id, lineage)
    here = {"agent_id": agent.id, "conversation_id": conversation.id, "lineage": lineage}
    for each in tx.matching(SessionRecord, sessions, **here, number=None, current=True):
        open_gap(tx, each.id, conversation.last_seq)
        tx.change(sessions, each, current=False, mode=listed.mode if listed else None)


def _change(
    tx: Transaction, actor: Actor, session: SessionRecord, **changes: Unpack[SessionChanges]
) -> Session:
    return announce_session(tx, actor, "session.updated", tx.change(sessions, session, **changes))
