"""Starting and ending the subscription of the browser that calls."""

import re
from fnmatch import fnmatchcase

from sqlalchemy import select

from ally.protocol.push import NewPushSubscription
from ally.server.core.errors import Invalid
from ally.server.core.ids import new_id
from ally.server.core.settings import Settings
from ally.server.core.transaction import Transaction
from ally.server.integrations.push.keys import check_keys
from ally.server.integrations.push.tables import SubscriptionRecord, push_subscriptions
from ally.server.people.actors import Actor

# Narrower than a URL, so that no parser can read another host into it.
_ENDPOINT = re.compile(r"https://(?P<host>[a-z0-9.-]+(:[0-9]{1,5})?)/[!-~]*")


def subscribe(tx: Transaction, actor: Actor, new: NewPushSubscription) -> None:
    """Push the actor's new inbox entries to this browser.

    Saying the same again changes nothing, so the app does at each start.
    """
    if not is_push_service(tx.settings, new.endpoint):
        raise Invalid(
            "unknown_push_service",
            "This browser's push service is not an HTTPS host in the server's ALLY_PUSH_HOSTS.",
        )
    check_keys(new)
    token_id, given = actor.token_id or "", new.model_dump()
    if tx.exists(select(push_subscriptions).filter_by(token_id=token_id, **given)):
        return
    unsubscribe(tx, actor)
    # A browser that has signed in anew must not go on hearing for whoever used it before.
    same_browser = {"workspace_id": tx.workspace_id, "endpoint": new.endpoint}
    tx.execute(push_subscriptions.delete().filter_by(**same_browser))
    owner = (tx.workspace_id, actor.member_id, token_id)
    record = SubscriptionRecord(
        new_id("psh"), *owner, position=tx.position, not_before=tx.now, **given
    )
    tx.add(push_subscriptions, record)


def unsubscribe(tx: Transaction, actor: Actor) -> None:
    tx.execute(push_subscriptions.delete().filter_by(token_id=actor.token_id))


def is_push_service(settings: Settings, endpoint: str) -> bool:
    found = _ENDPOINT.fullmatch(endpoint)
    allowed = settings.push_hosts.lower().replace(",", " ").split()
    return found is not None and any(fnmatchcase(found["host"], each) for each in allowed)
