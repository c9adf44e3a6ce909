"""The sign-in link that a phone reads from a screen."""

from ally.loopback import is_loopback
from ally.protocol.address import AddressSource, PhoneLink
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.one_time_links import create_sign_in_link


def create_phone_link(tx: Transaction, actor: Actor) -> PhoneLink:
    """Make a link that lasts only minutes, since whoever sees the screen can use it."""
    import segno  # noqa: PLC0415 - few starts need it

    settings = tx.settings
    if settings.url_source is AddressSource.LOCAL and is_loopback(settings.url):
        raise Conflict(
            "no_address",
            "Only its own computer reaches this server. Run `ally phone` there, as its admin.",
        )
    link = create_sign_in_link(tx, actor, settings.phone_link_seconds)
    qr = segno.make_qr(link.url).svg_data_uri(light="white", omitsize=True)
    return PhoneLink(**link.model_dump(), qr=qr)
