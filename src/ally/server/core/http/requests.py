"""What a route takes from its request."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from ally.server.core.database import Database
from ally.server.core.errors import bad_token
from ally.server.core.ids import Secret
from ally.server.core.limits import RateLimits


@dataclass(frozen=True)
class Backend:
    database: Database
    limits: RateLimits


async def backend_of(connection: HTTPConnection) -> Backend:
    backend: Backend = connection.app.state.backend
    return backend


CurrentBackend = Annotated[Backend, Depends(backend_of)]


def cookie_name(connection: HTTPConnection) -> str:
    """Name the cookie after the port.

    Browsers share cookies between ports, so two servers on one host need two names.
    """
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"ally_{port}" if port.isascii() and port.isdigit() else "ally"


def secret_of(connection: HTTPConnection) -> Secret:
    """Take the bearer token, or else the browser's cookie, without checking whose it is."""
    if header := connection.headers.get("authorization"):
        scheme, _, text = header.partition(" ")
        secret = Secret.parse(text) if scheme.lower() == "bearer" else None
    else:
        secret = Secret.parse(connection.cookies.get(cookie_name(connection), ""))
    if secret is None:
        raise bad_token()
    return secret
