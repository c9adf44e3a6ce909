"""What a route takes from its request."""

import secrets
from dataclasses import dataclass, field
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
    instance: str = field(default_factory=lambda: secrets.token_hex(16))


async def backend_of(connection: HTTPConnection) -> Backend:
    backend: Backend = connection.app.state.backend
    return backend


CurrentBackend = Annotated[Backend, Depends(backend_of)]


def limit_stranger(backend: Backend, connection: HTTPConnection) -> None:
    """Count a write that needs no token against the address that it came from."""
    backend.limits.writes.spend(("address", client_address(backend, connection)))


def client_address(backend: Backend, connection: HTTPConnection) -> str | None:
    """The address that a request is counted against. None stands for all clients together.

    A proxy on loopback is believed when it names its client. A tunnel that only passes bytes is
    on loopback too, and there a client could name a new address for each guess at a password.
    """
    remembered = backend.database.settings.remembered
    if connection.client is None or (remembered and not remembered.names_clients):
        return None
    return connection.client.host


def cookie_name(connection: HTTPConnection) -> str:
    """Name the cookie after the port.

    Browsers share cookies between ports, so two servers on one host need two names.
    """
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"ally_{port}" if port.isascii() and port.isdigit() else "ally"


def cookies_in(header: str) -> list[tuple[str, str]]:
    """The names and values in a `Cookie` header. A name can come more than once."""
    pairs = (each.partition("=") for each in header.split(";"))
    return [(name.strip(), value) for name, equals, value in pairs if equals and name.strip()]


def secrets_in(header: str, name: str) -> list[Secret]:
    """The secrets in the cookies of one name. A page on another port can add to them."""
    parsed = (Secret.parse(value) for each, value in cookies_in(header) if each == name)
    return list(dict.fromkeys(filter(None, parsed)))


def secret_of(connection: HTTPConnection) -> Secret:
    """Take the bearer token, without checking whose it is."""
    scheme, _, text = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or (secret := Secret.parse(text)) is None:
        raise bad_token()
    return secret
