"""Reading pull requests and forges, with no access check."""

from datetime import datetime

from sqlalchemy import ColumnElement, select

from ally.protocol.forges import (
    ForgeStatus,
    PullRequest,
)
from ally.server.core.transaction import Transaction
from ally.server.tasks.pulls.tables import PullRecord, forges, pulls


def find_pull(tx: Transaction, branch_id: str) -> PullRecord | None:
    return tx.lookup(PullRecord, pulls, id=branch_id)


def load_pull(tx: Transaction, branch_id: str) -> PullRecord:
    return tx.load(PullRecord, pulls, branch_id)


def pulls_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[PullRecord]:
    return tx.all(PullRecord, select(pulls).where(*conditions).order_by(pulls.c.id))


def forge_of(tx: Transaction, project_id: str) -> ForgeStatus:
    return tx.scalar(select(forges.c.status).filter_by(id=project_id)) or ForgeStatus()


def opens_since(tx: Transaction, project_id: str) -> datetime | None:
    since: datetime | None = tx.scalar(select(forges.c.opens_since).filter_by(id=project_id))
    return since


def pushes_fixes(pull: PullRecord, forge: ForgeStatus) -> bool:
    return forge.policy.push_fixes if pull.push_fixes is None else pull.push_fixes


def show_pull(tx: Transaction, pull: PullRecord) -> PullRequest:
    forge = forge_of(tx, pull.project_id)
    shown = {
        "push_fixes": pushes_fixes(pull, forge),
        "fixes_chosen": pull.push_fixes is not None,
        "auto_merge": forge.policy.auto_merge,
        "problem": (forge.problem if pull.is_open else None) or pull.problem,
    }
    return PullRequest.model_validate(
        vars(pull) | (vars(pull.current) if pull.current else {}) | shown
    )
