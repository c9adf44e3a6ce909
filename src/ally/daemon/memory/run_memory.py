"""One attempt's use of memory: what it is given, and what it adds to the archive."""

from contextlib import suppress
from dataclasses import dataclass

import structlog

from ally.daemon.core.clock import Clock
from ally.daemon.core.errors import AttemptInterrupted
from ally.daemon.core.redaction import Redactor
from ally.daemon.engines.turn_log import TurnLog
from ally.daemon.memory.archive_writer import ArchiveWriter
from ally.daemon.memory.loss import take_new_loss
from ally.daemon.memory.places import OWNER_ONLY, as_readable, may_read, merged
from ally.daemon.memory.prompt import EMPTIED
from ally.daemon.memory.recall import recall
from ally.daemon.memory.session_memory import (
    COMPACTED,
    SessionMemory,
    read_session_memory,
    write_session_memory,
)
from ally.daemon.memory.store import Store, open_store
from ally.daemon.memory.terminal import TerminalArchiver, faults_of
from ally.daemon.memory.versions import version_of
from ally.daemon.workdirs import resolve_workdir
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.link.orders import Start, Steer
from ally.protocol.link.updates import (
    Ending,
    Interruption,
    Steered,
    StepTaken,
    TurnStarted,
    UpdateBody,
)
from ally.protocol.memory import PromptMessage
from ally.protocol.runs import Answer, RunState, StepKind
from ally.protocol.workdirs import Selector

log = structlog.get_logger()

KNOWS_TOO_MUCH = (
    "The session has had memory that not everyone who now reads this conversation could read."
)
_READING = (StepKind.COMMAND, StepKind.TOOL)


def store_of(home: Home, selector: Selector, clock: Clock) -> Store:
    """Open a project's memory, which lies in the project's own folder wherever the run works."""
    own = Selector(provider="local", project_id=selector.project_id, managed=selector.managed)
    return open_store(home, resolve_workdir(home, own).folder, clock)


@dataclass(frozen=True)
class LoadedMemory:
    """The memory that a run is given, and any errors in loading it.

    `may_read_files` is whether the run may see all that lies in `memory/` and `.ally/`. A run that
    others read never may: the files hold deleted and withheld words, and a private run can add to
    them while it works.
    """

    text: str
    faults: list[str]
    may_read_files: bool


class RunMemory:
    """Loads a run's memory, and archives the run. It records nothing until it is opened."""

    def __init__(self, home: Home, start: Start, clock: Clock, redactor: Redactor) -> None:
        self._home = home
        self._start = start
        self._clock = clock
        self._redactor = redactor
        self._store: Store | None = None
        self._archive: ArchiveWriter | None = None
        self._session_id = start.engine_session_id
        self._turn_started = False
        self._readable = as_readable(start.readable_homes)
        self._given: SessionMemory | None = (
            None  # What the session has had, once it takes the prompt.
        )
        self._steers: dict[str, list[PromptMessage]] = {}
        self._turns = TurnLog(home, start.engine)
        self._opened: set[str] = set()

    def open(self) -> LoadedMemory:
        """Begin the run's archive, and find what it is to be given. It blocks.

        A run goes ahead without a part of memory that cannot be used. It is interrupted if its
        session has had something that a reader of the conversation may not be told.
        """
        start, text, faults = self._start, "", []
        self._store = store = store_of(self._home, start.workdir, self._clock)
        if start.memory or start.facts:
            self._given = self._checked_session(store)
        try:
            if start.facts:
                self._archive = ArchiveWriter(store, start.run_id, start.facts, self._redactor)
                self._archive.begin()
        except (AllyError, OSError) as error:
            faults.append(f"This run is missing from the archive. {error}")
        try:
            if start.memory and self._given:
                text = self._recall(store, self._given)
        except (AllyError, OSError) as error:
            faults.append(f"This run was given no memory. {error}")
        return LoadedMemory(self._redactor.text(text), faults, self._may_read_files)

    def has_new_loss(self) -> bool:
        """Whether memory has vanished, and its owner is yet to be told. It blocks.

        A memory that cannot be read at all has been named by `open`.
        """
        with suppress(AllyError, OSError):
            return bool(self._store and self._archive and take_new_loss(self._store))
        return False

    def keep_copy(self) -> None:
        """Copy what the run has archived to the project's history. It blocks."""
        with suppress(AllyError, OSError):  # The next use of memory does it.
            if self._store and self._archive:
                self._store.keep_copy()

    async def archive_terminal_sessions(self, store: Store) -> list[str]:
        """Bring the archive up to date for a digest, and return what could not be read."""
        place = self._start.workdir.project_id, store.folder.root
        archiver = TerminalArchiver(self._home, *place, self._clock)
        faults = await faults_of(archiver, self._start.owner, self._redactor)
        return [f"Terminal sessions may be missing from this digest. {each}" for each in faults]

    def session_opened(self, session_id: str) -> None:
        """Note that the session's turns are Ally's from now on, so that none passes for typed."""
        if session_id not in self._opened:
            self._opened.add(session_id)
            self._turns.begin_turn(session_id, is_new=session_id != self._start.engine_session_id)

    def observe(self, body: UpdateBody) -> None:
        if isinstance(body, TurnStarted):
            self._session_id, self._turn_started = body.engine_session_id, True
            self._save_session_memory()
        elif isinstance(body, StepTaken) and body.step.kind in _READING:
            self._note_files_read()
        elif isinstance(body, Ending):
            self._end_turns()
        if self._archive:
            if isinstance(body, Steered) and body.taken:
                self._archive.record_messages(self._steers.pop(body.key, []))
            self._archive.observe(body)

    def expect(self, order: Steer) -> None:
        """Hold a steer's messages, to be archived if the engine takes it.

        Otherwise the run that follows archives them.
        """
        self._steers[order.key] = order.said

    def answered(self, key: str, answer: Answer) -> None:
        if self._archive:
            self._archive.answered(key, answer)

    def stopped(self, state: RunState | None) -> None:
        if self._archive:
            self._archive.stopped(state)

    def compacted(self) -> None:
        if self._given and self._given.version:
            self._given.version = COMPACTED
            self._save_session_memory()
        if self._archive:
            self._archive.compacted()

    @property
    def _may_read_files(self) -> bool:
        return self._start.memory and self._readable is None

    def _checked_session(self, store: Store) -> SessionMemory:
        """Read what memory the session has had, and interrupt it if a reader may not see that.

        A record that cannot be read counts as the owner's alone.
        """
        start = self._start
        conversation_id = start.facts.conversation_id if start.facts else None
        try:
            given = read_session_memory(
                store, start.engine_session_id, start.forked_from, conversation_id
            )
        except (AllyError, OSError):
            given = SessionMemory(places=[OWNER_ONLY], conversation_id=conversation_id)
        if not may_read(self._readable, given.places):
            raise AttemptInterrupted(Interruption.SESSION_LOST, KNOWS_TOO_MUCH)
        return given

    def _recall(self, store: Store, given: SessionMemory) -> str:
        """The memory text to send, which is noted in `given`.

        Empty if the session is up to date.
        """
        recalled = recall(store, self._readable)
        store.keep_copy_of_today()  # The run may clean the folder, with its own first records.
        if text := recalled.text:
            given.places = merged(given.places, recalled.places)
        elif given.version:
            text = EMPTIED
        if not text or given.version == version_of(text):
            return ""
        given.version = version_of(text)
        return text

    def _note_files_read(self) -> None:
        """Mark the session as the owner's alone, since a command or a tool may have read memory."""
        exposed = self._turn_started and self._may_read_files
        if exposed and self._given and self._given.places != [OWNER_ONLY]:
            self._given.places = [OWNER_ONLY]
            self._save_session_memory()

    def _end_turns(self) -> None:
        """A turn that cannot be ended stays open, which withholds more rather than less."""
        try:
            for session_id in self._opened:
                self._turns.end_turn(session_id)
        except (AllyError, OSError) as error:
            log.error("end of turn not noted", run_id=self._start.run_id, cause=str(error))

    def _save_session_memory(self) -> None:
        try:
            if self._store and self._session_id and self._given:
                write_session_memory(self._store, self._session_id, self._given)
        except (AllyError, OSError) as error:
            log.error("given memory not noted", run_id=self._start.run_id, cause=str(error))
