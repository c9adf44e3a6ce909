"""Reading a past session's subagents from the engine's replay of it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.connection import Connection, UpdateHandler
from ally.daemon.engines.acp.transcript import Transcript
from ally.protocol.errands.engines import FoundSubagent, FoundSubagents, ListSubagents, StreamPage
from ally.protocol.runs import Step
from ally.protocol.subagents import Integrity

MOST_SUBAGENTS = 5000


class Replay(UpdateHandler):
    def __init__(self, root: str, folder: Path, *, keeps_thoughts: bool) -> None:
        self.steps: dict[str | None, dict[str, Step]] = defaultdict(dict)
        self.subagents: dict[str, FoundSubagent] = {}
        self._root, self._folder = root, folder
        self._transcript = Transcript(root, folder, self, keeps_thoughts=keeps_thoughts)

    async def load(self, engine: Connection, settings: dict[str, Any]) -> None:
        engine.handler = self
        loading = engine.agent.load_session(str(self._folder), self._root, **settings)
        await engine.during(engine.request(loading))
        self._transcript.finish()

    def handle_update(self, session_id: str, update: object) -> None:
        self._transcript.handle_update(session_id, update)

    def step_taken(self, step: Step, subagent_id: str | None = None) -> None:
        self.steps[subagent_id][step.key] = step

    def subagent_seen(self, subagent: FoundSubagent) -> None:
        self.subagents[subagent.engine_id] = subagent

    def text_written(self, text: str) -> None: ...

    def compacted(self) -> None: ...


def one_page(
    found: Iterable[FoundSubagent], page: ListSubagents, fault: str = ""
) -> FoundSubagents:
    """Put all subagents on one page, since each further page would cost a start of the engine."""
    items = list(found)
    if len(items) > MOST_SUBAGENTS:
        fault = fault or f"Only the first {MOST_SUBAGENTS} are shown."
    whole = StreamPage(integrity=Integrity.COMPLETE)
    read = StreamPage(integrity=Integrity.PARTIAL, detail=fault) if fault else whole
    return FoundSubagents(
        items=items[:MOST_SUBAGENTS],
        current=whole if page.current is None else read,
        archived=whole if page.archived is None else read,
    )
