"""A run's policy, as the settings of Codex's own sandbox.

In Ally's sandbox, the shim takes each command out of Codex's. These settings then decide only what
Codex asks about, and limit the commands and patches that it runs after a guest's approval.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.sealing import SEALED_PROFILE
from ally.daemon.engines.interface import Turn
from ally.daemon.hosting.autorun import placeholders
from ally.daemon.hosting.autorun_watch import AutorunWatch
from ally.daemon.hosting.file_view import ROOT, Access, FileView, real
from ally.daemon.hosting.policy import Confinement, Policy, toolchains
from ally.daemon.hosting.private import BASIC_VARIABLES, forge_tokens
from ally.daemon.hosting.processes import safe_path
from ally.daemon.hosting.shim_scripts import MOVED
from ally.daemon.projects.templates import PRIVATE_FOLDERS

PROFILE = "ally_read_only"
# On Linux, Codex puts a passing file at such a path, over which its other commands then stumble.
GUARDS_MISSING_PATHS = sys.platform != "linux"

_WORDS = {Access.READ: "read", Access.WRITE: "write"}

Settings = dict[str, object]


def profile_for(turn: Turn) -> str | None:
    """The name of the run's permission profile. None if it uses a plain sandbox of Codex's."""
    policy = turn.sandbox.policy
    if turn.workdir.sealed:
        return SEALED_PROFILE
    holds_it_alone = policy.confinement is Confinement.ENGINE and not policy.rights.asks_nobody
    return PROFILE if holds_it_alone or not policy.rights.writes else None


def plain_sandbox(turn: Turn) -> str | None:
    """The name of the run's plain sandbox.

    None if it has a profile, which naming a sandbox too would silently discard.
    """
    if profile_for(turn):
        return None
    return "danger-full-access" if turn.rights.asks_nobody else "workspace-write"


def sandbox_config(turn: Turn, owners: wire.Config, mark: str, installation: Path) -> Settings:
    policy = turn.sandbox.policy
    if turn.workdir.sealed:
        return {"default_permissions": SEALED_PROFILE}
    if policy.rights.asks_nobody:
        return _excluding(forge_tokens(), owners.shell_environment_policy)
    config = _variables(policy, owners.shell_environment_policy, mark)
    if profile_for(turn):
        filesystem = _filesystem(turn, installation)
        config |= {
            "default_permissions": PROFILE,
            f"permissions.{PROFILE}": {"filesystem": filesystem},
        }
    elif policy.sandboxed:
        config["sandbox_workspace_write"] = {
            "writable_roots": [str(turn.workdir.top), str(turn.sandbox.temporary)],
            "exclude_slash_tmp": True,
            "exclude_tmpdir_env_var": True,
            "network_access": False,
        }
    if policy.sandboxed:
        config["features.use_legacy_landlock"] = config["features.network_proxy"] = False
    return config


@contextmanager
def guarding_missing_paths(policy: Policy, show_error: Callable[[str], None]) -> Iterator[None]:
    """Keep missing autorun paths from being created, where only Codex's own sandbox applies."""
    alone = policy.confinement is Confinement.ENGINE and policy.autorun.guarded
    with ExitStack() as stack:
        if alone and not GUARDS_MISSING_PATHS:
            stack.enter_context(placeholders(policy.autorun.folders))
            stack.callback(AutorunWatch(policy, show_error).rename_planted)
        yield


def path_with_shim(path: str) -> str:
    return os.pathsep.join([str(MOVED), path])


def _variables(policy: Policy, owners: wire.ShellPolicy | None, mark: str) -> Settings:
    owners = owners or wire.ShellPolicy()
    if policy.confinement is Confinement.OFF:
        config = _excluding(forge_tokens(), owners)
    else:
        config = _excluding(policy.keys if policy.sandboxed else policy.secret_variables(), owners)
        config["features.shell_snapshot"] = False  # It has all that the owner's shell exports.
    if policy.rights.guest:
        config["shell_environment_policy.include_only"] = [*BASIC_VARIABLES, mark]
    own_path = (owners.set or {}).get("PATH")
    if policy.sandboxed and (own_path or owners.inherit == "none"):
        path = own_path or safe_path()
        config["shell_environment_policy.set.PATH"] = path_with_shim(path)
    return config


def _excluding(names: Sequence[str], owners: wire.ShellPolicy | None) -> Settings:
    """Keep variables from the shell, though Codex and its MCP servers still have them."""
    config = Settings()
    if names:
        config["shell_environment_policy.exclude"] = [*((owners and owners.exclude) or []), *names]
    if forge_tokens():  # The files of the owner's shell would export them again.
        config["allow_login_shell"] = config["features.shell_snapshot"] = False
        # In Codex's own sandbox, an outermost bash reads `.bashrc` even for `-c`.
        config["shell_environment_policy.set.SHLVL"] = "1"
    return config


def _filesystem(turn: Turn, installation: Path) -> dict[str, object]:
    """The file rules of the run's permission profile.

    A profile that denies some path also limits commands that the owner's own rules always allow. It
    keeps even an approved command off the network, though. So a run that may write is given a list
    of what it reads, and not everything less what is private.
    """
    policy, view = turn.sandbox.policy, turn.sandbox.policy.commands
    minimal = {":minimal": "read", str(installation): "read"}
    held = {str(turn.sandbox.shims.folder): "deny"}
    if policy.rights.guest:
        roots = {".": "read", **dict.fromkeys(PRIVATE_FOLDERS, "deny")}
        attached = dict.fromkeys(map(str, policy.attachments), "read")
        return {**minimal, **held, **attached, ":workspace_roots": roots}
    if policy.rights.writes:
        named = [each for each in policy.protected() if GUARDS_MISSING_PATHS or each.exists()]
        protected = dict.fromkeys(map(str, named), "read")
        return {**minimal, **protected, **_entries(view, _readable(policy)), ":tmpdir": "write"}
    return {":root": "read", **held, **({} if policy.sandboxed else _entries(view, [ROOT]))}


def _readable(policy: Policy) -> list[Path]:
    """The paths that a writing run may read: its workdir, project and toolchains, less secrets.

    Whatever else the view names is among them.
    """
    view, workdir = policy.commands, policy.workdir
    hidden = list(filter(_has_content, view.paths(Access.HIDDEN)))

    def is_clean(path: Path) -> bool:
        return view.access(path) >= Access.READ and not any(path in each.parents for each in hidden)

    project = [each for level in {workdir.checkout, workdir.project} for each in level.iterdir()]
    named = [*view.paths(Access.READ), *view.paths(Access.WRITE), Path.home() / ".gitconfig"]
    others = [*named, *toolchains(), *(project if workdir.worktree else [])]
    return [workdir.top, *(each for each in others if each == real(each) and is_clean(each))]


def _entries(view: FileView, roots: list[Path]) -> dict[str, object]:
    """The profile's entries for these roots, and for the view's rules below them."""
    tops = set(roots)
    below = [path for path in view.rules if not tops.isdisjoint(path.parents)]
    entries = {path: view.access(path) for path in [*roots, *below] if path.exists()}
    return {
        str(path): _WORDS.get(access, "deny")
        for path, access in entries.items()
        if path != ROOT and (access in _WORDS or (access is Access.HIDDEN and _has_content(path)))
    }


def _has_content(path: Path) -> bool:
    """Whether a path is a file, or a folder that is not empty. A placeholder needs no rule."""
    return any(path.glob("*")) if path.is_dir() else path.exists()
