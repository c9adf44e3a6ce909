"""Copying the owner's terminal sessions into a project's archive, if `memory.terminal` says so."""

import asyncio
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

import structlog
from pydantic import Field

from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import Folder
from ally.daemon.core.redaction import Redactor, clip, clip_name
from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.engines.stored import UNREADABLE, SessionStore, StoredSession, StoredStep
from ally.daemon.engines.stores import READ_SECONDS, read_stores
from ally.daemon.engines.turn_log import SessionTurns, TurnLog
from ally.daemon.memory import archive
from ally.daemon.memory.credentials import CredentialRedactor
from ally.daemon.memory.places import TERMINAL
from ally.daemon.memory.store import open_store
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.registry import MARK, project_folders
from ally.daemon.projects.settings import SETTINGS_FILE
from ally.daemon.projects.trust import terminal_memory_since
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.errands.engines import MOST_TERMINAL_RECORDS
from ally.protocol.machines import Engine
from ally.protocol.memory import ArchiveRecord, RecordKind
from ally.protocol.runs import StepKind
from ally.protocol.terminal import EngineProblem

log = structlog.get_logger()

CATCH_UP_SECONDS = 3600
# For a catch-up that no tool call waits for. After a long absence there is much to read.
PATIENT_SECONDS = 600
# An engine may store a message some time after the time that it gives it.
OVERLAP = timedelta(hours=1)
REPORTED_CHARACTERS = 400

_UNSEEN = (StepKind.REASONING, StepKind.ERROR)


class _Progress(StoredModel):
    read_at: dict[str, datetime] = Field(default_factory=dict)  # By engine.
    # By engine, the sessions that could not be read, each with the time from which it is owed.
    owed: dict[str, dict[str, datetime]] = Field(default_factory=dict)


@dataclass(frozen=True)
class TerminalArchiver:
    home: Home
    project_id: str
    project: Path
    clock: Clock

    async def catch_up(
        self, owner: str, redactor: Redactor, seconds: float = READ_SECONDS
    ) -> list[EngineProblem]:
        """Archive what is new. An engine that cannot be read is caught up with next time."""
        if (since := await asyncio.to_thread(self._approved_at)) is None:
            return []
        writer = _Writer(owner, CredentialRedactor(redactor), self.clock)
        read = partial(self._catch_up_with, writer, since)
        of_sessions, of_engines = await read_stores(self.home, read, seconds)
        return [*of_engines, *of_sessions]

    def records_since(self, since: datetime) -> list[ArchiveRecord]:
        """The latest terminal records, cut short, less those behind what the owner has deleted."""
        if self._approved_at() is None:
            return []
        store = open_store(self.home, self.project, self.clock)
        withheld = store.read().withheld_runs
        days = (day for day in archive.days(store.folder) if day >= since.date() - timedelta(1))
        found = [
            record.model_copy(update={"text": clip(record.text, REPORTED_CHARACTERS)})
            for day in days
            for record in archive.read_day(store.folder, day, {}).records
            if record.conversation_id == TERMINAL and record.at >= since
            if archive.run_of(record.id) not in withheld
        ]
        return found[-MOST_TERMINAL_RECORDS:]

    async def _catch_up_with(
        self, writer: "_Writer", since: datetime, engine: Engine, store: SessionStore
    ) -> list[EngineProblem]:
        """A session that cannot be read is named while it is recent, and tried each time."""
        progress = await asyncio.to_thread(read_state, self._progress_file, _Progress)
        now, read_at = datetime.now(UTC), progress.read_at.get(engine, since)
        # A time still to come is from a clock that was wrong, and says nothing of what was read.
        start = max(since, read_at - OVERLAP) if read_at <= now + OVERLAP else since
        owed = {key: max(since, at) for key, at in progress.owed.get(engine, {}).items()}
        still_owed, problems = {}, []
        earliest = min([start, *owed.values()]).replace(microsecond=0)
        for session in await store.sessions(self.project, earliest):
            is_recent = session.used_at >= start.replace(microsecond=0)
            if not (is_recent or session.id in owed):
                continue
            try:
                await self._archive(writer, engine, store, session, owed.get(session.id, start))
            except UNREADABLE as error:
                still_owed[session.id] = owed.get(session.id, start)
                problems += [writer.problem(engine, session, error)] * is_recent
        await asyncio.to_thread(self._note_progress, engine, now, still_owed)
        return problems

    async def _archive(
        self,
        writer: "_Writer",
        engine: Engine,
        store: SessionStore,
        session: StoredSession,
        start: datetime,
    ) -> None:
        if await asyncio.to_thread(self._is_own, session):
            steps = await store.steps(session, None)
            # After the steps, so that a turn of Ally's that has just begun is known.
            turns = await asyncio.to_thread(TurnLog(self.home, engine).read, session.id)
            records = writer.records(engine, session, steps, turns, start)
            await asyncio.to_thread(archive.append_new, Folder(self.project), records)

    @property
    def _progress_file(self) -> Path:
        return self.home.daemon / "terminal" / f"{self.project_id}.json"

    def _approved_at(self) -> datetime | None:
        return terminal_memory_since(AllowanceStore(self.home, self.project_id), self.project)

    def _is_own(self, session: StoredSession) -> bool:
        """Whether a session below the project is in neither a nested one nor Ally's folders."""
        others = {*project_folders(self.home).values(), self.home.path.resolve()}
        levels = takewhile(self.project.__ne__, (session.folder, *session.folder.parents))
        return not any(
            level in others or Folder(level).has(MARK) or Folder(level).has(SETTINGS_FILE)
            for level in levels
        )

    def _note_progress(self, engine: Engine, read_at: datetime, owed: dict[str, datetime]) -> None:
        with editing_state(self._progress_file, _Progress) as progress:
            progress.read_at[engine], progress.owed[engine] = read_at, owed


async def catch_up_all(home: Home, clock: Clock, owner: str, redactor: Redactor) -> None:
    """Archive the terminal sessions of every project that wants them, and log what fails."""
    folders = {}
    try:
        folders = await asyncio.to_thread(project_folders, home)
    except (AllyError, OSError) as error:
        log.warning("terminal sessions not archived", cause=str(error))
    for project_id, folder in folders.items():
        for fault in await faults_of(
            TerminalArchiver(home, project_id, folder, clock), owner, redactor
        ):
            log.warning("terminal sessions not archived", project_id=project_id, cause=fault)


async def faults_of(archiver: TerminalArchiver, owner: str, redactor: Redactor) -> list[str]:
    """Catch up, and return what went wrong in place of raising it."""
    try:
        problems = await archiver.catch_up(owner, redactor, PATIENT_SECONDS)
        faults = [f"{each.engine}: {each.message}" for each in problems]
    except (AllyError, OSError) as error:
        faults = [str(error)]
    except Exception:  # noqa: BLE001 - a bug costs one catch-up, and not the link or a digest
        log.error("catch-up broke", trace=redactor.text(traceback.format_exc()))
        faults = ["The daemon's log has the details."]
    return [redactor.text(each) for each in faults]


def conversation_in(steps: Sequence[StoredStep]) -> Iterator[tuple[StoredStep, StoredStep]]:
    """Yield each prompt and each turn's last message, both with the prompt that began the turn."""
    seen = [each for each in steps if each.step.kind not in _UNSEEN]
    prompt = None
    for each, following in zip(seen, [*seen[1:], None], strict=False):
        is_last = each.ends_turn or following is None or following.step.kind is StepKind.PROMPT
        if each.step.kind is StepKind.PROMPT:
            yield (prompt := each), prompt
        elif prompt and is_last and each.step.kind is StepKind.MESSAGE and not each.is_narration:
            yield each, prompt


@dataclass(frozen=True)
class _Writer:
    owner: str
    redactor: Redactor
    clock: Clock

    def records(
        self,
        engine: Engine,
        session: StoredSession,
        steps: Sequence[StoredStep],
        turns: SessionTurns,
        start: datetime,
    ) -> Iterator[ArchiveRecord]:
        for said, prompt in conversation_in(steps):
            others = any(each.foreign or turns.is_allys(each.at) for each in (said, prompt))
            if said.at >= start and not others:
                yield self._record(engine, session, said, prompt)

    def problem(self, engine: Engine, session: StoredSession, error: Exception) -> EngineProblem:
        title, cause = (self.redactor.text(each) for each in (session.title, str(error)))
        words = f"The session “{clip_name(title)}” is left out. {clip(cause, REPORTED_CHARACTERS)}"
        return EngineProblem(engine=engine, message=words)

    def _record(
        self, engine: Engine, session: StoredSession, said: StoredStep, prompt: StoredStep
    ) -> ArchiveRecord:
        """A turn counts as a run. Ids follow from time and text, so a copy has its original's."""
        at, run_id = said.at.astimezone(self.clock.now().tzinfo), _name_of(prompt)
        typed = said is prompt
        return ArchiveRecord(
            id=f"{archive.run_source(at.date(), run_id)}.{_name_of(said)[:8]}",
            at=at,
            kind=RecordKind.INPUT if typed else RecordKind.OUTPUT,
            state=None if typed else "reply",
            agent=engine,
            owner=self.owner,
            guest=False,
            place=TERMINAL,
            conversation_id=TERMINAL,
            session_id=session.id,
            run_id=run_id,
            author=self.owner if typed else engine,
            principal=self.owner,
            text=clip(self.redactor.text(said.step.output), archive.MOST_CHARACTERS),
        )


def _name_of(said: StoredStep) -> str:
    return sha256(f"{said.at.timestamp()} {said.step.output}".encode()).hexdigest()[:32]
