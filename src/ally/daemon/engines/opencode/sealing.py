"""OpenCode in a sealed workdir: no network, no key, and a configuration and database of its own."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import token_urlsafe

from ally.daemon.core.folders import Folder
from ally.daemon.engines.acp.sessions import tool_milliseconds
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.opencode.owners_model import Json, OwnersModel
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.model_relay import Upstream, relaying_model
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.sealing import (
    CannotSeal,
    hidden_in_inputs,
    sealed_folders,
    sealed_isolation,
    without_network,
)
from ally.daemon.workdirs.interface import SealedFolders
from ally.daemon.workdirs.keyed import checkout_of

_DISABLED = [
    *("AUTOUPDATE", "CLAUDE_CODE", "DEFAULT_PLUGINS", "EMBEDDED_WEB_UI", "EXTERNAL_SKILLS"),
    *("LSP_DOWNLOAD", "MODELS_FETCH", "PROJECT_CONFIG"),
]
# With this lock file and a `node_modules`, it does not try to install its plugin package.
_LOCK = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}


@asynccontextmanager
async def sealing(
    program: Path, policy: Policy, model: OwnersModel | None, turn: Turn | None
) -> AsyncIterator[Isolation]:
    """Configure a sealed OpenCode, start its model relay, and yield its isolation.

    With no model, it can only manage its sessions.
    """
    await asyncio.to_thread(_write_config, policy, turn)
    if model is None:
        isolation = sealed_isolation(
            policy, program, _variables(sealed_folders(policy), {"enabled_providers": []})
        )
        async with without_network(isolation, []) as closed:
            yield closed
        return

    async def upstream() -> Upstream:
        return model.upstream

    async with relaying_model(upstream, secret := token_urlsafe(32)) as port:
        config = _for_this_process(policy, model, port, secret, turn)
        isolation = sealed_isolation(policy, program, _variables(sealed_folders(policy), config))
        async with without_network(
            isolation, [port, *([turn.tools.port] if turn else [])]
        ) as closed:
            yield closed


def _write_config(policy: Policy, turn: Turn | None) -> None:
    if not policy.sandboxed and (private := hidden_in_inputs(policy)):
        raise CannotSeal(
            f"With no sandbox, OpenCode cannot be kept from {private[0]}. "
            "Name a narrower folder in `sealed.inputs`."
        )
    config = Folder(sealed_folders(policy).config)
    config.make("opencode/node_modules")
    config.write("opencode/.gitignore", "")
    config.write("opencode/package-lock.json", json.dumps(_LOCK))
    config.write("opencode/opencode.json", json.dumps(_config(policy), indent=2))
    if turn:
        config.write("opencode/AGENTS.md", turn.instructions)


def _config(policy: Policy) -> Json:
    """OpenCode's configuration for a sealed workdir.

    The last rule that matches wins. Those for `edit` are relative to the git root, or to `/`.
    """
    sealed = sealed_folders(policy)
    top = (None if policy.sandboxed else checkout_of(policy.workdir.folder)) or Path("/")
    editable = [sealed.scratch / "*", sealed.results / "draft.json", sealed.results / "result.json"]
    reachable = [f"{path}/*" for path in (*sealed.readable, *sealed.writable, *policy.inputs)]
    return {
        "$schema": "https://opencode.ai/config.json",
        **dict.fromkeys(["autoupdate", "snapshot", "lsp", "formatter"], False),
        "share": "disabled",
        "experimental": {"openTelemetry": False, "continue_loop_on_deny": True},
        "skills": {"paths": [str(sealed.skills)]},
        "permission": {
            "read": "allow",
            **dict.fromkeys(["webfetch", "websearch", "doom_loop"], "deny"),
            "external_directory": {"*": "deny", **dict.fromkeys(reachable, "allow")},
            "edit": {"*": "deny", **{str(path.relative_to(top)): "allow" for path in editable}},
        },
    }


def _for_this_process(
    policy: Policy, model: OwnersModel, port: int, secret: str, turn: Turn | None
) -> Json:
    """The configuration for this one start: its model, and its permission to use a shell.

    With no sandbox, a shell takes full permission.
    """
    options = {"baseURL": f"http://127.0.0.1:{port}", "apiKey": secret}
    provider = {"npm": model.package, "options": options, "models": {model.name: model.definition}}
    unasked = "ask" if turn is None else "allow" if turn.rights.asks_nobody else "deny"
    return {
        "enabled_providers": [model.provider],
        "provider": {model.provider: provider},
        **dict.fromkeys(["model", "small_model"], f"{model.provider}/{model.name}"),
        "permission": {"bash": "allow" if policy.sandboxed else unasked},
        "experimental": {"mcp_timeout": tool_milliseconds(turn.tools)} if turn else {},
    }


def _variables(sealed: SealedFolders, config: Json) -> dict[str, str]:
    return {
        **{f"OPENCODE_DISABLE_{name}": "1" for name in _DISABLED},
        **{
            f"XDG_{kind}_HOME": str(sealed.state / kind.lower())
            for kind in ("DATA", "STATE", "CACHE")
        },
        "XDG_CONFIG_HOME": str(sealed.config),
        "OPENCODE_CONFIG_CONTENT": json.dumps(config),
        "OPENCODE_ENABLE_QUESTION_TOOL": "1",
        "OPENCODE_PURE": "1",
        "npm_config_offline": "true",
    }
