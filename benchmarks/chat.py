"""Sending, receiving and reading, beside Synapse and on both stores.

All commit durably, and index for search.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psycopg

from benchmarks.measuring import Row, by_turns, milliseconds
from benchmarks.servers import Ally, Person, installed, next_frame
from benchmarks.synapse import User, synapse
from tests.kit.postgres import Cluster

SENDERS = 16
SETTLE_SECONDS = 0.05  # Lets a long poll park, and the last send's work end.


def measure(folder: Path) -> Iterator[Row]:
    with installed(folder / "ally") as installation, synapse(folder / "synapse") as url:
        ally = Ally(installation)
        people = [ally.admin.invite(handle) for handle in ("lin", "omar")]
        users = [User.register(url, f"user{number}") for number in range(SENDERS)]
        room = users[0].call("POST", "/v3/createRoom", {"preset": "public_chat"})["room_id"]
        for user in users[1:]:
            user.call("POST", f"/v3/join/{room}", {})

        ours, theirs = by_turns(
            5, _sending(ally), partial(_rate, [partial(each.send, room) for each in users], 15)
        )
        yield Row("Send, 16 senders, against Synapse", ours, "a second", theirs, at_least=15)

        ours, theirs = by_turns(
            100, partial(_receipt, *people, ally.general), _Sync(*users[:2], room)
        )
        yield Row("Send to receipt, against Synapse", ours, "ms", theirs, at_most=1 / 5)

        def read(person: Person | User, path: str, key: str) -> None:
            assert len(person.call("GET", path)[key]) == 50

        pages = (
            partial(read, people[0], f"/conversations/{ally.general}/messages?limit=50", "items"),
            partial(read, users[0], f"/v3/rooms/{room}/messages?dir=b&limit=50", "chunk"),
        )
        ours, theirs = by_turns(300, *(partial(milliseconds, page) for page in pages))
        yield Row("Read the last 50, against Synapse", ours, "ms", theirs, at_most=0.33)


def measure_postgres(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        url = stack.enter_context(Cluster(durable=True)).new_database()
        _check_durable(url)
        on_postgres = stack.enter_context(installed(folder / "a", {"ALLY_DATABASE_URL": url}))
        on_sqlite = stack.enter_context(installed(folder / "b"))
        ours, theirs = by_turns(5, _sending(Ally(on_postgres)), _sending(Ally(on_sqlite)))
    yield Row("Send, 16 senders, PostgreSQL against SQLite", ours, "a second", theirs, at_least=0.5)


def _check_durable(url: str) -> None:
    with psycopg.connect(url) as connection:
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            assert connection.execute(f"SHOW {setting}").fetchone() == ("on",), setting


def _sending(ally: Ally) -> Callable[[], float]:
    people = [ally.admin.invite(f"sender{number}") for number in range(SENDERS)]
    return partial(_rate, [partial(each.send, ally.general) for each in people], 150)


def _rate(senders: Sequence[Callable[[], object]], each: int) -> float:
    def send_all(send: Callable[[], object]) -> None:
        for _ in range(each):
            send()

    with ThreadPoolExecutor(len(senders)) as pool:
        taken = milliseconds(lambda: list(pool.map(send_all, senders)))
    return len(senders) * each / taken * 1000


def _receipt(sender: Person, receiver: Person, conversation_id: str) -> float:
    with receiver.socket("/events?signals=true") as socket:
        next_frame(socket, "caught_up")
        return _until_received(
            partial(sender.send, conversation_id), partial(next_frame, socket, "message.created")
        )


class _Sync:
    """A Matrix client's long poll. Each call waits for the one event that it sends."""

    def __init__(self, sender: User, receiver: User, room: str) -> None:
        self._send, self._receiver, self._room = partial(sender.send, room), receiver, room
        self._since = receiver.call("GET", "/v3/sync")["next_batch"]

    def __call__(self) -> float:
        return _until_received(self._send, self._receive)

    def _receive(self) -> None:
        answer = self._receiver.call("GET", f"/v3/sync?timeout=10000&since={self._since}")
        assert len(answer["rooms"]["join"][self._room]["timeline"]["events"]) == 1
        self._since = answer["next_batch"]


def _until_received(send: Callable[[], object], receive: Callable[[], object]) -> float:
    def arrival() -> float:
        receive()
        return time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        arriving = pool.submit(arrival)
        time.sleep(SETTLE_SECONDS)
        sent = time.perf_counter()
        send()
        taken = (arriving.result() - sent) * 1000
    assert taken > 0, "something else arrived first"
    return taken
