"""One attempt's dealings with memory: what it is given, and what it leaves in the archive."""

from contextlib import suppress
from dataclasses import dataclass

from ally.daemon.clock import Clock
from ally.daemon.folders import Folder
from ally.daemon.memory import recall
from ally.daemon.memory.chronicle import Chronicle
from ally.daemon.memory.store import Store
from ally.daemon.redaction import Redactor
from ally.daemon.workdirs import resolve_workdir
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.link import News, Said, Start, Steer, Steered, TurnStarted
from ally.protocol.runs import Answer, RunState
from ally.protocol.workdirs import Selector


def store_of(home: Home, selector: Selector, clock: Clock) -> Store:
    """In the project's own folder, wherever the run works."""
    own = Selector(provider="local", project_id=selector.project_id, managed=selector.managed)
    return Store(Folder(resolve_workdir(home, own).folder), clock)


@dataclass(frozen=True)
class Recalled:
    text: str
    faults: list[str]


class Remembrance:
    """Until it is opened, it takes note of nothing."""

    def __init__(self, home: Home, start: Start, clock: Clock, redactor: Redactor) -> None:
        self._home = home
        self._start = start
        self._clock = clock
        self._redactor = redactor
        self._store: Store | None = None
        self._chronicle: Chronicle | None = None
        self._session_id = start.engine_session_id
        self._giving = ""
        self._steers: dict[str, list[Said]] = {}

    def open(self) -> Recalled:
        """It blocks. A run goes ahead without a part of memory that cannot be used."""
        start, faults = self._start, []
        self._store = store = store_of(self._home, start.workdir, self._clock)
        try:
            if start.facts:
                self._chronicle = Chronicle(store, start.run_id, start.facts, self._redactor)
                self._chronicle.begin()
        except (AllyError, OSError) as error:
            faults.append(f"This run is missing from the archive. {error}")
        try:
            if start.memory:
                self._giving = recall.recall(store, start.engine_session_id)
        except (AllyError, OSError) as error:
            faults.append(f"This run was given no memory. {error}")
        return Recalled(self._redactor.text(self._giving), faults)

    def witness(self, news: News) -> None:
        if isinstance(news, TurnStarted):
            self._session_id = news.engine_session_id
            if self._giving:
                self._mark(self._giving)
        if self._chronicle:
            if isinstance(news, Steered) and news.taken:
                self._chronicle.heard(self._steers.pop(news.key, []))
            self._chronicle.witness(news)

    def expect(self, order: Steer) -> None:
        """It is archived if the engine takes it. Otherwise the run that follows has it."""
        self._steers[order.key] = order.said

    def answered(self, key: str, answer: Answer) -> None:
        if self._chronicle:
            self._chronicle.answered(key, answer)

    def stopped(self, state: RunState | None) -> None:
        if self._chronicle:
            self._chronicle.stopped(state)

    def compacted(self) -> None:
        self._mark(None)
        self._giving = ""
        if self._chronicle:
            self._chronicle.compacted()

    def _mark(self, given: str | None) -> None:
        # A session with no mark is only given its memory once more.
        with suppress(AllyError, OSError):
            if self._store and self._session_id:
                recall.note_given(self._store.folder, self._session_id, given)
