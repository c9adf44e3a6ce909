"""Turning what happens in an attempt into updates for the server, with secrets hidden."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4

from ally.daemon.core.clock import Stopwatch
from ally.daemon.core.redaction import MAX_TEXT, Redactor, clip, clip_name, clip_review, clip_step
from ally.daemon.engines.interface import FindCommands, Picture, Steering
from ally.daemon.engines.notices import notice
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.hosting.leftovers import uses_background
from ally.daemon.memory.run_memory import RunMemory
from ally.daemon.runs.outbox import Outbox
from ally.daemon.runs.text_streams import TextStreams
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.link import MAX_FRAME_BYTES
from ally.protocol.link.frames import StreamedText
from ally.protocol.link.updates import (
    ApprovalAsked,
    ApprovalWithdrawn,
    Completed,
    Ending,
    Said,
    Steered,
    StepTaken,
    SubagentSeen,
    TokensUsed,
    TurnStarted,
    UpdateBody,
    WorkdirUpdate,
)
from ally.protocol.runs import Answer, ApprovalRequest, Decision, Notice, Step, StepKind, StepState
from ally.protocol.silence import SILENCE, without_silence
from ally.protocol.subagents import SubagentState

MAX_APPROVAL_BYTES = 2**20
MAX_REPLY_BYTES = MAX_FRAME_BYTES - 2**10
# JSON spends at most six bytes on a character.
SAFE_CHARACTERS = MAX_REPLY_BYTES // 7

_AT_WORK = (SubagentState.RUNNING, SubagentState.WAITING_FOR_APPROVAL)


class UpdatePublisher:
    """The `Listener` that an engine is given. All of an attempt's updates pass through it."""

    def __init__(
        self,
        attempt_id: str,
        outbox: Outbox,
        streams: TextStreams,
        stopwatch: Stopwatch,
        redactor: Redactor,
        memory: RunMemory,
        bindings: SessionBindings,
    ) -> None:
        self.pictures: list[Picture] = []  # For the reply.
        self.has_left_work = False  # Whether its last turn ended with something still at work.
        self.has_ended = False
        self._bindings = bindings
        self._memory = memory
        self._attempt_id = attempt_id
        self._outbox = outbox
        self._streams = streams
        self._stopwatch = stopwatch
        self._redactor = redactor
        self._running: dict[tuple[str | None, str], Step] = {}
        self._waiting: dict[str, asyncio.Future[Answer]] = {}
        self._subagents: dict[str, FoundSubagent] = {}
        self._used_background = False
        self._has_acted = False  # A turn of words alone has started nothing to look for.
        self._session_id: str | None = None
        self._tokens: TokensUsed | None = None
        self._earlier_tokens: TokensUsed | None = None  # Of the attempt's earlier turns.
        self._steerings: asyncio.Queue[Steering] = asyncio.Queue()
        self._unanswered_steers: list[str] = []

    def session_opened(self, engine_session_id: str) -> None:
        self._memory.session_opened(engine_session_id)

    def turn_started(self, engine_session_id: str) -> None:
        started = TurnStarted(engine_session_id=engine_session_id)
        self._bindings.add(engine_session_id)  # First, so the server knows of none that is unbound.
        self._session_id = engine_session_id
        self._publish(started)

    def begin_another_turn(self) -> str | None:
        """Start counting tokens on top of those so far, and return the last turn's session."""
        self._earlier_tokens = self._tokens
        return self._session_id

    def workdir_changed(self, work: WorkdirUpdate) -> None:
        self._publish(self._redactor.model(work))

    def text_written(self, text: str) -> None:
        silent = SILENCE.startswith(text.strip("` \n").lower())
        shown = "" if silent else self._redactor.unfinished(text)[-MAX_TEXT:]
        self._streams.write(StreamedText(attempt_id=self._attempt_id, text=shown))

    def post(self, text: str, file_ids: Sequence[str] = ()) -> None:
        if (text := without_silence(self._redactor.text(text))) or file_ids:
            self._publish(Said(text=clip(text, SAFE_CHARACTERS), file_ids=list(file_ids)))

    def picture_made(self, picture: Picture) -> None:
        if self._redactor.finds(picture.content):
            self.show_error("A generated image is not attached, because it holds a key or a token.")
        elif picture not in self.pictures:
            self.pictures.append(picture)

    async def turn_ended(self, find_left_running: FindCommands) -> None:
        """Name what is ended. If the model meant it to last, the step's key tells the chat too.

        Tools start daemons of their own, as Gradle and `gpg` do, and nobody waits for those.
        """
        left_running = await find_left_running() if self._has_acted else []
        subagents = [each.name for each in self._subagents.values() if each.state in _AT_WORK]
        still_open = any(step.kind is StepKind.COMMAND for step in self._running.values())
        key = Notice.LEFT_RUNNING if subagents or still_open or self._used_background else ""
        self.has_left_work = bool(left_running or subagents or still_open)
        if ended := dict.fromkeys([*left_running, *subagents]):
            self.step_taken(notice(Notice.LEFT_RUNNING, "\n".join(ended), key=key))

    def step_taken(self, step: Step, subagent_id: str | None = None) -> None:
        self._has_acted |= step.kind in (StepKind.COMMAND, StepKind.TOOL)
        self._used_background |= step.kind is StepKind.COMMAND and uses_background(step.input)
        # Secrets go first, as clipping could leave half of one.
        step = clip_step(self._redactor.model(step))
        self._running.pop((subagent_id, step.key), None)
        if step.state is StepState.RUNNING:
            self._running[subagent_id, step.key] = step
        self._publish(StepTaken(step=step, subagent_id=subagent_id))

    def show_error(self, sentence: str) -> None:
        self.step_taken(
            Step(key=uuid4().hex, kind=StepKind.ERROR, state=StepState.FAILED, output=sentence)
        )

    def subagent_seen(self, subagent: FoundSubagent) -> None:
        name = clip_name(self._redactor.text(subagent.name))
        subagent = subagent.model_copy(update={"name": name})
        if subagent != self._subagents.get(subagent.engine_id):
            self._subagents[subagent.engine_id] = subagent
            self._publish(SubagentSeen(subagent=subagent))

    def tokens_used(self, tokens: TokensUsed) -> None:
        tokens = tokens.plus(self._earlier_tokens) if self._earlier_tokens else tokens
        if tokens != self._tokens:
            self._tokens = tokens
            self._publish(tokens)

    def compacted(self) -> None:
        self._memory.compacted()
        self.step_taken(notice(Notice.COMPACTED))

    def expect_steering(self, key: str) -> None:
        """Note a steer that needs one answer: the engine's, or else a no just before the ending."""
        self._unanswered_steers.append(key)

    def offer(self, steering: Steering) -> None:
        self._steerings.put_nowait(steering)

    async def next_steering(self) -> Steering:
        return await self._steerings.get()

    def steered(self, steering: Steering, *, taken: bool) -> None:
        if steering.key in self._unanswered_steers:
            self._unanswered_steers.remove(steering.key)
            self._publish(Steered(key=steering.key, taken=taken))

    async def ask(self, request: ApprovalRequest, branch: str = "") -> Answer:
        if _size(request) > MAX_APPROVAL_BYTES:
            self.show_error("An action was denied, because it is too large to show in full.")
            return Answer(decision=Decision.DENY)
        key = uuid4().hex
        self._waiting[key] = asyncio.get_running_loop().create_future()
        self._publish(ApprovalAsked(key=key, request=self._redactor.model(request), branch=branch))
        try:
            with self._stopwatch.paused():
                return await self._waiting[key]
        finally:
            if self._waiting.pop(key, None):
                self._publish(ApprovalWithdrawn(key=key))

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Stop the attempt's clock while it waits for the answer to another run's request."""
        step = notice(Notice.WAITING_FOR_SETTINGS, state=StepState.RUNNING)
        self.step_taken(step)
        with self._stopwatch.paused():
            yield
        self.step_taken(step.model_copy(update={"state": StepState.DONE}))

    def resolve(self, key: str, answer: Answer) -> None:
        """Pass a person's answer to the waiting approval.

        A repeated or late one changes nothing.
        """
        if key in self._waiting and not self._waiting[key].done():
            self._waiting.pop(key).set_result(answer)
            self._memory.answered(key, answer)

    def ended(self, ending: Ending) -> None:
        self._streams.drop(self._attempt_id)
        self._settle()
        ending = self._redactor.model(ending)
        if not isinstance(ending, Completed):
            ending = ending.model_copy(update={"detail": clip(ending.detail, 4000)})
        elif ending.review:
            ending = Completed(text=clip(ending.text), review=clip_review(ending.review))
        elif _size(ending) > MAX_REPLY_BYTES:
            ending = ending.model_copy(update={"text": clip(ending.text, SAFE_CHARACTERS)})
        self._publish(ending)
        self.has_ended = True

    def _settle(self) -> None:
        """Mark running steps as failed and open steers as not taken, since the turn is over."""
        for (subagent_id, _), step in self._running.items():
            failed = step.model_copy(update={"state": StepState.FAILED})
            self._publish(StepTaken(step=failed, subagent_id=subagent_id))
        for key in self._unanswered_steers:
            self._publish(Steered(key=key, taken=False))

    def _publish(self, body: UpdateBody) -> None:
        """Store an update. What an engine's exit sets off comes too late for the transcript."""
        if not self.has_ended:
            self._memory.observe(body)
            self._outbox.append(self._attempt_id, body)


def _size(model: ApprovalRequest | Completed) -> int:
    return len(model.model_dump_json().encode())
