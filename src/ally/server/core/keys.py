"""Keys, each derived from the workspace's secret for one purpose."""

import hmac

from sqlalchemy import select

from ally.server.core.schema import workspaces
from ally.server.core.transaction import Transaction


def derive_key(tx: Transaction, *purpose: str) -> bytes:
    secret = tx.scalar(select(workspaces.c.secret).filter_by(id=tx.workspace_id))
    return hmac.digest(bytes.fromhex(secret), "\0".join(purpose).encode(), "sha256")
