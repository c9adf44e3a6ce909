"""Applies one chat's arrivals in order. All fetching is done between the transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import structlog

from ally.protocol.sessions import CommandAnswer
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.files.blobs import Blob, receive_blob
from ally.server.chat.files.store import discard_blobs
from ally.server.core.errors import STORE_AWAY, FilesAway, RateLimited, Refused
from ally.server.core.limits import RateLimit, RateLimits
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import accounts, wording
from ally.server.integrations.bridges.faults import DOWNLOADING, LOOKING_UP, watching
from ally.server.integrations.bridges.inbound import arrivals, commands
from ally.server.integrations.bridges.inbound.catching_up import Gaps
from ally.server.integrations.bridges.inbound.commands import Typed
from ally.server.integrations.bridges.inbound.speech import (
    Extras,
    Speaker,
    find_quoted,
    take_speech,
    text_of,
)
from ally.server.integrations.bridges.lease import Lease, LeaseLost
from ally.server.integrations.bridges.outbox import answering, say
from ally.server.integrations.bridges.refusals import WordedRefusal, word_refusal
from ally.server.integrations.bridges.service import (
    Arrival,
    BridgeError,
    Group,
    Rejected,
    RemoteFile,
    Service,
    Suspended,
)
from ally.server.integrations.bridges.tables import BridgeRecord
from ally.server.integrations.commands.catalogue import run_command

log = structlog.get_logger(__name__)
T = TypeVar("T")
STALE_SECONDS = 5 * MINUTE
MOST_FILES = 20
RETRY_PAUSES = (0.25, 1, 4)
# Refusals of what a group says among itself, which the bot does not interrupt.
_OWN_TALK = ("not_bound", "not_found", "unsupported", "archived", "rejected")


@dataclass(frozen=True)
class Intake:
    lease: Lease
    service: Service
    limits: RateLimits
    gaps: Gaps

    async def apply_all(self, remote_chat_id: str) -> None:
        while arrival := await self.gaps.next_arrival(remote_chat_id):
            try:
                await self._apply(arrival)
            except RateLimited as limited:  # Refusing each of a flood would only be another.
                await asyncio.sleep(limited.seconds)
            except Refused as refused:
                await self.lease.write(_decline, arrival, refused)
            except Rejected as rejected:
                await self.lease.write(_decline, arrival, WordedRefusal("rejected", str(rejected)))
            except (LeaseLost, BridgeError, FilesAway, *STORE_AWAY):
                raise  # It stays pending, and is tried again.
            except Exception:  # It would otherwise hold up its chat for ever.
                log.exception("could not apply a message from a bridge")
                await self.lease.write(_own_up, arrival)

    async def _apply(self, arrival: Arrival) -> None:
        async with watching(self.lease, LOOKING_UP):
            arrival = await self.service.complete(arrival)
        match await self.lease.write(_sort, arrival, self.limits.writes):
            case Typed() as typed if typed.name in commands.OWN:
                binds = typed.name == "bind" and not arrival.private
                group = await self.service.describe_group(arrival.chat_id) if binds else Group()
                await self._settle(arrival, lambda speaker: commands.run_own(speaker, typed, group))
            case Typed() as typed:
                await self._run_command(arrival, typed)
            case _Speech(fetch_quoted):
                extras = await self._gather(arrival, fetch_quoted)
                await self._settle(arrival, lambda speaker: take_speech(speaker, extras))

    async def _settle(self, arrival: Arrival, act: Callable[[Speaker], None]) -> None:
        """Act on an arrival and mark it as applied, in one transaction."""

        def settle(tx: Transaction, bridge: BridgeRecord) -> None:
            if arrivals.settle(tx, bridge, arrival) and (speaker := _speaker(tx, bridge, arrival)):
                act(speaker)

        await self.lease.write(settle)

    async def _run_command(self, arrival: Arrival, typed: Typed) -> None:
        def aim(tx: Transaction, bridge: BridgeRecord) -> tuple[str, str]:
            speaker = _speaker(tx, bridge, arrival)
            if speaker is None or not arrivals.begin(tx, bridge, arrival):
                raise WordedRefusal("cut_short", wording.bilingually(bridge, wording.CUT_SHORT))
            return commands.aim(speaker, typed)

        place_id, text = await self.lease.write(aim)
        caller = commands.caller_for(self.lease, self.limits, arrival.sender_id)
        answer: CommandAnswer | Refused
        try:
            answer = await run_command(caller, place_id, text)
        except Refused as refused:
            answer = refused
        await self._settle(arrival, lambda by: commands.pass_on(by, typed, place_id, answer))

    async def _gather(self, arrival: Arrival, fetch_quoted: bool) -> Extras:
        extras = Extras()
        if fetch_quoted:
            with suppress(BridgeError):  # The message then says that its quote could not be read.
                extras.quoted = await _with_retries(
                    partial(self.service.fetch, arrival.quoted_id or "")
                )
        for file in [*arrival.files, *(extras.quoted.files if extras.quoted else [])]:
            try:
                if len(extras.files) == MOST_FILES:
                    raise Rejected(f"A message carries at most {MOST_FILES} files.")
                extras.files.append((file.name, await _with_retries(partial(self._receive, file))))
            except BridgeError as error:
                extras.lost.append((file.name, str(error)))
        return extras

    async def _receive(self, file: RemoteFile) -> Blob:
        settings = self.lease.database.settings

        async def pieces() -> AsyncIterator[bytes]:
            size = 0
            async for piece in self.service.download(file):
                if (size := size + len(piece)) > settings.max_file_bytes:
                    raise Rejected(f"A file holds at most {settings.max_file_bytes} bytes.")
                yield piece

        async with watching(self.lease, DOWNLOADING):
            blob = await receive_blob(settings, pieces())
        # Its message may yet be refused. Pruning spares whatever a message has come to use.
        await self.lease.write(lambda tx, _: discard_blobs(tx, blob.digest))
        return blob


@dataclass(frozen=True)
class _Speech:
    fetch_quoted: bool


def _sort(
    tx: Transaction, bridge: BridgeRecord, arrival: Arrival, writes: RateLimit
) -> Typed | _Speech | None:
    """Tell a command from a message, and deal at once with an arrival that is neither.

    So nothing is fetched for someone who may not write.
    """
    if arrival.from_guest:
        accounts.turn_away(tx, bridge, arrival.sender_id)
    text, speaker = text_of(tx, bridge, arrival), _speaker(tx, bridge, arrival)
    if code := accounts.find_code(text):
        accounts.redeem_code(tx, bridge, arrival, code)
    elif speaker is None:
        if arrival.addressed:
            accounts.tell_how_to_link(tx, bridge, arrival)
    elif not arrival.supported:
        raise WordedRefusal("unsupported", wording.UNSUPPORTED.say(speaker.actor.language))
    elif arrival.addressed and (typed := commands.parse_command(text)):
        if arrival.sent_at < tx.later(-STALE_SECONDS):
            raise WordedRefusal("stale", wording.STALE.say(speaker.actor.language))
        if typed.name in commands.OWN:  # The others are charged as they run.
            writes.spend(speaker.actor.member_id)
        return typed
    else:
        chat = speaker.chat()
        access_conversation(tx, speaker.actor, chat.home_id)
        writes.spend(speaker.actor.member_id)
        return _Speech(arrival.quoted_id is not None and find_quoted(speaker, chat) is None)
    arrivals.settle(tx, bridge, arrival)
    return None


def _decline(tx: Transaction, bridge: BridgeRecord, arrival: Arrival, why: Refused) -> None:
    if arrivals.settle(tx, bridge, arrival) and (arrival.addressed or why.code not in _OWN_TALK):
        actor = accounts.linked_actor(tx, bridge, arrival.sender_id)
        to = answering(arrival, actor.member_id if actor else None)
        say(tx, bridge, to, word_refusal(why, actor))


def _own_up(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> None:
    _decline(
        tx, bridge, arrival, WordedRefusal("broke", wording.bilingually(bridge, wording.BROKE))
    )


def _speaker(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> Speaker | None:
    actor = accounts.linked_actor(tx, bridge, arrival.sender_id)
    return Speaker(tx, bridge, actor, arrival) if actor else None


async def _with_retries(call: Callable[[], Awaitable[T]]) -> T:
    for pause in RETRY_PAUSES:
        try:
            return await call()
        except (Rejected, Suspended):
            raise
        except BridgeError:
            await asyncio.sleep(pause)
    return await call()
