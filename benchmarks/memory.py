"""A project's memory of a year, beside one of 36 days. The model answers at once."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ally.daemon.core.redaction import Redactor
from ally.daemon.memory.run_memory import RunMemory, store_of
from ally.home import Home
from ally.protocol.link.orders import SharedChannels
from ally.protocol.link.updates import Completed
from ally.protocol.memory import PromptMessage, Writer
from ally.protocol.workdirs import Selector
from benchmarks.measuring import Row, by_turns, milliseconds
from benchmarks.servers import sentence
from tests.kit.link import Attempt
from tests.kit.memory import Project, facts, proposal, records_in, said

DAYS = (365, 36)
SUBJECTS = ("Preferences", "Conventions", "People", "Releases", "Infrastructure")
FORGETS_EVERY_DAYS = 12
# Files that have only just been written are never taken for unchanged. Runs come later than that.
QUIET_SECONDS = 3


class Remembering(Project):
    """Each day has five exchanges in the owner's DM, and five in a channel that others read."""

    def __init__(self, folder: Path, days: int) -> None:
        self._home = Home(folder)
        self._home.projects.mkdir(parents=True)
        super().__init__(self._home.projects / "project")
        workdir = Selector(provider="local", project_id="project", managed=True)
        self.store = store_of(self._home, workdir, self.clock)
        self.shared = SharedChannels(public=["general"])
        for _ in range(days):
            for where in ("dm", "general") * 5:
                writer = self.archive_writer(self._message(), conversation_id=where)
                writer.observe(Completed(text=sentence()))
            self.next_day()
        self.rebuild(_model)
        with self.store.editing(Writer.OWNER) as contents:
            contents.erase(contents.long_term()[:: 2 * FORGETS_EVERY_DAYS])

    def time_rebuild(self) -> float:
        self.prompts.clear()
        return milliseconds(partial(self.rebuild, _model))

    def time_reading(self, where: str, readable: list[str] | None) -> float:
        """All that an attempt does with memory before its engine starts."""
        fields = {
            "facts": facts(self._message(), conversation_id=where),
            "memory": True,
            "readable_homes": readable,
        }
        start = Attempt(None, "Hello", "project", fields).start

        def read() -> None:
            memory = RunMemory(self._home, start, self.clock, Redactor([]))
            assert len(memory.open().text) > 5000
            assert not memory.has_new_loss()

        return milliseconds(read)

    def _message(self) -> PromptMessage:
        return said(sentence()).model_copy(update={"at": self.clock.now()})


def measure(folder: Path) -> Iterator[Row]:
    pair = [Remembering(folder / str(days), days) for days in DAYS]
    ours, theirs = by_turns(5, *(each.time_rebuild for each in pair))
    yield Row("Memory rebuild, 365 days against 36", ours, "ms", theirs, at_most=12)

    time.sleep(QUIET_SECONDS)
    for name, place in {"a run": ("dm", None), "a shared run": ("general", ["general"])}.items():
        ours, theirs = by_turns(50, *(partial(each.time_reading, *place) for each in pair))
        work = f"Memory read before {name}, 365 days against 36"
        yield Row(work, ours, "ms", theirs, at_most=1.5)


def _model(prompt: str) -> str:
    """Makes one entry and three notes of each part, in other words each time."""
    first, *others = (record["n"] for record in records_in(prompt.partition("\nRecords:")[2]))
    subject = SUBJECTS[int(prompt.partition(".")[0][-2:]) % len(SUBJECTS)]  # By the day.
    entry = {"text": sentence()[:100], "subject": subject, "sources": [first]}
    return proposal([entry], [{"text": sentence()[:120], "sources": [n]} for n in others[-3:]])
