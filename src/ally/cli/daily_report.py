"""Offering the daily report of a project that has just been set up."""

from ally.cli.account import signed_in_client
from ally.cli.background import ensure_server
from ally.cli.output import note
from ally.cli.terminal import can_ask, confirmed
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.reports import NewSubscription, Period, Subscription

OFFER = (
    "Ally can send you a report on this project each evening, in your DM with its agent. "
    "It costs no tokens."
)


def offer_daily_report(home: Home, project_id: str, *, may_ask: bool) -> None:
    note(OFFER)
    if not (may_ask and can_ask() and confirmed("Send it?")):
        note("To turn that on, run `ally report on`.")
        return
    with ensure_server(home), signed_in_client(home) as client:
        sent = client.request("GET", "/reports", returns=Page[Subscription]).items
        same = (
            each for each in sent if (each.project_id, each.period) == (project_id, Period.DAILY)
        )
        new = NewSubscription(project_id=project_id)
        daily = next(same, None) or client.request("POST", "/reports", new, returns=Subscription)
    note(f"It comes at {daily.hour:02}:00 ({daily.timezone}). `ally report off` stops it.")
