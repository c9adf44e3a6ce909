"""Recording which workdir each engine session belongs to, and refusing to resume it elsewhere.

An engine by itself would resume one anywhere.
"""

import json
from hashlib import sha256
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed, AttemptInterrupted
from ally.home import Home, write_private_file
from ally.protocol.link.updates import Interruption
from ally.protocol.machines import Engine
from ally.protocol.runs import Failure
from ally.protocol.workdirs import Selector


class SessionBindings:
    """The sessions of one engine in one workdir. Each is a file, written whole or not at all."""

    def __init__(self, home: Home, engine: Engine, selector: Selector) -> None:
        self._folder = home.daemon / "bindings"
        self._is_restored = home.restored.exists  # Then the server may know of later sessions.
        self._place = [engine, selector.provider, selector.project_id, selector.key]

    def add(self, session_id: str) -> None:
        if not (path := self._path(session_id)).exists():
            write_private_file(path, self._text(session_id))

    def require(self, session_id: str) -> None:
        if not self._path(session_id).exists():
            if self._is_restored():
                raise AttemptInterrupted(Interruption.SESSION_LOST, "It is not in the backup.")
            detail = "This session did not begin in this workdir. Start a new one with /new."
            raise AttemptFailed(Failure.WORKDIR_MISMATCH, detail)

    def _text(self, session_id: str) -> str:
        return json.dumps([*self._place, session_id])

    def _path(self, session_id: str) -> Path:
        return self._folder / sha256(self._text(session_id).encode()).hexdigest()
