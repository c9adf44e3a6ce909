"""Proposing a project's `[worktrees]` settings, from the lock files and scripts that it has."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from ally.daemon.core.folders import FileRefused, Folder

# For each lock file, its package manager and how that installs exactly what is locked.
_NODE = {
    "pnpm-lock.yaml": ("pnpm", "install --frozen-lockfile"),
    "yarn.lock": ("yarn", "install --frozen-lockfile"),
    "bun.lock": ("bun", "install --frozen-lockfile"),
    "bun.lockb": ("bun", "install --frozen-lockfile"),
    "package-lock.json": ("npm", "ci"),
    "package.json": ("npm", "install --no-package-lock"),
}
_PYTHON = {
    "uv.lock": ("uv sync --frozen", "uv run "),
    "poetry.lock": ("poetry install", "poetry run "),
}
_REQUIREMENTS = ("requirements.txt", "requirements-dev.txt", "requirements-test.txt")
_OTHERS = {"Cargo.toml": "cargo test", "go.mod": "go test ./..."}
# These take their port from an option, and not from $PORT.
_NEEDS_PORT_OPTION = re.compile(r"\s*(vite|astro|ng|webpack)\b[^&|;]*")
LOCAL_FILES = (".env", ".env.local", ".env.development.local", ".env.test.local")


@dataclass
class Proposal:
    setup: list[str] = field(default_factory=list)
    check: list[str] = field(default_factory=list)
    preview: str = ""
    copy: list[str] = field(default_factory=list)

    def lines(self) -> dict[str, str]:
        """Each proposed setting, as a line of TOML."""
        values = vars(self) | {"setup": " && ".join(self.setup), "check": " && ".join(self.check)}
        return {name: f"{name} = {json.dumps(value)}" for name, value in values.items() if value}


def propose(folder: Folder, untracked: list[str]) -> Proposal:
    """`untracked` are those of `LOCAL_FILES` that the folder has and git does not."""
    proposal = Proposal(copy=untracked)
    _for_node(folder, proposal)
    _for_python(folder, proposal)
    proposal.check += [command for name, command in _OTHERS.items() if folder.has(name)]
    if not proposal.check and (
        found := re.search(r"(?m)^(check|test):", _text(folder, "Makefile"))
    ):
        proposal.check = [f"make {found[1]}"]
    return proposal


def _for_node(folder: Folder, proposal: Proposal) -> None:
    if not folder.has("package.json"):
        return
    tool, install = next(_NODE[name] for name in _NODE if folder.has(name))
    scripts = _scripts(folder)
    proposal.setup.append(f"{tool} {install}")
    checks = [name for name in ("lint", "typecheck", "test") if name in scripts]
    otherwise = [name for name in ("check", "build") if name in scripts][:1]
    proposal.check += [f"{tool} run {name}" for name in checks or otherwise]
    if serve := next((each for each in ("dev", "start") if each in scripts), None):
        option = " -- --port $PORT" if tool == "npm" else " --port $PORT"
        needed = _NEEDS_PORT_OPTION.fullmatch(scripts[serve])
        proposal.preview = f"{tool} run {serve}{option if needed else ''}"


def _for_python(folder: Folder, proposal: Proposal) -> None:
    lists = [name for name in _REQUIREMENTS if folder.has(name)]
    declared = "\n".join(_text(folder, name) for name in ("pyproject.toml", *lists))
    is_package = "[project]" in declared or folder.has("setup.py")
    tested = "pytest" in declared or _has_python_tests(folder)
    if locked := next((_PYTHON[name] for name in _PYTHON if folder.has(name)), None):
        install, runner = locked
    elif lists or is_package or tested:
        wanted = [*(f"-r {name}" for name in lists), *["-e ."] * is_package, *["pytest"] * tested]
        install = f"python3 -m venv .venv && .venv/bin/pip install {' '.join(wanted)}"
        runner = ".venv/bin/"
    else:
        return
    proposal.setup.append(install)
    if folder.has("manage.py"):
        proposal.preview = proposal.preview or f"{runner}python manage.py runserver $PORT"
    if folder.has("manage.py") and "pytest" not in declared:
        proposal.check.append(f"{runner}python manage.py test")
    elif tested:
        proposal.check.append(f"{runner}python -m pytest")


def _has_python_tests(folder: Folder) -> bool:
    patterns = ("pytest.ini", "conftest.py", "test_*.py", "test*/test_*.py", "test*/*/test_*.py")
    return any(any(folder.root.glob(each)) for each in patterns)


def _scripts(folder: Folder) -> dict[str, str]:
    """The scripts in `package.json`, less the failing `test` that `npm init` writes."""
    with suppress(ValueError, RecursionError):
        match json.loads(_text(folder, "package.json")):
            case {"scripts": dict(scripts)}:
                return {k: str(v) for k, v in scripts.items() if "no test specified" not in str(v)}
    return {}


def _text(folder: Folder, name: str) -> str:
    """A file's text. One that cannot be read only means that less is proposed."""
    with suppress(FileRefused, OSError):
        return folder.read_text(name, 2**20) or ""
    return ""
