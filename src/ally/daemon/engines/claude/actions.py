"""Classifying Claude Code's own tools, where ACP's description of a call is not enough."""

import re
from dataclasses import replace
from pathlib import Path

from ally.daemon.engines.acp.actions import (
    ActionKind,
    ToolAction,
    command_action,
    fetch_action,
    without_mark,
)
from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.claude.files import claude_folder, owner_allows
from ally.daemon.engines.claude.options import uses_own_sandbox
from ally.daemon.engines.interface import Turn
from ally.daemon.hosting.file_view import follow_symlinks, real


def refine_action(action: ToolAction, call: Call, turn: Turn, session_id: str) -> ToolAction:
    given, policy = call.input, turn.sandbox.policy
    if turn.workdir.sealed and policy.sandboxed:  # The whole engine is inside.
        return replace(action, kind=ActionKind.CONFINED)
    match call.name:
        case "Bash":
            held = turn.sandbox.commands is not None or uses_own_sandbox(policy)
            named = owner_allows(turn.workdir.project, without_mark(call.command).strip())
            stays = held and not given.get("dangerouslyDisableSandbox")
            return command_action(action.request, confined=stays, owners_rule=named)
        case "WebFetch":
            return fetch_action(action.request, str(given.get("url")))
        case "SandboxNetworkAccess":
            return fetch_action(action.request, f"https://{given.get('host')}")
        case "Glob" | "Grep":
            # A pattern can lead out of the folder that is searched.
            pattern = str(given.get("pattern" if call.name == "Glob" else "glob") or "")
            start = Path(given.get("path") or ".", re.sub(r"[^/]*[*?\[{].*", "", pattern))
            return replace(action, kind=ActionKind.READ, paths=[str(start)])
        case "Read" if _is_its_own(str(given.get("file_path")), turn, session_id):
            return replace(action, kind=ActionKind.CONFINED)
    return action


def _is_its_own(path: str, turn: Turn, session_id: str) -> bool:
    """Whether a path is one of Claude Code's own files that the run may read.

    Those are this session's long outputs, and the project's automatic memory if the run is given
    that.
    """
    place, projects = (
        follow_symlinks(turn.workdir.folder / path),
        real(claude_folder() / "projects"),
    )
    if ".." in Path(path).parts or place is None or projects not in place.parents:
        return False
    below = place.relative_to(projects).parts
    slug = re.sub(r"[^A-Za-z0-9]", "-", str(turn.workdir.project))
    return below[1:2] == (session_id,) or (
        turn.rights.reads_memory and below[:2] == (slug, "memory")
    )
