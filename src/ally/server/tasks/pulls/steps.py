"""The steps that have been taken for a task on its forge, so that each is taken once.

A machine reports the same things again after each restart.
"""

from sqlalchemy import select

from ally.server.core.transaction import Transaction
from ally.server.tasks.pulls.tables import forge_steps


def was_taken(tx: Transaction, task_id: str, key: str) -> bool:
    return tx.exists(select(forge_steps).filter_by(task_id=task_id, key=key))


def take(tx: Transaction, task_id: str, key: str) -> bool:
    """Note that a step is being taken, and say whether this is the first time."""
    if is_new := not was_taken(tx, task_id, key):
        tx.insert(forge_steps, {"task_id": task_id, "key": key})
    return is_new


def forget(tx: Transaction, task_id: str, key: str) -> None:
    tx.execute(forge_steps.delete().filter_by(task_id=task_id, key=key))


def pushing(head: str | None) -> str:
    return f"push {head}"
