"""Keeping a bug in the server to the one run, schedule or report that meets it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import structlog

from ally.protocol.runs import Failure
from ally.server.core.errors import STORE_AWAY
from ally.server.core.transaction import Transaction
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.notices import SERVER_ERROR
from ally.server.runs.tables import RunRecord

log = structlog.get_logger(__name__)


def fail_run_on_error(tx: Transaction, run: RunRecord) -> AbstractContextManager[None]:
    """Undo the block on an error and fail the run, so that its machine's link goes on."""
    ending = end.failed(Failure.CRASHED, SERVER_ERROR)
    return undo_on_error(tx, lambda: end_run(tx, run.id, ending), run_id=run.id)


@contextmanager
def undo_on_error(tx: Transaction, instead: Callable[[], object], **ids: str) -> Iterator[None]:
    """Undo the block and its consequences on an error, and call `instead`.

    The consequences of `instead` may meet the same bug. Then it stands without them.
    """
    tx.apply_facts()  # Earlier work is not to be undone with this.
    with _logging_errors(tx, ids):
        yield
        tx.apply_facts()
        return
    instead()
    with _logging_errors(tx, ids):
        tx.apply_facts()
    tx.facts.clear()


@contextmanager
def _logging_errors(tx: Transaction, ids: dict[str, str]) -> Iterator[None]:
    """Undo the block on an error, and log it. An outage passes, and the write is tried again."""
    try:
        with tx.savepoint():
            yield
    except (*STORE_AWAY, OSError):
        raise
    except Exception:
        log.exception("work failed in the server", **ids)
