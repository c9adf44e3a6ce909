"""Claude Code in a sealed workdir: no network, no login, and a configuration folder of its own."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from secrets import token_urlsafe
from typing import Any

from ally.daemon.engines.acp.driver import output_of
from ally.daemon.engines.claude.files import account_file, claude_home, read_object
from ally.daemon.engines.claude.turn import how_to_log_in
from ally.daemon.engines.interface import Turn
from ally.daemon.errors import AttemptFailed
from ally.daemon.folders import Folder
from ally.daemon.hosting.launcher import Launcher, Walls
from ally.daemon.hosting.model_relay import Upstream, relaying_model
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.sealing import CannotSeal, seal_of, sealed_walls, without_network
from ally.protocol.runs import Failure

USUAL_URL = "https://api.anthropic.com"
# Claude Code renews a login that has less than five minutes left.
RENEWAL_SECONDS = 240

_CLOUDS = [f"CLAUDE_CODE_USE_{name}" for name in ("BEDROCK", "FOUNDRY", "VERTEX")]
_KEPT = ("ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_", "ANTHROPIC_SMALL_", "CLAUDE_CODE_MAX_")
_SWITCHED_OFF = [
    *("DISABLE_AUTOUPDATER", "DISABLE_ERROR_REPORTING", "DISABLE_TELEMETRY"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "CLAUDE_CODE_DISABLE_CLAUDE_MDS"),
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
]


@asynccontextmanager
async def sealing(outside: Launcher, policy: Policy, turn: Turn | None) -> AsyncIterator[Walls]:
    """The daemon holds the owner's login, and Claude Code the relay's secret in its place."""
    settings = await asyncio.to_thread(read_object, claude_home() / "settings.json")
    owners = {**os.environ, **{name: str(value) for name, value in settings.get("env", {}).items()}}
    variable = await asyncio.to_thread(_way_of_logging_in, outside, settings, owners)
    await asyncio.to_thread(_furnish, policy)
    secret, renewing = token_urlsafe(32), asyncio.Lock()
    async with relaying_model(
        partial(_upstream, outside, owners, variable, renewing), secret
    ) as port:
        variables = {
            **{name: owners[name] for name in owners if name.startswith(_KEPT)},
            **dict.fromkeys(_SWITCHED_OFF, "1"),
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
            "CLAUDE_CONFIG_DIR": str(seal_of(policy).state),
            "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
            "SHELL": "/bin/bash",
            variable: secret,
        }
        if model := settings.get("model"):
            variables.setdefault("ANTHROPIC_MODEL", str(model))
        own = [turn.sandbox.outputs] if turn else []
        walls = sealed_walls(policy, outside.program, variables, read=own)
        async with without_network(walls, [port, *([turn.tools.port] if turn else [])]) as closed:
            yield closed


def _way_of_logging_in(
    outside: Launcher, settings: Mapping[str, Any], owners: Mapping[str, str]
) -> str:
    """The variable for the owner's kind of login, in Claude Code's own order."""
    if any(map(owners.get, _CLOUDS)) or settings.get("apiKeyHelper"):
        raise CannotSeal(
            "Claude Code gets its login from a cloud or another program, which a sealed run "
            "cannot reach. Give it an API key or a subscription."
        )
    for name in ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"):
        if owners.get(name):
            return name
    if _subscription():
        return "CLAUDE_CODE_OAUTH_TOKEN"
    if read_object(account_file()).get("primaryApiKey"):
        return "ANTHROPIC_API_KEY"
    raise AttemptFailed(Failure.LOGIN_MISSING, how_to_log_in(outside.program))


async def _upstream(
    outside: Launcher, owners: Mapping[str, str], variable: str, renewing: asyncio.Lock
) -> Upstream:
    lines = (line.partition(":") for line in owners.get("ANTHROPIC_CUSTOM_HEADERS", "").split("\n"))
    headers = {name.strip(): value.strip() for name, _, value in lines if name.strip()}
    upstream = Upstream(
        owners.get("ANTHROPIC_BASE_URL") or USUAL_URL, owners.get(variable, ""), headers
    )
    if upstream.key:
        return upstream
    if variable == "ANTHROPIC_API_KEY":
        return replace(upstream, key=read_object(account_file()).get("primaryApiKey", ""))
    async with renewing:
        if (
            _subscription().get("expiresAt") or float("inf")
        ) / 1000 < time.time() + RENEWAL_SECONDS:
            await output_of(outside, *RENEWING)
    return replace(upstream, key=_subscription().get("accessToken", ""))


# The owner's own Claude Code renews its login as it starts. This gives it nothing else to do.
RENEWING = [
    *("--cli", "--print", "--setting-sources=", "--strict-mcp-config", "--no-session-persistence"),
    "/usage",
]


def _subscription() -> dict[str, Any]:
    return read_object(claude_home() / ".credentials.json").get("claudeAiOauth") or {}


def _furnish(policy: Policy) -> None:
    """The last attempt's shell could write here, so no settings are left from it."""
    seal = seal_of(policy)
    Folder(seal.state).write("settings.json", "{}")
    if not os.path.lexists(link := seal.state / "skills"):
        link.symlink_to(seal.skills)
