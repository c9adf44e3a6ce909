"""All of OpenCode's environment and configuration that is Ally's.

It is laid over the owner's own through the environment, so no file of theirs changes.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.opencode.files import long_outputs
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.sandbox import Sandbox
from ally.protocol.agents import Permission
from ally.protocol.runs import Failure

BUILT_IN_AGENTS = ("build", "plan", "general", "explore", "compaction", "title", "summary")


@dataclass(frozen=True)
class Settings:
    """The settings for one start of OpenCode for a turn.

    `agents` have rules of their own that would beat Ally's. `servers` are switched off.
    """

    sandbox: Sandbox
    tool_seconds: float
    shell: Path | None
    agents: Sequence[str] = ()
    servers: Sequence[str] = ()

    @property
    def instructions(self) -> Path:
        """The file for the run's instructions, which OpenCode reads for each prompt."""
        return self.sandbox.folder / "instructions.md"

    def environment(self) -> dict[str, str]:
        return {
            "OPENCODE_ENABLE_QUESTION_TOOL": "1",
            # A subagent in the background would be ended with the turn, and never report.
            "OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS": "false",
            # It would hide Ally's tools behind one that runs scripts.
            "OPENCODE_EXPERIMENTAL_CODE_MODE": "false",
            "OPENCODE_CONFIG_CONTENT": json.dumps(_merged(_inherited_config(), self._config())),
        }

    def _config(self) -> dict[str, Any]:
        policy, rules = self.sandbox.policy, rules_for(self.sandbox)
        # Only this very rule keeps an agent out of them.
        outputs = {"external_directory": {str(long_outputs() / "*"): "deny"}}
        agents_rules = {**(outputs if closes_long_outputs(policy) else {}), **rules}
        # A formatter or a language server would run the workdir's code, outside the sandbox.
        held = {"formatter": False, "lsp": False}
        return {
            **({"shell": str(self.shell)} if self.shell else {}),
            **({} if policy.rights.asks_nobody else held),
            "instructions": [str(self.instructions)],
            "permission": rules,
            "agent": {name: {"permission": agents_rules} for name in self.agents},
            "mcp": {name: {"enabled": False} for name in self.servers},
            "experimental": {
                "continue_loop_on_deny": True,
                "mcp_timeout": int(self.tool_seconds * 1000),
            },
        }


def closes_long_outputs(policy: Policy) -> bool:
    """Whether the run must be kept from the folder with all sessions' long outputs.

    That is so for a guest with no sandbox.
    """
    return policy.rights.guest and not policy.sandboxed


def rules_for(sandbox: Sandbox) -> dict[str, str]:
    """Ally's permission rules for a run.

    The last rule that matches wins, and a key that the owner has too keeps its earlier place. So
    these keys are wildcards that nobody else would write. `*_*` is any MCP server's tool.
    """
    rights = sandbox.policy.rights
    if rights.asks_nobody:
        # The moment of asking is the one that shows the diff.
        return {"edit**": "ask", "ally_**": "allow"}
    reads_only = rights.permission is Permission.READ_ONLY
    return {
        "bash**": "deny" if reads_only and sandbox.commands is None else "ask",
        **dict.fromkeys(["edit**", "web**"], "deny" if reads_only else "ask"),
        "**_**": "deny" if reads_only or rights.guest else "ask",
        **{f"{name}_**": "allow" for name in sandbox.broker.auto_approved},
        # Ally answers these itself. OpenCode would follow a symlink out of the workdir.
        **dict.fromkeys(["read**", "grep**", "glob**", "list**", "external_directory**"], "ask"),
        "doom_loop**": "ask",
        "ally_**": "allow",
    }


def _inherited_config() -> dict[str, Any]:
    try:
        return dict(json.loads(os.environ.get("OPENCODE_CONFIG_CONTENT") or "{}"))
    except (TypeError, ValueError):
        detail = "OPENCODE_CONFIG_CONTENT in the daemon's environment is not a plain JSON object."
        raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None


def _merged(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    return under + over if isinstance(under, list) and isinstance(over, list) else over
