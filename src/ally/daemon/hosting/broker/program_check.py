"""Checking that a program may get a secret: no run can change it, and nobody has."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ally.daemon.extensions.errors import ExtensionError
from ally.daemon.extensions.mcp_servers import McpServer
from ally.daemon.hosting.file_view import Access, FileView, real
from ally.daemon.hosting.private import BASIC_VARIABLES
from ally.daemon.hosting.processes import engine_environment, safe_path
from ally.daemon.projects.registry import project_folders
from ally.home import Home

_INHERITED = (
    *BASIC_VARIABLES,
    *("*_PROXY", "*_proxy", "SSL_CERT_*", "*_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "XDG_*_HOME"),
)
# These run whatever their arguments or the workdir's files say.
_RUNS_ANYTHING = re.compile(
    r"python[\d.]*|node|deno|bunx?|ruby|perl|php|java|(ba|z|da|fi|k)?sh"
    r"|env|printenv|sudo|xargs|nohup|timeout|find|[gm]?awk|sed|jq|git|docker|podman"
    r"|np[mx]|pnpm|yarn|uvx?|pip[x3]?|pytest|make|just|cargo|go|mvn|gradle"
)


def is_inherited(variable: str) -> bool:
    """Whether the broker's programs get this variable from the daemon."""
    return any(fnmatchcase(variable, pattern) for pattern in _INHERITED)


@dataclass(frozen=True)
class ProgramCheck:
    """Runs can write in any project or worktree, and wherever `view` lets them."""

    home: Home
    view: FileView | None = None

    def environment(self) -> dict[str, str]:
        """The daemon's basic variables. None comes from the run, or leads to its files."""
        kept = {name: value for name, value in os.environ.items() if is_inherited(name)}
        return engine_environment(kept) | {"PATH": self._path()}

    def locate(self, program: str) -> str:
        if not (found := shutil.which(program, path=self._path())):
            raise ExtensionError(
                f"{program} is not a program that can be run, outside your projects."
            )
        return os.path.abspath(found)  # noqa: PTH100 - a program may go by its symlink's name

    def checksums_of_command(self, words: Sequence[str]) -> dict[str, str]:
        """Check a command, whose other arguments a run chooses, and return its checksums."""
        if _RUNS_ANYTHING.fullmatch(name := Path(words[0]).name):
            raise ExtensionError(
                f"{name} runs whatever an agent tells it to, so it gets no secret. "
                "Put the job in a script outside your projects, and name that."
            )
        return self._checksums([words[0]], words[1:])

    def checksums_of_server(self, server: McpServer) -> dict[str, str]:
        """Check an MCP server, and return the checksums of its program and of its script."""
        if server.url:
            return {}
        program, *arguments = server.command
        files = [each for each in arguments if each.startswith("/") and Path(each).is_file()]
        script = files[:1] if _RUNS_ANYTHING.fullmatch(Path(program).name) else []
        return self._checksums([program, *script], [*arguments, *server.env.values()])

    def _checksums(self, files: list[str], settings: Iterable[str]) -> dict[str, str]:
        """The checksum of each file that this user could replace. A system's package has none."""
        for text in [self.locate(files[0]), _interpreter_of(files[0]), *settings]:
            for path in [text, *re.split(r"[=:\s]", text)]:
                if path.startswith("/") and self._runs_can_change(Path(path)):
                    raise ExtensionError(
                        f"An agent can change {path}, so what uses it gets no secret. "
                        "Keep a copy outside your projects, and name that."
                    )
        return {each: _checksum(Path(each)) for each in files if _user_can_change(Path(each))}

    def _path(self) -> str:
        folders = filter(os.path.isdir, safe_path().split(os.pathsep))
        return os.pathsep.join(each for each in folders if not self._runs_can_change(Path(each)))

    def _runs_can_change(self, path: Path) -> bool:
        """Whether a run in the sandbox can change a file, or a symlink on the way to it.

        In a project that is the owner's home folder, the sandbox protects the folders on PATH.
        """
        projects = [*project_folders(self.home).values(), self.home.projects]
        workdirs = [*projects, self.home.worktrees, self.home.caches]
        writable = [real(each) for each in workdirs if not Path.home().is_relative_to(each)]
        on_the_way = [real(each) for each in (path, *path.parents)]
        if any(each.is_relative_to(folder) for each in on_the_way for folder in writable):
            return True
        return self.view is not None and self.view.access(real(path)) is Access.WRITE


def require_unchanged(checksums: Mapping[str, str], approved: Mapping[str, str]) -> None:
    for path, checksum in checksums.items():
        if approved.get(path) != checksum:
            raise ExtensionError(
                f"{path} has changed since it was given a secret. If its owner changed it, "
                "they can approve that with `ally agent secret trust`."
            )


def _user_can_change(path: Path) -> bool:
    on_the_way = [each for end in (path, real(path)) for each in (end, *end.parents)]
    return any(os.access(each, os.W_OK) or each.stat().st_uid == os.getuid() for each in on_the_way)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _interpreter_of(program: str) -> str:
    with suppress(OSError), Path(program).open("rb") as file:
        if (line := file.readline(256)).startswith(b"#!"):
            return os.fsdecode(line[2:].strip())
    return ""
