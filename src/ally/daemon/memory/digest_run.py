"""Running a digest as an attempt. The engine answers each part in a session of its own."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from ally.daemon.core.clock import Stopwatch
from ally.daemon.core.errors import AttemptEnded, AttemptFailed
from ally.daemon.core.redaction import Redactor
from ally.daemon.engines.interface import Driver, FindCommands, Listener, Picture, Steering, Turn
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.memory.digest import digest, record_result
from ally.daemon.memory.proposal import INSTRUCTIONS
from ally.daemon.memory.store import Store
from ally.errors import AllyError
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.link.orders import Digest, SharedChannels
from ally.protocol.link.updates import TokensUsed
from ally.protocol.runs import Answer, ApprovalRequest, Decision, Failure, Step


class DigestRun:
    def __init__(
        self, driver: Driver, launcher: Launcher, turn: Turn, run: Listener, stopwatch: Stopwatch
    ) -> None:
        self._driver = driver
        self._launcher = launcher
        self._turn = replace(turn, instructions=INSTRUCTIONS, engine_session_id=None)
        self._run = run
        self._stopwatch = stopwatch
        self._spent = TokensUsed(input=0, cached=0, output=0)

    async def run(
        self, store: Store, kind: Digest, shared: SharedChannels, redactor: Redactor
    ) -> str:
        try:
            done = await digest(store, kind, shared, self._ask)
        except (AttemptEnded, AllyError, OSError) as error:
            with suppress(AllyError, OSError):
                record_result(store, redactor.text(str(error)) or "The engine gave no answer.")
            if isinstance(error, AttemptEnded):
                raise
            raise AttemptFailed(Failure.ENGINE_ERROR, str(error)) from error
        record_result(store, None)
        return done

    async def _ask(self, prompt: str) -> str:
        """Have the engine answer one part.

        The time limit starts anew for each, so that no archive is too long to rebuild.
        """
        self._stopwatch.restart()
        part = _Part(self._run, self._spent)
        text = await self._driver.take_turn(
            self._launcher, replace(self._turn, prompt=prompt), part
        )
        await self._launcher.processes.end()
        self._spent = part.spent
        return text


class _Part:
    """The `Listener` of one part. Its session is never resumed, and nobody is there to ask."""

    def __init__(self, run: Listener, spent_before: TokensUsed) -> None:
        self.spent = self._before = spent_before
        self._run = run
        self._prefix = uuid4().hex[:8]

    def step_taken(self, step: Step, subagent_id: str | None = None) -> None:
        self._run.step_taken(step.model_copy(update={"key": self._prefix + step.key[-190:]}))

    def session_opened(self, engine_session_id: str) -> None:
        self._run.session_opened(engine_session_id)

    def turn_started(self, engine_session_id: str) -> None:
        """Tell the server of the session, so that it is not listed as a terminal's."""
        self._run.turn_started(engine_session_id)

    def show_error(self, sentence: str) -> None:
        self._run.show_error(sentence)

    def tokens_used(self, tokens: TokensUsed) -> None:
        self.spent = self._before.plus(tokens)
        self._run.tokens_used(self.spent)

    async def ask(self, request: ApprovalRequest) -> Answer:
        return Answer(decision=Decision.DENY)

    async def next_steering(self) -> Steering:
        return await asyncio.Future[Steering]()

    def text_written(self, text: str) -> None: ...

    def post(self, text: str) -> None: ...

    def picture_made(self, picture: Picture) -> None: ...

    async def turn_ended(self, find_left_running: FindCommands) -> None: ...

    def subagent_seen(self, subagent: FoundSubagent) -> None: ...

    def compacted(self) -> None: ...

    def steered(self, steering: Steering, *, taken: bool) -> None: ...
