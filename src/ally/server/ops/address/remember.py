"""Showing, remembering and forgetting the server's address."""

from urllib.parse import urlsplit

from ally.loopback import is_loopback
from ally.protocol.address import Address, NewAddress
from ally.protocol.audit import Audited
from ally.server.core.address_file import store_address
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.postgres import living_replicas
from ally.server.core.settings import Settings
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.workspaces import is_operator, require_operator


def get_address(tx: Transaction, actor: Actor) -> Address:
    settings, remembered = tx.settings, tx.settings.remembered
    ports = settings.preview_port_range
    return Address(
        url=settings.url,
        source=settings.url_source,
        local_only=is_loopback(settings.url),
        tailnet=bool(remembered and remembered.tailnet),
        preview_url=settings.preview_url or (remembered.preview_url if remembered else None),
        preview_ports=None if settings.preview_url else (ports[0], ports[-1]),
        may_change=is_operator(tx, actor) and actor.limits.expires_at is None,
    )


def remember_address(tx: Transaction, actor: Actor, new: NewAddress) -> Address:
    """Use this address in links from now on, in every workspace."""
    require_operator(tx, actor)
    _check_no_setting_wins(tx.settings, new)
    _check_previews_are_apart(tx.settings, new)
    if len(living_replicas(tx.connection)) > 1:
        raise Conflict(
            "address_of_replicas",
            "Only one of this server's replicas would know the address. "
            "Set ALLY_PUBLIC_URL on all of them.",
        )
    if new != tx.settings.remembered:
        audit(tx, actor.member_id, Audited.ADDRESS_SET, tx.workspace_id, url=new.url)
        store_address(tx.settings, new)
    return get_address(tx, actor)


def forget_address(tx: Transaction, actor: Actor) -> Address:
    """Forget the remembered address, also one that ALLY_PUBLIC_URL hides."""
    require_operator(tx, actor)
    if tx.settings.remembered:
        audit(tx, actor.member_id, Audited.ADDRESS_FORGOTTEN, tx.workspace_id)
    store_address(tx.settings, None)
    return get_address(tx, actor)


def _check_no_setting_wins(settings: Settings, new: NewAddress) -> None:
    if settings.public_url:
        name, value = "ALLY_PUBLIC_URL", settings.url
    elif settings.preview_url and new.preview_url:
        name, value = "ALLY_PREVIEW_URL", settings.preview_url
    else:
        return
    raise Conflict(
        "address_is_a_setting",
        f"The server was started with {name}={value}, which wins. "
        "Change it there, or start the server without it.",
    )


def _check_previews_are_apart(settings: Settings, new: NewAddress) -> None:
    """A page on Ally's own origin could act as whoever looks at it."""
    ports = new.preview_ports.values() or settings.preview_port_range
    own = urlsplit(new.url)
    for port in ports if new.preview_url else ():
        theirs = urlsplit((new.preview_url or "").replace("{port}", str(port)))
        if (theirs.hostname, theirs.port or 443) == (own.hostname, own.port or 443):
            raise Invalid(
                "preview_on_own_origin",
                f"A preview could get {new.url}, which is Ally's own address. "
                "Give Ally or its previews another host or port.",
            )
