"""Asking Codex about its login. With a ChatGPT login, that takes the network."""

import asyncio
from contextlib import suppress
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed, obstacle_in
from ally.daemon.core.redaction import clip
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.rpc import RequestRefused, Rpc
from ally.daemon.engines.interface import as_typed
from ally.protocol.runs import Failure

ANSWER_SECONDS = 10
# About as long as Codex itself goes on trying to reach a model.
RETRY_PAUSES = (1, 2, 4)

_LOGIN_ENDED = "sign in again"
_NEEDS_CHATGPT = "workspace routing"
_SENTENCES = {
    Failure.MODEL_UNREACHABLE: "Codex cannot reach ChatGPT. Check the network and the proxy.",
    Failure.REGION_BLOCKED: "OpenAI does not serve this machine's region. Check the proxy.",
}


async def require_account(rpc: Rpc, program: Path) -> None:
    """Raise unless Codex has a login that it can use. A short outage is waited out."""
    for pause in RETRY_PAUSES:
        if (fault := await account_fault(rpc, program)) is None:
            return
        if fault.failure is not Failure.MODEL_UNREACHABLE:
            raise fault
        await asyncio.sleep(pause)
    if fault := await account_fault(rpc, program):
        raise fault


async def account_fault(rpc: Rpc, program: Path) -> AttemptFailed | None:
    log_in = f"Run `{as_typed(program)} login`."
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            answer = wire.Account.model_validate(await rpc.request("account/read", {}))
    except TimeoutError:
        return _cut_off("It gave no answer.")
    except RequestRefused as refusal:
        if _LOGIN_ENDED in str(refusal):
            return AttemptFailed(Failure.KEY_REFUSED, f"{refusal} {log_in}")
        if _NEEDS_CHATGPT not in str(refusal):
            raise
        return _cut_off(f"Codex said: {refusal}. {await _what_chatgpt_says(rpc)}")
    missing = answer.requires_openai_auth and answer.account is None
    return AttemptFailed(Failure.LOGIN_MISSING, log_in) if missing else None


async def _what_chatgpt_says(rpc: Rpc) -> str:
    """Make another request, since Codex words an outage and a refusal of the first one alike."""
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                await rpc.request("account/rateLimits/read", {})
    except RequestRefused as refusal:
        return str(refusal)
    return ""


def _cut_off(words: str) -> AttemptFailed:
    failure = obstacle_in(words) or Failure.MODEL_UNREACHABLE
    detail = f"{_SENTENCES[failure]} The login is not at fault. {clip(words, 600)}"
    return AttemptFailed(failure, detail.strip())
