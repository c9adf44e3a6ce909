"""Registering this home as a machine with a server, and storing its id and token.

A home has one identity for each person and workspace that it has been signed in to. The address
plays no part, so a server that moves keeps its machines, and a different one never gets their
tokens.
"""

from hashlib import sha256
from pathlib import Path

from pydantic import Field

from ally.client import Client
from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.machine.settings import load_settings
from ally.home import Home, write_private_file
from ally.protocol.base import Empty, Page
from ally.protocol.machines import Machine, NewMachine, RegisteredMachine
from ally.protocol.members import Login


class Identity(StoredModel):
    workspace_id: str
    owner_id: str
    machine_id: str
    token: str = Field(repr=False, description="Empty once the server has refused it.")
    capability_key: str = Field("", description="The server's public key for this machine.")
    login_digest: str = Field(description="Of the login that it was last used with.")
    restored: bool = Field(False, description="From a backup, and yet to be given a token.")


class _Identities(StoredModel):
    machines: list[Identity] = Field(default_factory=list)

    def of(self, workspace_id: str, owner_id: str) -> Identity | None:
        wanted = (workspace_id, owner_id)
        return next((m for m in self.machines if (m.workspace_id, m.owner_id) == wanted), None)


def register(home: Home, login: Login) -> Identity:
    """Return this home's machine for whoever is signed in, and register it if it is new.

    A machine that has lost its token gets no new one here. That takes a person: see `readmit`.
    One that a person has just restored does.
    """
    with Client(login.url, login.token) as client:
        workspace_id, owner_id = client.workspace().id, client.me().id
        with editing_state(identity_file(home), _Identities) as identities:
            known = identities.of(workspace_id, owner_id)
            machine_id, token, key = _enrolment(client, known)
            identity = Identity(
                workspace_id=workspace_id,
                owner_id=owner_id,
                machine_id=machine_id,
                token=token,
                capability_key=key,
                login_digest=login_digest(login),
                **(known and known.model_extra) or {},
            )
            identities.machines = [m for m in identities.machines if m is not known] + [identity]
    return identity


def readmit(home: Home, client: Client) -> Machine | None:
    """Give this home's machine a new token if it has lost its own, and then return it."""
    if not identity_file(home).exists():
        return None
    with editing_state(identity_file(home), _Identities) as identities:
        known = identities.of(client.workspace().id, client.me().id)
        machine = _listed(client, known)
        if known is None or machine is None or (known.token and not machine.revoked):
            return None
        return _replace_token(client, known)


def recall_identity(home: Home, login: Login) -> Identity | None:
    """Find the stored identity that this login was last used with. It needs no server."""
    machines = read_state(identity_file(home), _Identities).machines
    return next((m for m in machines if m.login_digest == login_digest(login)), None)


def discard_token(home: Home, token: str) -> None:
    """Forget a token that the server has refused, so that `readmit` gets a new one.

    The server does not show that a token was replaced.
    """
    with editing_state(identity_file(home), _Identities) as identities:
        for identity in identities.machines:
            if identity.token == token:
                identity.token = ""


def find_machine(home: Home, client: Client) -> Machine | None:
    """Fetch this home's machine from the server, without registering it."""
    identities = read_state(identity_file(home), _Identities)
    return _listed(client, identities.of(client.workspace().id, client.me().id))


def machine_ids(home: Home) -> set[str]:
    return {each.machine_id for each in read_state(identity_file(home), _Identities).machines}


def copy_identities(home: Home, backup: Home) -> None:
    """Note in a backup which machines a home is, without their tokens."""
    identities = read_state(identity_file(home), _Identities)
    for identity in identities.machines:
        identity.token, identity.login_digest, identity.restored = "", "", True
    write_private_file(identity_file(backup), identities.model_dump_json(indent=2))


def _enrolment(client: Client, known: Identity | None) -> tuple[str, str, str]:
    """The machine's id, its token, and the key that its capabilities are checked with."""
    if known and _listed(client, known):
        if known.restored:
            _replace_token(client, known)
        return known.machine_id, known.token, known.capability_key
    body = NewMachine(name=load_settings().machine_name)
    issued = client.request("POST", "/machines", body, returns=RegisteredMachine)
    return issued.machine.id, issued.token, issued.capability_key


def _replace_token(client: Client, identity: Identity) -> Machine:
    path = f"/machines/{identity.machine_id}/token"
    issued = client.request("POST", path, Empty(), returns=RegisteredMachine)
    identity.token, identity.capability_key = issued.token, issued.capability_key
    identity.restored = False
    return issued.machine


def _listed(client: Client, identity: Identity | None) -> Machine | None:
    if identity is None:
        return None
    machines = client.request("GET", "/machines", returns=Page[Machine]).items
    return next((machine for machine in machines if machine.id == identity.machine_id), None)


def login_digest(login: Login) -> str:
    return sha256(f"{login.url} {login.token}".encode()).hexdigest()


def identity_file(home: Home) -> Path:
    return home.daemon / "identity.json"
