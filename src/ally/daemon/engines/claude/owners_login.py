"""The owner's login to Claude Code, as the model relay needs it."""

import asyncio
import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.driver import output_of
from ally.daemon.engines.claude.files import account_file, claude_folder, read_object
from ally.daemon.engines.claude.turn import how_to_log_in
from ally.daemon.engines.interface import as_typed
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.model_relay import Upstream
from ally.daemon.hosting.sealing import CannotSeal
from ally.protocol.runs import Failure

USUAL_URL = "https://api.anthropic.com"
# Claude Code renews a login that has less than five minutes left.
RENEWAL_SECONDS = 240

_BEARER, _KEY, _TOKEN = "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"
_CLOUDS = [
    f"CLAUDE_CODE_USE_{name}"
    for name in (
        *("ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD", "BEDROCK", "FOUNDRY"),
        *("GATEWAY", "MANTLE", "VERTEX"),
    )
]
_ON = ("1", "true", "yes", "on")


class _Status(BaseModel):
    logged_in: bool = Field(alias="loggedIn")


async def is_logged_in(launcher: Launcher) -> bool:
    """Whether Claude Code is logged in.

    To find out, it renews an expired subscription and saves it. It asks no model.
    """
    status = await output_of(launcher, "--cli", "auth", "status")
    return _Status.model_validate_json(status).logged_in


@dataclass(frozen=True, repr=False)
class OwnersLogin:
    """The owner's key or subscription.

    `variable` is the environment variable in which Claude Code takes this kind of login. With no
    `key` it is a subscription, whose token is read anew for each request.
    """

    outside: Launcher
    variables: Mapping[str, str]
    variable: str
    key: str = ""
    _renewing: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    async def find(cls, outside: Launcher, settings: Mapping[str, Any]) -> "OwnersLogin":
        """Find the owner's login, or raise.

        `outside` starts the owner's own Claude Code, and `settings` are the owner's.
        """
        given = {name: str(value) for name, value in (settings.get("env") or {}).items()}
        variables = {**os.environ, **given}
        if found := await asyncio.to_thread(_way_of_logging_in, settings, variables):
            return cls(outside, variables, *found)
        if await is_logged_in(outside):
            raise CannotSeal(
                "Claude Code keeps its login where a sealed run cannot use it, such as in the "
                f"keychain. Run `{as_typed(outside.program)} --cli setup-token`, and set {_TOKEN} "
                f"or {_KEY} for the daemon."
            )
        raise AttemptFailed(Failure.LOGIN_MISSING, how_to_log_in(outside.program))

    async def upstream(self) -> Upstream:
        lines = self.variables.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines()
        pairs = (line.partition(":") for line in lines)
        headers = {name.strip(): value.strip() for name, _, value in pairs if name.strip()}
        url = self.variables.get("ANTHROPIC_BASE_URL") or USUAL_URL
        return Upstream(url, self.key or await self._fresh_token(), headers)

    async def _fresh_token(self) -> str:
        """The subscription's token, renewed if it is about to expire.

        If it cannot be renewed, the old one goes out, and the model's refusal ends the run.
        """
        async with self._renewing:
            login = await asyncio.to_thread(_subscription)
            if (login.get("expiresAt") or math.inf) / 1000 < time.time() + RENEWAL_SECONDS:
                with suppress(AttemptFailed, ValueError):
                    await is_logged_in(self.outside)
                login = await asyncio.to_thread(_subscription)
        return str(login.get("accessToken") or "")


def _way_of_logging_in(
    settings: Mapping[str, Any], variables: Mapping[str, str]
) -> tuple[str, str] | None:
    """The variable and the key of the login that Claude Code itself would choose."""
    if cloud := next((name for name in _CLOUDS if variables.get(name, "").lower() in _ON), None):
        raise CannotSeal(
            f"With {cloud}, Claude Code logs in through a cloud, which a sealed run cannot reach. "
            "Give it an API key or a subscription instead, or give the agent another engine."
        )
    if name := next(filter(variables.get, (_BEARER, _KEY)), None):
        return name, variables[name]
    if settings.get("apiKeyHelper"):
        raise CannotSeal(
            "With apiKeyHelper, Claude Code gets its key from another program, which a sealed run "
            f"cannot start. Set {_KEY} for the daemon."
        )
    if variables.get(_TOKEN) or _subscription().get("accessToken"):
        return _TOKEN, variables.get(_TOKEN, "")
    console_key = read_object(account_file()).get("primaryApiKey")
    return (_KEY, str(console_key)) if console_key else None


def _subscription() -> dict[str, Any]:
    return read_object(claude_folder() / ".credentials.json").get("claudeAiOauth") or {}
