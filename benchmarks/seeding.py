"""A server's SQLite database, from outside: growing it by copies of rows, and watching it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import product

from ally.server.chat.messages.terms import index_terms
from benchmarks.servers import Ally, sentence

DISTINCT_TEXTS = 20_000


@contextmanager
def database_of(ally: Ally) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(ally.installation.home.server / "ally.db")) as database, database:
        database.row_factory = sqlite3.Row
        yield database


def add_members(ally: Ally, person_id: str, agent_id: str, people: int, agents: int) -> None:
    names = [f"p{number}" for number in range(people)], [f"a{number}" for number in range(agents)]
    with database_of(ally) as database:
        for like, handles in zip((person_id, agent_id), names, strict=True):
            named = ({"id": each, "handle": each, "handle_key": each} for each in handles)
            _copy(database, "members", "id", like, named)
            for table in ("memberships", "read_cursors"):
                _copy(database, table, "member_id", like, ({"member_id": each} for each in handles))
        _copy(database, "agents", "id", agent_id, ({"id": each} for each in names[1]))


def add_messages(ally: Ally, like: dict[str, object], total: int) -> None:
    """After `like`, which is the newest in its conversation."""
    texts = [sentence() for _ in range(DISTINCT_TEXTS)]
    terms = [index_terms(text) for text in texts]
    seqs = range(int(str(like["seq"])) + 1, total + 1)
    with database_of(ally) as database:
        rows = (
            {
                "id": f"msg_{seq:024}",
                "seq": seq,
                "client_id": str(seq),
                "text": texts[seq % len(texts)],
            }
            for seq in seqs
        )
        _copy(database, "messages", "id", like["id"], rows)
        database.executemany(
            "INSERT INTO search_entries (message_id, terms) VALUES (?, ?)",
            ((f"msg_{seq:024}", terms[seq % len(terms)]) for seq in seqs),
        )
        grown = "UPDATE conversations SET last_seq = ? WHERE id = ?"
        database.execute(grown, (total, like["conversation_id"]))


def rows_written(ally: Ally, work: Callable[[], object]) -> int:
    """Added, changed or removed, as triggers count them. They stay, so time nothing afterwards."""
    with database_of(ally) as database:
        listed = (
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'search_index%'"
        )
        tables = [name for (name,) in database.execute(listed)]
        database.execute("CREATE TABLE written (how)")
        for table, how in product(tables, ("INSERT", "UPDATE", "DELETE")):
            database.execute(
                f"CREATE TRIGGER count_{how}_{table} AFTER {how} ON {table} "
                f"BEGIN INSERT INTO written VALUES ('{how}'); END"
            )
    work()
    with database_of(ally) as database:
        return int(database.execute("SELECT count(*) FROM written").fetchone()[0])


def _copy(
    database: sqlite3.Connection,
    table: str,
    key: str,
    like: object,
    changes: Iterable[dict[str, object]],
) -> None:
    row = dict(database.execute(f"SELECT * FROM {table} WHERE {key} = ?", (like,)).fetchone())
    statement = f"INSERT INTO {table} VALUES ({', '.join(f':{name}' for name in row)})"
    database.executemany(statement, (row | change for change in changes))
