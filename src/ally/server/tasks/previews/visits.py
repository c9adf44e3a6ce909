"""Visits: one person's access to one preview, from one browser."""

from dataclasses import dataclass, replace

from ally.protocol.previews import PreviewLink, PreviewState
from ally.server.core.errors import Conflict, Refused
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tokens import find_holder
from ally.server.tasks.previews.access import Subject, access_preview
from ally.server.tasks.previews.addresses import origin_of
from ally.server.tasks.previews.queries import state_of
from ally.server.tasks.previews.tables import PreviewRecord, VisitRecord, previews, visits

ENTRANCE = "/.ally/enter"


@dataclass(frozen=True)
class Visit:
    preview: PreviewRecord
    state: PreviewState
    origin: str


def create_link(tx: Transaction, actor: Actor, subject: Subject, ally_url: str) -> PreviewLink:
    preview = access_preview(tx, actor, subject)
    if preview is None or state_of(tx, preview) is not PreviewState.RUNNING:
        raise Conflict("preview_not_running", "The preview is not running. Start it first.")
    assert actor.token_id
    secret, origin = Secret.new(tx.workspace_id), origin_of(tx.settings, preview, ally_url)
    expiry = tx.later(tx.settings.preview_link_seconds)
    tx.execute(
        visits.delete().filter_by(preview_id=preview.id).where(visits.c.expires_at <= tx.now)
    )
    tx.add(visits, VisitRecord(secret.digest, preview.id, actor.token_id, origin, expiry))
    return PreviewLink(url=f"{origin}{ENTRANCE}?code={secret.text}", expires_at=expiry)


def open_link(tx: Transaction, preview_id: str, code: Secret) -> tuple[Visit, Secret] | None:
    """Spend a link. Returns its visit, and the secret for the browser's cookie."""
    link = tx.lookup(VisitRecord, visits, digest=code.digest, preview_id=preview_id, opened=False)
    if link is None or (visit := _if_allowed(tx, link)) is None:
        return None
    cookie, expiry = Secret.new(tx.workspace_id), visit.preview.expires_at
    tx.execute(visits.delete().filter_by(digest=link.digest))
    tx.add(visits, replace(link, digest=cookie.digest, expires_at=expiry, opened=True))
    return visit, cookie


def find_visit(tx: Transaction, preview_id: str, cookies: list[Secret]) -> Visit | None:
    """Find a browser's visit, if its person may still look."""
    for cookie in cookies:
        own = {"digest": cookie.digest, "preview_id": preview_id, "opened": True}
        if (found := tx.lookup(VisitRecord, visits, **own)) and (visit := _if_allowed(tx, found)):
            return visit
    return None


def _if_allowed(tx: Transaction, visit: VisitRecord) -> Visit | None:
    preview = tx.load(PreviewRecord, previews, visit.preview_id)
    viewer = find_holder(tx, visit.token_id)
    if viewer is None or visit.expires_at <= tx.now or not preview.is_live(tx.now):
        return None
    try:
        access_preview(tx, viewer, Subject(preview.task_id, preview.project_id))
    except Refused:
        return None
    return Visit(preview, state_of(tx, preview), visit.origin)
