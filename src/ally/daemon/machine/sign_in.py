"""A record of the sign-in that the running daemon started with.

The daemon keeps that sign-in, whatever `ally login` stores later.
"""

import os
from pathlib import Path

from ally.daemon.core.state_files import StoredModel, read_state
from ally.daemon.machine.identity import login_digest
from ally.home import Home, write_private_file
from ally.protocol.members import Login


class SignIn(StoredModel):
    pid: int = 0
    login_digest: str = ""


def record_sign_in(home: Home, login: Login) -> None:
    sign_in = SignIn(pid=os.getpid(), login_digest=login_digest(login))
    write_private_file(_path(home), sign_in.model_dump_json(indent=2))


def last_sign_in(home: Home) -> SignIn:
    """The sign-in of the daemon that started last, which may have ended since."""
    return read_state(_path(home), SignIn)


def _path(home: Home) -> Path:
    return home.daemon / "sign-in.json"
