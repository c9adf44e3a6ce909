"""Claude Code in a sealed workdir: no network, no login, and a configuration folder of its own."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from secrets import token_urlsafe

from ally.daemon.core.folders import Folder
from ally.daemon.engines.claude.files import claude_folder, read_object
from ally.daemon.engines.claude.owners_login import OwnersLogin
from ally.daemon.engines.interface import Turn
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.launcher import Isolation, Launcher
from ally.daemon.hosting.model_relay import relaying_model
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.sealing import sealed_folders, sealed_isolation, without_network

_KEPT = ("ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_", "ANTHROPIC_SMALL_", "CLAUDE_CODE_MAX_")
_SWITCHED_OFF = [
    *("DISABLE_AUTOUPDATER", "DISABLE_ERROR_REPORTING", "DISABLE_TELEMETRY"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "CLAUDE_CODE_DISABLE_CLAUDE_MDS"),
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
]
# Claude Code knows a key that it may use by this many of its last characters.
_KEY_ENDING = 20


@asynccontextmanager
async def sealing(outside: Launcher, policy: Policy, turn: Turn | None) -> AsyncIterator[Isolation]:
    """Start the model relay, and yield the isolation for a sealed Claude Code.

    The daemon keeps the owner's login, and Claude Code gets the relay's secret in its place.
    """
    settings = await asyncio.to_thread(read_object, claude_folder() / "settings.json")
    login, secret = await OwnersLogin.find(outside, settings), token_urlsafe(32)
    await asyncio.to_thread(_write_config, policy, secret)
    async with relaying_model(login.upstream, secret) as port:
        variables = {
            **{name: value for name, value in login.variables.items() if name.startswith(_KEPT)},
            **dict.fromkeys(_SWITCHED_OFF, "1"),
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
            "CLAUDE_CONFIG_DIR": str(sealed_folders(policy).state),
            "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
            "SHELL": "/bin/bash",
            login.variable: secret,
        }
        if model := settings.get("model"):
            variables.setdefault("ANTHROPIC_MODEL", str(model))
        own = [turn.sandbox.outputs] if turn else []
        isolation = sealed_isolation(policy, outside.program, variables, read=own)
        async with without_network(
            isolation, [port, *([turn.tools.port] if turn else [])]
        ) as closed:
            yield closed


def _write_config(policy: Policy, secret: str) -> None:
    """Write Claude Code's settings afresh, since the last attempt's shell could change them."""
    sealed = sealed_folders(policy)
    permissions = {
        "disableAutoMode": "disable",  # In the terminal, it would have a model judge each command.
        "allow": ["Bash"] * policy.sandboxed,
        # A hook in its settings would be a shell, where the run is to have none.
        "deny": [f"Edit(/{real(sealed.state)}/**)", "WebFetch", "WebSearch"],
    }
    # With these answers, its terminal UI goes straight to the session.
    account = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [secret[-_KEY_ENDING:]]},
        "projects": {str(real(policy.workdir.folder)): {"hasTrustDialogAccepted": True}},
    }
    Folder(sealed.state).write("settings.json", json.dumps({"permissions": permissions}))
    Folder(sealed.state).write(".claude.json", json.dumps(account))
    if not os.path.lexists(symlink := sealed.state / "skills"):
        symlink.symlink_to(sealed.skills)
