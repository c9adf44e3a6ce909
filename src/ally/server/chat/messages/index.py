"""The search index: FTS5 on SQLite, a GIN index on PostgreSQL, both over `search_entries`."""

from sqlalchemy import ColumnElement, cast, column, func, literal_column, select, table
from sqlalchemy.dialects.postgresql import TSQUERY

from ally.server.chat.messages.tables import MessageRecord, search_entries
from ally.server.chat.messages.terms import Term, index_terms
from ally.server.core.transaction import Transaction

# The migration makes this, and the triggers that keep it in step.
_FTS = table("search_index", column("rowid"), column("terms"))


def index_message(tx: Transaction, message: MessageRecord) -> None:
    tx.insert(search_entries, {"message_id": message.id, "terms": _terms_of(message)})


def reindex_message(tx: Transaction, message: MessageRecord) -> None:
    own = search_entries.update().where(search_entries.c.message_id == message.id)
    tx.execute(own, terms=_terms_of(message))


def unindex_message(tx: Transaction, message_id: str) -> None:
    tx.execute(search_entries.update().where(search_entries.c.message_id == message_id), terms="")


def has_terms(tx: Transaction, terms: list[Term]) -> ColumnElement[bool]:
    """The condition on `search_entries` that they have all these terms.

    A term is only letters and digits, so never syntax.
    """
    if tx.connection.dialect.name == "sqlite":
        wanted = " ".join(f'"{term.text}"{"*" * term.prefix}' for term in terms)
        return search_entries.c.number.in_(select(_FTS.c.rowid).where(_FTS.c.terms.match(wanted)))
    wanted = " & ".join(f"'{term.text}'{':*' * term.prefix}" for term in terms)
    vector = func.array_to_tsvector(
        func.string_to_array(search_entries.c.terms, literal_column("' '"))
    )
    return vector.bool_op("@@")(cast(wanted, TSQUERY))


def _terms_of(message: MessageRecord) -> str:
    return index_terms(" ".join([message.text, *(file.name for file in message.attachments)]))
