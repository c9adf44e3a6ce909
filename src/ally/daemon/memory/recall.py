"""What a run is given of memory. It is worked out again only if a file that it rests on changed."""

import time
from dataclasses import dataclass
from functools import lru_cache

from ally.daemon.memory.contents import CORE, DAILY, LEDGER, TOPICS, MemoryContents
from ally.daemon.memory.excerpt import excerpt
from ally.daemon.memory.journal import JOURNAL
from ally.daemon.memory.places import Readable
from ally.daemon.memory.prompt import LATEST_DAYS, latest_days, memory_prompt
from ally.daemon.memory.store import Store

# Some file systems keep times to two seconds, so a younger file can change and look the same.
SETTLED_SECONDS = 2.5


@dataclass(frozen=True)
class Recalled:
    text: str
    places: tuple[str, ...]  # Of all that its readers may be told.


def recall(store: Store, readable: Readable) -> Recalled:
    """Find what a run with these readers is given. It blocks."""
    return _recaller(store, readable).recall()


@dataclass(frozen=True)
class _Stamp:
    """It differs after any change to a file, or to the names in a folder."""

    inode: int
    size: int
    changed_ns: int


class _Recaller:
    def __init__(self, store: Store, readable: Readable) -> None:
        self._store, self._readable = store, readable
        self._last: tuple[Recalled, dict[str, _Stamp | None]] | None = None

    def recall(self) -> Recalled:
        if (last := self._last) and not self._store.history.is_wiped(self._store.folder):
            recalled, stamps = last
            if all(self._stamp(path) == stamp for path, stamp in stamps.items()):
                return recalled
        return self._read()

    def _read(self) -> Recalled:
        settled_ns = (time.time() - SETTLED_SECONDS) * 10**9
        told = excerpt(self._store.read(), self._readable)
        text = memory_prompt(told, has_files=self._readable is None)
        recalled = Recalled(text, tuple(told.places))
        stamps = {path: self._stamp(path) for path in _paths_behind(told)}
        is_settled = all(stamp.changed_ns < settled_ns for stamp in stamps.values() if stamp)
        self._last = (recalled, stamps) if is_settled else None
        return recalled

    def _stamp(self, path: str) -> _Stamp | None:
        try:
            status = (self._store.folder.root / path).lstat()
        except FileNotFoundError:
            return None
        return _Stamp(status.st_ino, status.st_size, status.st_ctime_ns)


_recaller = lru_cache(maxsize=32)(_Recaller)


def _paths_behind(told: MemoryContents) -> list[str]:
    """The files and folders that a prompt rests on. No note older than its own can change it."""
    quoted = latest_days(told)
    days = [day for day in told.days if len(quoted) < LATEST_DAYS or day >= quoted[-1]]
    folders = [*(path.rpartition("/")[0] for path in (LEDGER, CORE)), TOPICS, DAILY]
    return [JOURNAL, LEDGER, CORE, *told.topics, *days, *folders]
