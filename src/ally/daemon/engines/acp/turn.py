"""One turn of an ACP engine. Subclasses fill in what the protocol leaves to each engine."""

from __future__ import annotations

import asyncio
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ally.concurrency import cancel_all
from ally.daemon.core.errors import AttemptFailed, AttemptInterrupted
from ally.daemon.engines.acp.actions import ToolAction, is_allowed
from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.connection import (
    LOGIN_REQUIRED,
    Connection,
    RequestRefused,
    UpdateHandler,
)
from ally.daemon.engines.acp.failures import failure_of
from ally.daemon.engines.acp.requests import action_of, filled_in, questions_in
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.acp.sessions import Session, agents_servers, ally_server, open_session
from ally.daemon.engines.acp.transcript import Transcript
from ally.daemon.engines.approvals import ask_questions
from ally.daemon.engines.interface import Listener, Picture, Steering, Turn
from ally.daemon.engines.tokens import add_up, model_name
from ally.protocol.link.updates import Interruption, ModelTokens
from ally.protocol.runs import Failure

CANCEL_SECONDS = 2

_CUT_SHORT = {
    "max_tokens": "The answer was cut off at the model's limit on output.",
    "max_turn_requests": "The turn was cut off at the engine's limit on steps.",
    "refusal": "The model refused to go on.",
    "cancelled": "The engine cancelled the turn.",
}


class AcpTurn(UpdateHandler):
    keeps_thoughts = False
    session: Session
    transcript: Transcript

    def __init__(self, engine: Connection, turn: Turn, listener: Listener) -> None:
        self.engine = engine
        self.turn = turn
        self.listener = listener
        self.folder = turn.workdir.folder
        self._prompts: list[asyncio.Task[acp.PromptResponse]] = []
        self._started = asyncio.Event()

    async def run(self) -> str:
        self.session = await self._open()
        await self.configure()
        self.transcript = Transcript(
            self.session.id,
            self.folder,
            self.listener,
            keeps_thoughts=self.keeps_thoughts,
            post=self.listener.post,
        )
        # Not before now, since an engine may replay the session's history as it resumes.
        self.engine.handler = self
        try:
            with self.transcript.reply.posted_on_failure():
                response = await self.engine.during(self.converse())
        except RequestRefused as refusal:
            raise self.failure(refusal) from None
        finally:
            self.engine.handler = UpdateHandler()
            self.transcript.finish()
            await self._cancel()
        self.begin()
        self.count_tokens(response)
        await self.listener.turn_ended(self.turn.sandbox.left_running)
        return self._reply(response)

    def session_settings(self) -> dict[str, Any]:
        servers = [ally_server(self.engine, self.turn.tools), *agents_servers(self.turn)]
        settings: dict[str, Any] = {"mcp_servers": servers}
        if self.engine.session_capabilities.system_prompt:
            content = self.blocks(self.turn.instructions, [])
            settings["system_prompt"] = acp.schema.SystemPrompt(mode="append", content=content)
        return settings

    def first_prompt(self) -> str:
        if self.engine.session_capabilities.system_prompt:
            return self.turn.prompt
        return f"{self.turn.instructions}\n\n{self.turn.prompt}"

    def is_lost(self, refusal: RequestRefused) -> bool:
        """Whether a refusal to resume is the session's fault, so that a new one may do better."""
        return refusal.code != LOGIN_REQUIRED

    async def configure(self) -> None:
        if self.turn.model:
            await self._choose_model(self.turn.model)
        if self.turn.effort in self.session.choices("thought_level"):
            await self.session.choose("thought_level", str(self.turn.effort))
        elif self.turn.effort:
            self.listener.show_error(f"This model has no effort level '{self.turn.effort}'.")

    async def converse(self) -> acp.PromptResponse:
        self.prompt(self.first_prompt(), self.turn.pictures)
        steering = asyncio.create_task(self._take_steering())
        try:
            while pending := [prompt for prompt in self._prompts if not prompt.done()]:
                await asyncio.wait(pending)
        finally:
            steering.cancel()
        return [prompt.result() for prompt in self._prompts][-1]

    async def steer(self, steering: Steering) -> bool:
        """Add a message to the running turn, and return whether it was taken. Plain ACP cannot."""
        return False

    def count_tokens(self, response: acp.PromptResponse) -> None:
        """Pass on the turn's token use.

        It counts as partial, since engines differ on what ACP's figure covers.
        """
        if usage := response.usage:
            cached, stored = usage.cached_read_tokens or 0, usage.cached_write_tokens or 0
            tokens = ModelTokens(
                model=model_name(self.session.chosen("model")),
                input=usage.input_tokens + cached + stored,
                cached=cached,
                cache_write=stored,
                output=usage.output_tokens + (usage.thought_tokens or 0),
            )
            self.listener.tokens_used(add_up([tokens], partial=True))

    def failure(self, refusal: RequestRefused) -> AttemptFailed:
        failure = failure_of(str(refusal))
        return AttemptFailed(failure, str(refusal)) if failure else refusal

    def begin(self) -> None:
        """Mark the turn as started, at the first sign that the engine has taken the prompt."""
        if not self._started.is_set():
            self._started.set()
            self.listener.turn_started(self.session.id)

    def prompt(self, text: str, pictures: Sequence[Picture]) -> None:
        call = self.engine.agent.prompt(self.session.id, self.blocks(text, pictures))
        self._prompts.append(asyncio.create_task(self.engine.request(call, None)))

    def blocks(self, text: str, pictures: Sequence[Picture]) -> list[Any]:
        can = self.engine.can.prompt_capabilities
        if pictures and not (can and can.image):
            self.listener.show_error(f"{self.engine.name} cannot see the attached images.")
            pictures = []
        images = [
            acp.schema.ImageContentBlock(
                type="image", mime_type=each.media_type, data=b64encode(each.content).decode()
            )
            for each in pictures
        ]
        return [acp.schema.TextContentBlock(type="text", text=text), *images]

    def handle_update(self, session_id: str, update: object) -> None:
        if isinstance(update, acp.schema.ContentChunk | acp.schema.ToolCall):
            self.begin()
        if isinstance(update, acp.schema.AgentMessageChunk) and session_id == self.session.id:
            self._keep_image(update.content)
        self.transcript.handle_update(session_id, update)

    async def allows(self, session_id: str, call: acp.schema.ToolCallUpdate) -> bool:
        known = self.transcript.call(session_id, call.tool_call_id)
        known.update(call)
        if known.ally_tool:
            return True
        subagent = self.transcript.name_of(session_id)
        action = await asyncio.to_thread(self.action_of, known, subagent)
        known.proposed = action.request.changes
        known.declined = not await is_allowed(self.turn, self.listener, action)
        return not known.declined

    def action_of(self, call: Call, subagent: str) -> ToolAction:
        """Classify a tool call that the engine asks about. It may block."""
        return action_of(call, self.turn.sandbox.approver, subagent)

    async def fill_in(self, message: str, form: acp.ElicitationMode) -> dict[str, Any] | None:
        if not isinstance(form, acp.ElicitationFormSessionMode):
            return None
        if not (questions := questions_in(message, form.requested_schema)):
            return None
        subagent = self.transcript.name_of(form.session_id)
        answers = await ask_questions(self.listener, questions, subagent)
        return filled_in(form.requested_schema, answers)

    def _keep_image(self, block: object) -> None:
        if not isinstance(block, acp.schema.ImageContentBlock):
            return
        try:
            self.listener.picture_made(Picture(block.mime_type, b64decode(block.data)))
        except ValueError:
            self.listener.show_error(f"{self.engine.name} sent an image that cannot be read.")

    async def _open(self) -> Session:
        try:
            session = await open_session(self.engine, self.turn, self.session_settings())
            self.listener.session_opened(session.id)
            return session
        except RequestRefused as refusal:
            if self.turn.engine_session_id and self.is_lost(refusal):
                raise AttemptInterrupted(Interruption.SESSION_LOST, str(refusal)) from None
            raise

    async def _choose_model(self, model: str) -> None:
        """Select a model.

        The engine is asked even for a name that it does not list, as an alias.
        """
        if not (choices := self.session.choices("model")):
            detail = f"{self.engine.name} offers no choice of model. Clear the agent's model."
            raise AttemptFailed(Failure.ENGINE_UNSUPPORTED, detail)
        try:
            await self.session.choose("model", model)
        except RequestRefused:
            detail = f"{self.engine.name} has no model {model}. It has: {', '.join(choices[:40])}."
            raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None

    async def _take_steering(self) -> None:
        await self._started.wait()
        with self.engine.noting_faults():
            while True:
                steering = await self.listener.next_steering()
                self.listener.steered(steering, taken=await self.steer(steering))

    async def _cancel(self) -> None:
        """Cancel open prompts.

        The engine gets a moment to stop its subagents, and to leave the session fit to resume.
        """
        try:
            if pending := [prompt for prompt in self._prompts if not prompt.done()]:
                with suppress(ConnectionError):
                    await self.engine.agent.cancel(self.session.id)
                await asyncio.wait(pending, timeout=CANCEL_SECONDS)
        finally:
            await cancel_all(*self._prompts)

    def _reply(self, response: acp.PromptResponse) -> str:
        reply = self.transcript.finish()
        if why := _CUT_SHORT.get(response.stop_reason):
            if not reply:
                raise AttemptFailed(Failure.ENGINE_ERROR, why)
            self.listener.show_error(why)
        return reply
