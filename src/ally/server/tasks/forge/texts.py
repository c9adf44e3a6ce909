"""Bringing texts from a forge into a task's discussion: for its agent, or withheld from it."""

from sqlalchemy import select

from ally.protocol.entries import Entry
from ally.protocol.forge_items import REST_ON_FORGE
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind, Outsider, OutsideSource
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.store import store_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.runs.posting.post import Relayed
from ally.server.tasks.forge.gate import Access, ForgeText
from ally.server.tasks.forge.tables import TextRecord, forge_texts
from ally.server.tasks.forge.waking import wake_for
from ally.server.tasks.record import add_own_entry, entry_for
from ally.server.tasks.tables import TaskRecord

WITHHELD, RELEASED = "withheld", "released"
# Anyone can write on a public forge. Past this, a task takes no more from strangers.
MOST_WITHHELD = 100


class Discussion:
    """A task's discussion, as one owner's login fills it from their forge."""

    def __init__(self, tx: Transaction, task: TaskRecord, owner_id: str) -> None:
        self._tx, self._task, self._owner_id = tx, task, owner_id
        self._digests: dict[str, set[str]] = {}  # Of the versions of each text.
        for each in tx.matching(TextRecord, forge_texts, task_id=task.id):
            self._digests.setdefault(each.item_id, set()).add(each.digest)

    def has(self, said: ForgeText) -> bool:
        return said.digest in self._digests.get(said.id, ())

    def has_version_of(self, said: ForgeText) -> bool:
        return said.id in self._digests

    def add(self, said: ForgeText, access: Access, *, wakes: bool) -> None:
        """Add a text. A bot's edits are left out, since some rewrite a comment at every push."""
        if said.author.bot and self.has_version_of(said):
            return
        files = [said.path] if said.path else []
        entry = entry_for(self._task, said.action, files=files, line=said.line)
        relayed = Relayed(
            outsider_behind(said, access), fitted(self._tx, said.text), self._owner_id
        )
        if access > Access.WITHHELD:
            self.note(relay(self._tx, entry, relayed, wakes=wakes), said.id, said.digest)
        elif len(withheld_in(self._tx, self._task.id)) < MOST_WITHHELD:
            message = self._withhold(entry, relayed, quietly=said.author.bot or not said.text)
            self.note(message, said.id, said.digest)

    def note(self, message_id: str, item_id: str, digest: str) -> None:
        record = TextRecord(message_id, self._task.id, self._owner_id, item_id, digest)
        self._tx.add(forge_texts, record)
        self._digests.setdefault(item_id, set()).add(digest)

    def _withhold(self, entry: Entry, relayed: Relayed, *, quietly: bool) -> str:
        tx, task = self._tx, self._task
        message = add_own_entry(tx, entry, relayed.text, notice=WITHHELD, outsider=relayed.outsider)
        open_entry = {"conversation_id": task.id, "kind": InboxKind.WITHHELD, "done": False}
        if not (quietly or tx.exists(select(inbox_entries).filter_by(**open_entry))):
            place, by = load_conversation(tx, task.id), task.assignee_id or task.creator_id
            notify(tx, [self._owner_id], InboxKind.WITHHELD, place, by, message_id=message.id)
        return message.id


def relay(tx: Transaction, entry: Entry, relayed: Relayed, *, wakes: bool) -> str:
    """Post a text that agents may read, under its author's name, and return its message's id."""
    if wakes and (message := wake_for(tx, entry, relayed)):
        return message.id
    return store_message(
        tx,
        load_conversation(tx, entry.task_id),
        MessageKind.ACTIVITY,
        relayed.text,
        entry=entry,
        author_id=relayed.author_id,
        principal_id=relayed.author_id,
        outsider=relayed.outsider,
    ).id


def withheld_in(tx: Transaction, task_id: str) -> list[MessageRecord]:
    query = select(messages).filter_by(conversation_id=task_id, notice=WITHHELD, deleted=False)
    return tx.all(MessageRecord, query.order_by(messages.c.seq))


def outsider_behind(said: ForgeText, access: Access) -> Outsider:
    trusted = access is Access.TRUSTED
    return Outsider(
        source=OutsideSource.FORGE, name=said.author.login, trusted=trusted, url=said.url
    )


def fitted(tx: Transaction, text: str) -> str:
    """Cut a text down to what a message holds, and say so."""
    most = tx.settings.max_message_bytes
    if len(text.encode()) <= most:
        return text
    return text.encode()[: most - len(REST_ON_FORGE)].decode(errors="ignore") + REST_ON_FORGE
