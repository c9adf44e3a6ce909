"""When each person last looked at Today."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Table

from ally.server.core.schema import Moment, metadata, reference, required

visits = Table(
    "today_visits",
    metadata,
    reference("id", "members", primary_key=True),
    required("since", Moment),  # Where the list of this visit starts.
    required("seen_through", Moment),  # Where that of the next visit will.
    required("looked_at", Moment),
)


@dataclass(frozen=True)
class VisitRecord:
    id: str
    since: datetime
    seen_through: datetime
    looked_at: datetime
