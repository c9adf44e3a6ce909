"""The login that an Ally home keeps, or that the environment gives."""

import os
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from ally.client.errors import ClientError
from ally.home import Home, write_private_file
from ally.protocol.address import NewAddress
from ally.protocol.members import Login


def find_login(home: Home | None = None) -> Login | None:
    """Find the login that `ally login` stored or, in a server's own home, the first admin's.

    Unless a home is named, `ALLY_URL` and `ALLY_TOKEN` come first.
    """
    if home is None and (login := environment_login()):
        return login
    home = home or Home.from_environment()
    return _read_login(home.login) or admin_login(home)


def environment_login() -> Login | None:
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
    return Login(url=url, token=token)


def admin_login(home: Home) -> Login | None:
    """The first admin's login, if this home has a server."""
    return _read_login(home.admin_login)


def remembered_url(home: Home) -> str | None:
    """The address that `ally phone` gave this home's server. A damaged file counts as none."""
    with suppress(FileNotFoundError, ValidationError):
        return NewAddress.model_validate_json(home.address.read_bytes()).url
    return None


def store_login(home: Home, login: Login) -> None:
    """Store a login in the home.

    That of the home's own server is not copied, since a copy would not follow its port.
    """
    with suppress(ClientError):
        if login == admin_login(home):
            home.login.unlink(missing_ok=True)
            return
    write_private_file(home.login, login.model_dump_json(indent=2))


def _read_login(path: Path) -> Login | None:
    try:
        return Login.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise ClientError(f"{path} is damaged. Sign in again with `ally login URL`.") from None
