"""The login that an Ally home keeps, or that the environment gives."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ally import protocol
from ally.client.errors import ClientError
from ally.home import Home, write_private_file


class Credentials(NamedTuple):
    """What a `Login` holds, for a command that does without the wire types."""

    url: str
    token: str

    def as_login(self) -> protocol.members.Login:
        return protocol.members.Login(url=self.url, token=self.token)


def find_login(home: Home | None = None) -> protocol.members.Login | None:
    """Find the login that `ally login` stored or, in a server's own home, the first admin's.

    Unless a home is named, `ALLY_URL` and `ALLY_TOKEN` come first.
    """
    found = environment_credentials() if home is None else None
    found = found or stored_credentials(home or Home.from_environment())
    return found.as_login() if found else None


def stored_credentials(home: Home) -> Credentials | None:
    return _read(home.login) or _read(home.admin_login)


def environment_credentials() -> Credentials | None:
    """The login in `ALLY_URL` and `ALLY_TOKEN`.

    An empty token is an error, or a job that lacks its secret would act with the home's rights.
    """
    if "ALLY_TOKEN" not in os.environ:
        return None
    url, token = (os.environ.get(name, "").strip() for name in ("ALLY_URL", "ALLY_TOKEN"))
    if not (url and token):
        raise ClientError(
            "ALLY_URL and ALLY_TOKEN both need a value. Set both, or unset ALLY_TOKEN."
        )
    return Credentials(url, token)


def admin_login(home: Home) -> protocol.members.Login | None:
    """The first admin's login, if this home has a server."""
    found = _read(home.admin_login)
    return found.as_login() if found else None


def remembered_url(home: Home) -> str | None:
    """The address that `ally phone` gave this home's server. A damaged file counts as none."""
    with suppress(FileNotFoundError, ValueError):
        return protocol.address.NewAddress.model_validate_json(home.address.read_bytes()).url
    return None


def store_login(home: Home, login: protocol.members.Login) -> None:
    """Store a login in the home.

    That of the home's own server is not copied, since a copy would not follow its port.
    """
    with suppress(ClientError):
        if login == admin_login(home):
            home.login.unlink(missing_ok=True)
            return
    write_private_file(home.login, login.model_dump_json(indent=2))


def _read(path: Path) -> Credentials | None:
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError:
        stored = None
    match stored:
        case {"url": str(url), "token": str(token)}:
            return Credentials(url, token)
    raise ClientError(f"{path} is damaged. Sign in again with `ally login URL`.")
