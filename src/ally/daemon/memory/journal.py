"""The journal, which stores a change to several memory files before any is written.

So a crash cannot leave half of the change.
"""

import re
from typing import Annotated

from pydantic import Field, ValidationError

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.state_files import StoredModel
from ally.daemon.memory.contents import CORE, DAILY, TOPICS, Ledger, MemoryContents
from ally.protocol.memory import Writer

JOURNAL = ".ally/memory-change.json"

# An agent may be able to write the journal, so it can name nothing but memory's own files.
_Path = Annotated[str, Field(pattern=rf"^({re.escape(CORE)}|({TOPICS}|{DAILY})/[^/\x00]+\.md)$")]


class Rewrite(StoredModel):
    before: str | None
    after: str


class PendingChange(StoredModel):
    writer: Writer
    files: dict[_Path, Rewrite]
    ledger: Ledger


def read_pending(folder: Folder) -> PendingChange | None:
    if (data := folder.read(JOURNAL)) is None:
        return None
    try:
        return PendingChange.model_validate_json(data)
    except ValidationError:
        raise FileRefused(f"{folder.root / JOURNAL} is damaged. Move it away.") from None


def partial_ledger(files: dict[str, str], old: Ledger, new: Ledger) -> Ledger:
    """The ledger for files that hold only part of the change from `old` to `new`.

    What the change did not get to add or remove is not taken for the owner's doing. The marks stay
    as they were, so a digest reads its records again.
    """
    present = {entry.id for entry in MemoryContents(files, new).entries()}
    kept = present | (old.known.keys() & new.known.keys())
    known = {key: each for key, each in (old.known | new.known).items() if key in kept}
    forgotten = {
        key: each for key, each in (old.forgotten | new.forgotten).items() if key not in kept
    }
    return new.model_copy(update={"known": known, "forgotten": forgotten, "digested": old.digested})
