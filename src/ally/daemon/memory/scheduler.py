"""Deciding when a project's nightly digest is due."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import structlog

from ally.daemon.core.clock import Clock
from ally.daemon.core.folders import Folder
from ally.daemon.memory.archive import ARCHIVE
from ally.daemon.memory.contents import LEDGER
from ally.daemon.memory.digest import waiting_days
from ally.daemon.memory.store import open_store
from ally.daemon.projects.registry import project_folders
from ally.daemon.projects.settings import read_project_settings
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.memory import Writer

log = structlog.get_logger()

LOOK_EVERY = timedelta(minutes=10)
FIRST_WAIT = timedelta(hours=1)
LONGEST_WAIT = timedelta(hours=24)


def is_due(oldest: date, now: datetime, digest_at: time) -> bool:
    """Whether a day's digest is due: from `digest_at` on the next day, however late it is."""
    return now.replace(tzinfo=None) >= datetime.combine(oldest + timedelta(1), digest_at, None)


@dataclass(frozen=True)
class _Asked:
    day: date
    at: datetime
    wait: timedelta


class DigestScheduler:
    def __init__(self, home: Home, clock: Clock) -> None:
        self._home = home
        self._clock = clock
        self._looked_at: datetime | None = None
        self._asked: dict[str, _Asked] = {}

    def due(self) -> list[str]:
        """The projects to ask a digest for now. It blocks, and is cheap to call often."""
        now = self._clock.now()
        if self._looked_at and abs(now - self._looked_at) < LOOK_EVERY:
            return []
        self._looked_at = now
        try:
            folders = project_folders(self._home)
        except (AllyError, OSError) as error:
            log.warning("memory cannot be digested", cause=str(error))
            return []
        return [
            project_id
            for project_id, folder in folders.items()
            if (day := self._due_day(project_id, Folder(folder), now))
            and self._may_ask(project_id, day, now)
        ]

    def _due_day(self, project_id: str, folder: Folder, now: datetime) -> date | None:
        try:
            if not (folder.has(ARCHIVE) or folder.has(LEDGER)):
                return None
            store = open_store(self._home, folder.root, self._clock)
            # Also with no nightly digest, since this look takes an editor's changes into history.
            with store.editing(Writer.DIGEST) as contents:
                settings = read_project_settings(folder).memory
                days = waiting_days(store, contents) if settings.nightly else []
        except (AllyError, OSError) as error:
            log.warning("memory cannot be digested", project_id=project_id, cause=str(error))
            return None
        return days[0] if days and is_due(days[0], now, settings.digest_at) else None

    def _may_ask(self, project_id: str, day: date, now: datetime) -> bool:
        """Whether it is time to ask for this day's digest.

        A day that still waits after a request has failed, for whatever reason, and each retry waits
        twice as long.
        """
        wait = FIRST_WAIT
        if (asked := self._asked.get(project_id)) and asked.day == day:
            if asked.at <= now < asked.at + asked.wait:
                return False
            wait = min(2 * asked.wait, LONGEST_WAIT)
        self._asked[project_id] = _Asked(day, now, wait)
        return True
