"""Following one turn of Codex, from its input to its final text."""

import asyncio
from base64 import b64encode
from collections.abc import Coroutine, Sequence
from typing import NoReturn

from pydantic import JsonValue

from ally.concurrency import cancel_all, until_first_ends
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.approvals import Approvals, report_unanswered
from ally.daemon.engines.codex.failures import failed_by, refuses_summaries, words_of
from ally.daemon.engines.codex.reply import Messages
from ally.daemon.engines.codex.rpc import Message, RequestRefused, Rpc
from ally.daemon.engines.codex.steps import notice_of
from ally.daemon.engines.codex.subagents import LiveSubagents
from ally.daemon.engines.codex.tokens import TokenCounter
from ally.daemon.engines.codex.transcript import Transcript
from ally.daemon.engines.interface import Listener, Picture, Turn
from ally.daemon.engines.notices import notice
from ally.daemon.hosting.unanswered import Unanswered
from ally.protocol.runs import Failure, Notice

METHOD_NOT_FOUND = -32601
ANSWER_SECONDS = 120

_CLOSES_QUESTION = "\n\nThis closes your open question. If it is not answered, ask it again."
_NO_ANSWER_YET = (
    "From Ally: your message is posted, and no answer has come into this turn. If you are waiting "
    "for one, end your turn. It wakes you again."
)


class TurnFollower:
    def __init__(self, rpc: Rpc, thread: wire.Thread, turn: Turn, listener: Listener) -> None:
        self._rpc = rpc
        self._thread_id = thread.id
        self._turn = turn
        self._listener = listener
        self._turn_id = ""
        self._has_begun = False
        # Held while more input is on its way, so that the turn is not taken for over meanwhile.
        self._speaking = asyncio.Lock()
        self._approvals: dict[str, Approvals] = {}
        self._tokens = TokenCounter(thread.model)
        self._subagents = LiveSubagents(rpc, listener, self._tokens.thread_seen)
        self._transcript = Transcript(thread.id, turn.workdir.folder, listener, self._subagents)
        self._limits = wire.Limits()
        self._messages = Messages(listener)
        self._asleep = asyncio.Event()
        self._asks_for_summaries = False
        self._waits: dict[object, asyncio.Task[None]] = {}
        self._faults: asyncio.Queue[BaseException] = asyncio.Queue()

    async def run(self, *, ask_for_summaries: bool) -> str:
        self._asks_for_summaries = ask_for_summaries
        summary = {"summary": "auto"} if ask_for_summaries else {}
        given = _input(self._turn.prompt, self._turn.pictures)
        await self._start("turn/start", {"input": given, **summary})
        return await self._follow()

    async def review(self, target: dict[str, object]) -> str:
        await self._start("review/start", {"target": target})
        return await self._follow()

    async def _say(self, text: str) -> None:
        """Start a turn, or add to the one that is running."""
        await self._start("turn/start", {"input": _input(text, [])})

    async def _start(self, method: str, params: dict[str, object]) -> None:
        async with self._speaking:
            answer = await self._rpc.request(method, {"threadId": self._thread_id, **params})
            self._turn_id = wire.TurnOpened.model_validate(answer).turn.id

    async def _follow(self) -> str:
        self._listener.turn_started(self._thread_id)
        self._wait("steering", self._steer())
        try:
            with self._messages.reply.posted_on_failure():
                text = await until_first_ends(self._until_end(), self._raise_fault())
        finally:
            await cancel_all(*self._waits.values())
        await self._listener.turn_ended(self._left_running)
        return text

    async def _left_running(self) -> list[str]:
        found = await self._turn.sandbox.left_running()
        if found or not self._transcript.open_commands:
            return found
        # Outside Ally's sandbox, a command that Codex still holds looks like a helper of its own.
        try:
            answer = await self._rpc.request(
                "thread/backgroundTerminals/list", {"threadId": self._thread_id}
            )
        except RequestRefused:  # The method is experimental, and the reply matters more.
            return []
        return [str(row["command"]) for row in wire.Listing.model_validate(answer).data]

    async def _until_end(self) -> str:
        result = await self._next_result()
        if self._asks_for_summaries and result.error and refuses_summaries(result.error):
            # The thread has the prompt already.
            await self._start("turn/start", {"input": [], "summary": "none"})
            result = await self._next_result()
        return self._outcome(result)

    async def _next_result(self) -> wire.TurnResult:
        while True:
            message = await self._rpc.inbox.get()
            await self._handle(message)
            if message.method == "turn/completed":
                result = wire.TurnEvent.model_validate(message.params).turn
                async with self._speaking:
                    if result.id == self._turn_id:
                        return result

    def _outcome(self, result: wire.TurnResult) -> str:
        if result.error:
            raise failed_by(result.error, self._limits)
        if result.status != "completed":
            raise AttemptFailed(Failure.ENGINE_ERROR, f"Codex's turn ended as {result.status}.")
        return self._messages.text()

    async def _steer(self) -> None:
        while True:
            steering = await self._listener.next_steering()
            async with self._speaking:
                which = {"threadId": self._thread_id, "expectedTurnId": self._turn_id}
                asked = self._messages.open_questions
                given = _input(steering.prompt + _CLOSES_QUESTION * bool(asked), steering.pictures)
                more = {"input": given, "clientUserMessageId": steering.key}
                self._messages.steering_keys.add(steering.key)
                try:
                    await self._rpc.request("turn/steer", {**which, **more})
                except RequestRefused:  # The turn has just ended.
                    self._listener.steered(steering, taken=False)
                else:
                    self._listener.steered(steering, taken=True)
                    self._withdraw(asked & self._messages.open_questions)

    def _withdraw(self, question_ids: set[str]) -> None:
        """Close questions that a person has replied to in the chat, and not on their card."""
        for each in question_ids:
            self._messages.settle(each)
            self._waits[each].cancel()

    async def _handle(self, message: Message) -> None:
        thread_id = wire.AnyEvent.model_validate(message.params or {}).thread_id or self._thread_id
        at_work = message.id is not None or (message.method or "").startswith(("turn/", "item/"))
        if at_work and thread_id != self._thread_id:
            await self._subagents.register(thread_id)
        if message.id is not None:
            self._wait(message.id, self._serve(thread_id, message))
        else:
            self._note(thread_id, message)

    def _note(self, thread_id: str, message: Message) -> None:
        match message.method:
            case "serverRequest/resolved":
                request_id = wire.RequestResolved.model_validate(message.params).request_id
                if wait := self._waits.get(request_id):
                    wait.cancel()
            case "item/started" | "item/completed":
                item = wire.ItemEvent.model_validate(message.params).item
                self._note_item(thread_id, item, completed=message.method == "item/completed")
            case "item/agentMessage/delta" if thread_id == self._thread_id:
                self._messages.write(wire.TextDelta.model_validate(message.params).delta)
            case "error":
                self._note_error(thread_id, wire.ErrorEvent.model_validate(message.params))
            case _ if step := notice_of(message.method, message.params):
                self._listener.step_taken(step)
                self._note_state(thread_id, message)
            case _:
                self._note_state(thread_id, message)

    def _note_state(self, thread_id: str, message: Message) -> None:
        match message.method:
            case "turn/started":
                self._has_begun = True
                self._tokens.turn_started(wire.TurnEvent.model_validate(message.params).turn.id)
            case "turn/completed":
                result = wire.TurnEvent.model_validate(message.params).turn
                self._subagents.turn_ended(thread_id, result)
            case "thread/status/changed":
                status = wire.StatusEvent.model_validate(message.params).status
                self._subagents.status_changed(thread_id, status)
            case "thread/tokenUsage/updated":
                if used := self._tokens.read(wire.UsageEvent.model_validate(message.params)):
                    self._listener.tokens_used(used)
            case "model/rerouted":
                self._tokens.turn_rerouted(wire.Rerouted.model_validate(message.params))
            case "account/rateLimits/updated":
                self._limits = wire.LimitsEvent.model_validate(message.params).rate_limits

    def _note_error(self, thread_id: str, event: wire.ErrorEvent) -> None:
        if event.will_retry:
            self._transcript.record(thread_id, notice(Notice.RETRYING, words_of(event.error)))
        elif not self._has_begun:  # Then no end of the turn follows.
            raise failed_by(event.error, self._limits)

    def _note_item(self, thread_id: str, raw: dict[str, JsonValue], *, completed: bool) -> None:
        own = thread_id == self._thread_id
        if own and completed and raw.get("type") == "userMessage":
            self._messages.input_read(wire.InputItem.model_validate(raw))
        if own and completed and raw.get("type") == "contextCompaction":
            self._listener.compacted()
        if (item := wire.known_item(raw)) is None:
            return
        if isinstance(item, wire.FileChangeItem):
            item = self._approvals_of(thread_id).proposed(item)
        if own:
            self._note_own(item, completed=completed)
        self._transcript.handle_item(thread_id, item, completed=completed)

    def _note_own(self, item: wire.Item, *, completed: bool) -> None:
        self._messages.handle_item(item, completed=completed)
        match item:
            case wire.MessageItem(delivery="async") if completed:
                self._wait(item.id, self._ask_async(item) if item.asks_async else self._end_wait())
            case wire.SleepItem() if completed:
                self._asleep.clear()
            case wire.SleepItem():
                self._asleep.set()

    def _approvals_of(self, thread_id: str) -> Approvals:
        fresh = Approvals(self._turn, self._listener, self._subagents.name_of(thread_id))
        return self._approvals.setdefault(thread_id, fresh)

    async def _serve(self, thread_id: str, request: Message) -> None:
        try:
            reply = await self._approvals_of(thread_id).reply_to(request)
        except Unanswered as unanswered:
            subagent = self._subagents.name_of(thread_id)
            await report_unanswered(self._rpc, self._thread_id, request, unanswered, subagent)
            return
        if reply is not None:
            self._rpc.reply(request, reply)
        else:
            message = "Ally does not answer this request."
            self._rpc.reply_with_error(request, METHOD_NOT_FOUND, message)

    async def _ask_async(self, item: wire.MessageItem) -> None:
        answer = await self._approvals_of(self._thread_id).answer_async_questions(
            item.questions or []
        )
        self._messages.settle(item.id)
        if answer:
            await self._say(answer)

    async def _end_wait(self) -> None:
        """Wake a model that has slept for long after a message, since it holds its workdir."""
        steers = len(self._messages.steering_keys)
        await asyncio.sleep(ANSWER_SECONDS)
        await self._asleep.wait()
        if len(self._messages.steering_keys) == steers:
            await self._say(_NO_ANSWER_YET)

    def _wait(self, key: object, job: Coroutine[None, None, None]) -> None:
        """Run a job that waits for a person in the background, while the turn's events go on."""
        self._waits[key] = asyncio.create_task(job)
        self._waits[key].add_done_callback(self._pass_on_error)

    def _pass_on_error(self, wait: asyncio.Task[None]) -> None:
        if not wait.cancelled() and (error := wait.exception()):
            self._faults.put_nowait(error)

    async def _raise_fault(self) -> NoReturn:
        raise await self._faults.get()


def _input(text: str, pictures: Sequence[Picture]) -> list[dict[str, str]]:
    images = [{"type": "image", "url": _data_url(picture)} for picture in pictures]
    return [{"type": "text", "text": text}, *images]


def _data_url(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{b64encode(picture.content).decode()}"
