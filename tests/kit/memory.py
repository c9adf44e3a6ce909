"""A project's memory with no daemon around it, and a model that digests by simple rules."""

import asyncio
import json
import re
from datetime import datetime, timedelta
from uuid import uuid4

from ally.daemon.core.folders import Folder
from ally.daemon.core.redaction import Redactor
from ally.daemon.memory import editing
from ally.daemon.memory.archive_writer import ArchiveWriter
from ally.daemon.memory.digest import digest
from ally.daemon.memory.history import History
from ally.daemon.memory.recall import recall
from ally.daemon.memory.store import Store
from ally.protocol.link.orders import ArchiveContext, Digest, SharedChannels
from ally.protocol.link.updates import Completed
from ally.protocol.memory import PromptMessage
from tests.kit.daemon import MovableClock

DAY_ONE = datetime.fromisoformat("2027-03-01T10:00+08:00")


def said(text, by="lin"):
    return PromptMessage(message_id=uuid4().hex, author=by, principal=by, at=DAY_ONE, text=text)


def facts(*messages, originator="lin", **changes):
    usual = {
        "agent": "scout",
        "owner": "lin",
        "guest": originator != "lin",
        "conversation_id": "dm",
        "place": "@lin",
        "session_id": "first",
        "session_origin": "chat",
        "schedule": None,
    }
    usual["home_id"] = changes.get("conversation_id", "dm")
    return ArchiveContext(originator=originator, said=list(messages), **usual | changes)


def records_in(prompt):
    lines = re.findall(r"^\{.*\}$", prompt, re.MULTILINE)
    return [record for record in map(json.loads, lines) if "n" in record]


def proposal(remember=(), notes=(), remove=()):
    return json.dumps({"notes": notes, "remember": remember, "remove": remove}, ensure_ascii=False)


def gullible(prompt):
    """Remembers each sentence that says "prefer", and notes every record, in words of its own."""
    records = records_in(prompt)
    remember = [
        {"text": sentence.strip(), "subject": "Preferences", "sources": [record["n"]]}
        for record in records
        for sentence in record["text"].split(".")
        if "prefer" in sentence
    ]
    notes = [
        {"text": "Heard: " + " / ".join(r["text"].split()), "sources": [r["n"]]} for r in records
    ]
    return proposal(remember, notes)


class Project:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        history = folder.with_name(f"{folder.name}.home") / "project"
        history.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.core = folder / "memory" / "long-term" / "MEMORY.md"
        self.clock = MovableClock()
        self.clock.date = DAY_ONE
        self.store = Store(Folder(folder), History(Folder(history)), self.clock)
        self.prompts = []
        self.shared = SharedChannels()

    @property
    def given(self):
        """What a new session would be given."""
        return recall(self.store, None).text

    def given_where(self, *readable):
        """The same, where others read too, and all of them can read these channels and DMs."""
        return recall(self.store, frozenset(readable)).text

    @property
    def long_term(self):
        return [entry.text for entry in self.store.read().long_term()]

    def next_day(self):
        self.clock.date += timedelta(days=1)

    def archive_writer(self, *messages, **changes):
        writer = ArchiveWriter(self.store, uuid4().hex, facts(*messages, **changes), Redactor([]))
        writer.begin()
        return writer

    def chat(self, text, reply="", by="lin", where="dm"):
        self.archive_writer(said(text, by), originator=by, conversation_id=where).observe(
            Completed(text=reply)
        )

    def digest(self, model=gullible, kind=Digest.NOW):
        async def ask(prompt):
            self.prompts.append(prompt)
            return model(prompt)

        asyncio.run(digest(self.store, kind, self.shared, ask))

    def rebuild(self, model=gullible):
        self.digest(model, Digest.REBUILD)

    def change(self, **fields):
        return editing.change_memory(self.store, **fields)

    def edit(self, old, new):
        """As an editor does it, behind Ally's back."""
        text = self.core.read_text()
        assert old in text
        self.core.write_text(text.replace(old, new))

    def files(self):
        found = (self.folder / "memory").rglob("*")
        return {path: path.read_bytes() for path in found if path.is_file()}
