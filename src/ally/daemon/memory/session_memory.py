"""A record of the memory that each engine session has been given, and so may repeat."""

from collections.abc import Iterable
from hashlib import sha256

from pydantic import Field, ValidationError

from ally.daemon.core.state_files import StoredModel
from ally.daemon.memory.places import OWNER_ONLY, merged
from ally.daemon.memory.store import Store
from ally.text import decode

SESSION_MEMORY = "given"
# The version for a session whose summary may have kept any part of its memory, or none.
COMPACTED = "compacted"


class SessionMemory(StoredModel):
    version: str = Field("", description="Of the text that it was given last, if any.")
    places: list[str] = Field([], description="Of all that it was given, or could have read.")
    conversation_id: str | None = Field(None, description="Where it last ran.")


def read_session_memory(
    store: Store, session_id: str | None, forked_from: Iterable[str], conversation_id: str | None
) -> SessionMemory:
    """The memory that a session has had in this conversation. A new fork has its source's.

    Moving a session takes the owner's confirmation, so what it had elsewhere does not count.
    """
    own = _read(store, session_id) if session_id else None
    earlier = [own] if own else [_read(store, source) for source in forked_from]
    current = [each for each in earlier if each and each.conversation_id in (None, conversation_id)]
    return SessionMemory(
        version=own.version if own else "",
        places=merged(*(each.places for each in current)),
        conversation_id=conversation_id,
    )


def write_session_memory(store: Store, session_id: str, given: SessionMemory) -> None:
    folder = store.history.folder
    if folder.read(_path_of(session_id)) != (text := given.model_dump_json()).encode():
        folder.write(_path_of(session_id), text)


def _read(store: Store, session_id: str) -> SessionMemory | None:
    """Read a session's record.

    An earlier release stored it in the project, with only a version and no places, so such a record
    counts as covering all that was digested.
    """
    path = _path_of(session_id)
    if not (data := store.history.folder.read(path) or store.folder.read(f".ally/{path}")):
        return None
    try:
        return SessionMemory.model_validate_json(data)
    except ValidationError:
        places = [OWNER_ONLY] if store.read_ledger().digested else []
        return SessionMemory(version=decode(data), places=places)


def _path_of(session_id: str) -> str:
    return f"{SESSION_MEMORY}/{sha256(session_id.encode()).hexdigest()[:32]}"
