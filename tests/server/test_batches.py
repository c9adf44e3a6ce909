"""Writes that share a commit: each still succeeds or fails by itself."""

import asyncio
import threading
from contextlib import suppress

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from ally.protocol.messages import NewMessage
from ally.server.chat.conversations.tables import memberships
from ally.server.core.batches import LARGEST_BATCH
from ally.server.core.errors import Conflict
from ally.server.core.hints import LogGrew
from ally.server.core.ids import Secret
from ally.server.people.tokens import authenticate_person
from ally.server.runs.posting.send import send_message
from tests.kit.waiting import PATIENCE_SECONDS

NOBODY = {"conversation_id": "nowhere", "member_id": "nobody"}


@pytest.fixture
def say(team):
    general, secret = team.lin.conversation("#general"), Secret.parse(team.lin.token)

    def verb(words):
        new = NewMessage(text=words)
        return lambda tx: send_message(tx, authenticate_person(tx, secret), general.id, new)

    return verb


@pytest.fixture
def together(team):
    """Queues verbs behind a write that is under way, and gives each one's result or error."""
    database, workspace_id = team.server.database, Secret.parse(team.lin.token).workspace_id
    holding, queued = threading.Event(), threading.Event()

    def hold(_):
        holding.set()
        queued.wait(PATIENCE_SECONDS)

    async def write_all(verbs, meanwhile):
        first = asyncio.ensure_future(database.write(workspace_id, hold))
        await asyncio.to_thread(holding.wait, PATIENCE_SECONDS)
        writes = [asyncio.ensure_future(database.write(workspace_id, verb)) for verb in verbs]
        await asyncio.sleep(0)  # Lets each of them join.
        meanwhile(writes)
        queued.set()
        return (await asyncio.gather(first, *writes, return_exceptions=True))[1:]

    return lambda *verbs, meanwhile=list: team.server.wait_for(write_all(verbs, meanwhile))


def test_a_write_that_fails_undoes_only_itself(team, say, together):
    start = team.lin.get("/workspace").position

    def refused_late(tx):
        say("refused")(tx)
        raise Conflict("no", "No.")

    def refused_at_once(_):
        raise Conflict("no", "No.")

    def broken(tx):
        say("broken")(tx)
        tx.insert(memberships, NOBODY)

    outcomes = together(say("one"), refused_late, refused_at_once, broken, say("two"))

    assert [type(each) for each in outcomes[1:4]] == [Conflict, Conflict, IntegrityError]
    assert [(m.seq, m.text) for m in team.lin.messages("#general")] == [(1, "one"), (2, "two")]
    assert team.lin.get("/workspace").position == start + 2


def test_a_savepoint_hides_no_failure_from_before_it(team, say, together):
    def broken(tx):
        say("broken")(tx)
        tx.insert(memberships, NOBODY)
        with suppress(Conflict), tx.savepoint():
            raise Conflict("no", "No.")

    failure, _ = together(broken, say("kept"))

    assert isinstance(failure, IntegrityError)
    assert team.lin.texts("#general") == ["kept"]


@pytest.mark.parametrize("swallowed", [[], [DBAPIError]])
def test_no_write_of_a_lost_transaction_is_acknowledged(team, say, together, swallowed):
    def lose_it(tx):
        if tx.connection.dialect.name == "sqlite":
            tx.execute(text("ROLLBACK"))  # As SQLite itself does when the disk is full.
        with suppress(*swallowed):
            tx.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    outcomes = together(say("before"), lose_it, say("after"))

    assert all(isinstance(each, SQLAlchemyError) for each in outcomes)
    assert team.lin.send("#general", "again").seq == 1


def test_more_writes_than_a_batch_holds_are_all_applied(team, say, together):
    count = 2 * LARGEST_BATCH + 1

    sent = together(*[say("more")] * count)

    assert sorted(each.seq for each in sent) == list(range(1, count + 1))


def test_a_write_whose_caller_has_gone_is_still_committed_and_announced(team, say, together):
    grown = LogGrew(Secret.parse(team.lin.token).workspace_id)
    with team.server.database.hints.expecting(grown) as came:
        together(say("kept"), lambda _: None, meanwhile=lambda writes: writes[0].cancel())

    assert came.is_set()
    assert team.lin.texts("#general") == ["kept"]


def test_a_write_that_runs_out_of_items_leaves_no_other_waiting(team, say, together):
    failure, _ = together(lambda _: next(iter([])), say("kept"))

    assert isinstance(failure, RuntimeError)
    assert team.lin.texts("#general") == ["kept"]


def test_a_value_that_cannot_be_sent_fails_its_write_whatever_is_caught_later(team, say, together):
    def broken(tx):
        say("broken")(tx)
        tx.insert(memberships, NOBODY | {"member_id": "\ud800"})
        with suppress(UnicodeError), tx.savepoint():
            pass

    failure, _ = together(broken, say("kept"))

    assert isinstance(failure, UnicodeError)
    assert team.lin.texts("#general") == ["kept"]
