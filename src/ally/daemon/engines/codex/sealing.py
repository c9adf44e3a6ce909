"""Codex in a sealed workdir: its own `CODEX_HOME`, with the owner's provider, model and login.

Codex itself has the key and the network. A permission profile keeps its shell from both.
"""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import tomli_w

from ally.daemon.engines.codex.files import Table, codex_folder, owners_config
from ally.daemon.hosting.file_view import Access, FileView
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.processes import engine_environment
from ally.daemon.hosting.programs import helpers, installation_of
from ally.daemon.hosting.sealing import (
    CannotSeal,
    hidden_in_inputs,
    sealed_folders,
    sealed_isolation,
)
from ally.daemon.workdirs.interface import SealedFolders
from ally.home import make_private_folder, write_private_file

SEALED_PROFILE = "ally_sealed"

_KEPT = [
    *("model", "model_provider", "model_reasoning_effort", "model_context_window", "review_model"),
    *("service_tier", "openai_base_url", "chatgpt_base_url", "model_reasoning_summary"),
]
_OFF = ["apps", "browser_use", "computer_use", "memories", "plugins", "shell_snapshot"]
# With the owner's lock, two runs do not both spend a refresh token that is good only once.
_LOGIN_FILES = ("auth.json", "auth.lock", ".env")
_PROXIES = [
    *("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("https_proxy", "http_proxy", "all_proxy", "no_proxy"),
]
_CERTIFICATES = ["SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"]


def isolation_for(program: Path, policy: Policy) -> Isolation:
    sealed = sealed_folders(policy)
    try:
        owners = owners_config()
    except (OSError, ValueError) as error:
        raise CannotSeal(f"{codex_folder() / 'config.toml'} cannot be read. {error}") from None
    name = owners.get("model_provider", "openai")
    provider, secrets = _without_secrets(owners.get("model_providers", {}).get(name, {}))
    needs_login = name == "openai" or provider.get("requires_openai_auth")
    if needs_login and owners.get("cli_auth_credentials_store") == "keyring":
        raise CannotSeal(
            "Codex keeps its login in the keyring, which a sealed run cannot reach. Set "
            'cli_auth_credentials_store = "file" in its config.toml, and log in again.'
        )
    logins = {each: (codex_folder() / each).resolve() for each in _LOGIN_FILES}
    offered = [each for each in policy.inputs if policy.engine.access(each) >= Access.READ]
    readable = [installation_of(program), *helpers(), *offered]
    # Codex itself is given its login, which an input folder would then show to its shell.
    config = _config(owners, sealed, readable, hidden_in_inputs(policy, logins.values()))
    _write_config(
        sealed, config | {"model_providers": {name: provider} if provider else {}}, logins
    )
    usual = engine_environment(os.environ)
    given = {each: usual[each] for each in _PROXIES + _CERTIFICATES if each in usual}
    certificates = [Path(given[each]) for each in _CERTIFICATES if each in given]
    variables = {**given, **secrets, "CODEX_HOME": str(sealed.state)}
    isolation = sealed_isolation(policy, program, variables, read=certificates)
    return replace(isolation, view=isolation.view and _with_login(isolation.view, logins))


def _with_login(view: FileView, logins: dict[str, Path]) -> FileView:
    """Let Codex read and renew the owner's login.

    It saves a renewed one by making files beside it, so it gets that folder. The folder's other
    entries keep the access that they had.
    """
    view = view.giving(Access.READ, filter(Path.exists, [logins[".env"]]))
    login, lock = logins["auth.json"], logins["auth.lock"]
    if not login.exists():
        return view
    for entry in set(login.parent.iterdir()) - {login, login.with_name(f"{login.name}.lock")}:
        if not entry.is_symlink():
            view = view.giving(view.access(entry), [entry])
    lock.touch()
    return view.giving(Access.WRITE, [login.parent, lock])


def _without_secrets(owners: Table) -> tuple[Table, dict[str, str]]:
    """Split a provider's settings into a table without secrets, and variables that hold those."""
    if "auth" in owners or "aws" in owners:
        raise CannotSeal(
            "Codex gets its key from another program, which a sealed run cannot start. "
            "Give its provider an env_key."
        )
    provider, secrets = dict(owners), dict[str, str]()
    headers = dict(provider.get("env_http_headers", {}))
    for number, (header, value) in enumerate(provider.pop("http_headers", {}).items()):
        headers[header] = f"MODEL_HEADER_{number}"
        secrets[headers[header]] = value
    if token := provider.pop("experimental_bearer_token", None):
        provider["env_key"], secrets["MODEL_KEY"] = "MODEL_KEY", token
    named = [provider.get("env_key", "OPENAI_API_KEY"), *headers.values()]
    inherited = {name: os.environ[name] for name in named if name in os.environ}
    return provider | ({"env_http_headers": headers} if headers else {}), inherited | secrets


def _config(
    owners: Table, sealed: SealedFolders, readable: list[Path], hidden: list[Path]
) -> Table:
    filesystem = {
        ":minimal": "read",
        ":workspace_roots": {".": "read"},
        **{str(path): "deny" for path in hidden},
        **{str(path): "read" for path in (*readable, *sealed.readable, sealed.state / "skills")},
        **{str(path): "write" for path in sealed.writable},
    }
    off = [*_OFF, *(name for name, on in owners.get("features", {}).items() if on is False)]
    return {
        **{key: owners[key] for key in _KEPT if key in owners},
        "approval_policy": "never",
        "default_permissions": SEALED_PROFILE,
        "permissions": {SEALED_PROFILE: {"filesystem": filesystem}},
        "shell_environment_policy": {
            "include_only": ["LANG", "PATH", "TERM", "TZ", "HOME", "TMPDIR", "ATTEMPT_MARK_*"],
            "set": {"HOME": str(sealed.scratch), "TMPDIR": str(sealed.scratch)},
        },
        "features": dict.fromkeys(off, False),
        "project_doc_max_bytes": 0,
        "project_root_markers": [],
        "web_search": "disabled",
        "check_for_update_on_startup": False,
        "analytics": {"enabled": False},
        "feedback": {"enabled": False},
        "otel": dict.fromkeys(["exporter", "metrics_exporter", "trace_exporter"], "none"),
    }


def _write_config(sealed: SealedFolders, config: Table, logins: dict[str, Path]) -> None:
    """Write Codex's configuration, and symlink its skills and the owner's login files.

    So a renewed login is the owner's too.
    """
    write_private_file(sealed.config / "config.toml", tomli_w.dumps(config))
    _symlink(sealed.state / "config.toml", sealed.config / "config.toml")
    _symlink(make_private_folder(sealed.state / "skills") / "project", sealed.skills)
    for name, path in logins.items():
        _symlink(sealed.state / name, path)


def _symlink(symlink: Path, target: Path) -> None:
    if not symlink.is_symlink() or symlink.readlink() != target:
        symlink.unlink(missing_ok=True)
        with suppress(FileExistsError):  # An errand has come at the same moment.
            symlink.symlink_to(target)
