"""Answering clicks on cards: each as whoever clicked, and once."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import structlog

from ally.protocol.workdirs import Delivered
from ally.server.chat.inbox.queries import access_entry
from ally.server.core.errors import NotFound, Refused
from ally.server.core.limits import RateLimits
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.accounts import linked_actor, private_chat_of, turn_away
from ally.server.integrations.bridges.inbound.buttons import press
from ally.server.integrations.bridges.inbound.commands import caller_for
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.outbound.cards import DONE, approval_of, entry_card
from ally.server.integrations.bridges.outbox import revise, say
from ally.server.integrations.bridges.outgoing import ButtonAction, OnEntry, Resume
from ally.server.integrations.bridges.refusals import WordedRefusal, word_refusal
from ally.server.integrations.bridges.service import Click, ClickAnswer, Tone
from ally.server.integrations.bridges.tables import BridgeRecord
from ally.server.integrations.commands.catalogue import run_command
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.tasks.delivery.resolve import resolve_branch

log = structlog.get_logger(__name__)
_NOT_YOURS = Phrase("This card is for someone else.", "这张卡片是给别人的。")
_ALREADY = Phrase("This has been dealt with already.", "这件事已经处理过了。")
_RESOLVING = Phrase(
    "I am bringing the base in, and will say how that went.", "正在合入基础分支，稍后告诉你结果。"
)
_BROUGHT_IN = Phrase(
    "{name} now has its base, with no conflict.", "{name} 已合入基础分支，没有冲突。"
)
_SENT_BACK = Phrase(
    "{name} conflicts with its base, so its task has gone back to be resolved.",
    "{name} 与基础分支有冲突，任务已退回处理。",
)


@dataclass(frozen=True)
class Clicks:
    lease: Lease
    limits: RateLimits
    # By branch. Resolving waits for a machine, which takes longer than a service waits for us.
    under_way: dict[str, asyncio.Task[None]] = field(default_factory=dict)

    async def answer(self, click: Click) -> ClickAnswer:
        if click.from_guest:
            return ClickAnswer(await self.lease.write(turn_away, click.user_id), Tone.REFUSED)
        try:
            if isinstance(click.action, Resume):
                return await self._resume(click, click.action)
            answer = await self.lease.write(_on_entry, click, click.action)
        except Refused as refused:
            person = await self.lease.read(linked_actor, click.user_id)
            return ClickAnswer(word_refusal(refused, person), Tone.REFUSED)
        branch_id = click.action.branch_id or ""
        if answer is None and branch_id not in self.under_way:
            self.under_way[branch_id] = asyncio.create_task(self._resolve(click, branch_id))
        return answer or await self.lease.read(_note, click, _RESOLVING)

    async def _resume(self, click: Click, action: Resume) -> ClickAnswer:
        def command(tx: Transaction, bridge: BridgeRecord) -> str:
            if (actor := _clicker(tx, bridge, click)).member_id != action.person_id:
                raise WordedRefusal("not_your_card", _NOT_YOURS.say(actor.language))
            return f"/resume @{access_member(tx, action.agent_id).handle} {action.number}"

        caller = caller_for(self.lease, self.limits, click.user_id)
        answer = await run_command(caller, action.conversation_id, await self.lease.read(command))
        await self.lease.write(_tell, click, lambda _: answer.text)
        return replace(await self.lease.read(_note, click, DONE), tone=Tone.DONE)

    async def _resolve(self, click: Click, branch_id: str) -> None:
        """Bring a branch's base in, and say in the private chat how that went."""
        caller = caller_for(self.lease, self.limits, click.user_id)
        try:
            outcome: Delivered | Refused
            try:
                outcome = await resolve_branch(caller, branch_id)
            except Refused as refused:
                outcome = refused
            await self.lease.write(_tell, click, partial(_word_outcome, outcome))
        except Exception:
            log.exception("could not resolve a branch from its card")
        finally:
            del self.under_way[branch_id]


def _on_entry(
    tx: Transaction, bridge: BridgeRecord, click: Click, action: OnEntry
) -> ClickAnswer | None:
    """Do what a click asks. None if that is to resolve a branch, which no transaction can do."""
    actor = _clicker(tx, bridge, click)
    try:
        entry = access_entry(tx, actor, action.entry_id)
    except NotFound:
        raise WordedRefusal("not_your_card", _NOT_YOURS.say(actor.language)) from None
    approval = approval_of(tx, entry)
    if not approval.pending if approval else entry.done:
        card = entry_card(tx, actor, entry)
        if to := private_chat_of(tx, bridge, actor.member_id):  # Its card was behind.
            revise(tx, bridge, replace(to, subject_id=entry.id), card)
        return ClickAnswer(_ALREADY.say(actor.language), Tone.NOTE, card)
    if action.deed is ButtonAction.RESOLVE:
        return None
    press(tx, bridge, actor, entry, action, click.typed)
    entry = access_entry(tx, actor, entry.id)
    settled = entry_card(tx, actor, entry) if approval or entry.done else None
    return ClickAnswer(DONE.say(actor.language), Tone.DONE, settled)


def _note(tx: Transaction, bridge: BridgeRecord, click: Click, phrase: Phrase) -> ClickAnswer:
    return ClickAnswer(phrase.say(_clicker(tx, bridge, click).language), Tone.NOTE)


def _tell(
    tx: Transaction, bridge: BridgeRecord, click: Click, word: Callable[[Actor], str]
) -> None:
    actor = _clicker(tx, bridge, click)
    if to := private_chat_of(tx, bridge, actor.member_id):
        say(tx, bridge, to, word(actor))


def _word_outcome(outcome: Delivered | Refused, actor: Actor) -> str:
    if isinstance(outcome, Refused):
        return word_refusal(outcome, actor)
    phrase = _SENT_BACK if outcome.branch.conflicts else _BROUGHT_IN
    said = phrase.say(actor.language, name=as_text(outcome.branch.name))
    return f"{said} {as_text(outcome.problem)}".strip()


def _clicker(tx: Transaction, bridge: BridgeRecord, click: Click) -> Actor:
    if (actor := linked_actor(tx, bridge, click.user_id)) is None:
        raise WordedRefusal("not_your_card", wording.bilingually(bridge, _NOT_YOURS))
    return actor
