"""The shim, which an engine runs in place of its shell or of bubblewrap.

    shim.py FOLDER shell|prefix|bwrap ARGUMENTS...

It runs an approved command itself, and has any other run in the sandbox. It starts for every
command, so it uses only the standard library. FOLDER has its settings and the approvals.
"""

import json
import os
import re
import shlex
import signal
import socket
import sys
from contextlib import suppress

TYPE_CHECKING = False  # Importing `typing` would slow each start.
if TYPE_CHECKING:
    from typing import Any

SETTINGS, SOCKET, APPROVED = "settings.json", "socket", ".approved"
RUN, DONE = b"r", b"d"

_PASSED_ON = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# Claude Code quotes the model's line for `eval`, and then has the shell note its folder in a file.
_WRAPPED = re.compile(
    r"""(?s).*? && eval (?P<line>(?:'[^']*'|"'")+)( < /dev/null)? && pwd -P (?P<note>>\| .*)"""
)
_NOT_ASKED = 'Not run, since nobody was asked about it. Begin the line with "true;" to ask.'


class Shim:
    def __init__(self, folder: str) -> None:
        self._folder = os.open(folder, os.O_RDONLY)
        self._settings = self._read(SETTINGS)

    def as_shell(self, arguments: list[str]) -> int:
        """Run a shell's command line: outside the sandbox if it was approved, and otherwise in it.

        The shell is never a login shell, which would replace the PATH and export the owner's keys.
        """
        shell, script = self._settings["shell"], arguments[-1]
        if (prefix := self._settings["prefix"]) and script.lstrip("'").startswith(prefix):
            script = shlex.split(script)[1]
        wrapped = _WRAPPED.fullmatch(script) if self._settings["wraps_lines"] else None
        self._run_if_approved(shlex.split(wrapped["line"])[0] if wrapped else script)
        if not self._settings["sandboxed"]:
            sys.exit(_NOT_ASKED)
        if not wrapped:
            return self._run_inside([shell, "-c", script])
        note = os.open(shlex.split(wrapped["note"])[1], os.O_WRONLY | os.O_CREAT, 0o600)
        return self._run_inside([shell, "-c", script[: wrapped.start("note")] + ">&3"], note)

    def as_prefix(self, arguments: list[str]) -> int:
        """Run a hook or an MCP server of Claude Code's.

        Only a project's hooks go in the sandbox.
        """
        if arguments[0] in self._settings["hooks"]:
            return self._run_inside(["/bin/sh", "-c", arguments[0]])
        return _exec(["/bin/sh", "-c", arguments[0]], dict(os.environ))

    def as_bwrap(self, arguments: list[str]) -> int:
        """Move a command from Codex's own sandbox to Ally's, unless it was approved to leave."""
        options, command = _split(arguments)
        command = _split(command)[1]
        opened = {options[at + 1] for at, word in enumerate(options) if word == "--bind"}
        edits = command[1:] == ["--codex-run-as-fs-helper"]
        if "/" in opened or (edits and not opened <= set(self._settings["writable"])):
            os.execv(self._settings["bwrap"], ["bwrap", *arguments])
        return self._run_inside(
            ["-c" if word == "-lc" else word for word in command[:2]] + command[2:]
        )

    def _run_if_approved(self, line: str) -> None:
        """If this line was approved, replace this process with it.

        An approval serves once, and what runs is the text that the person saw.
        """
        for name in os.listdir(self._folder):  # noqa: PTH208
            with suppress(FileNotFoundError):  # Another shim has taken it.
                if name.endswith(APPROVED) and (approved := self._read(name))["line"] == line:
                    os.unlink(name, dir_fd=self._folder)
                    os.chdir(approved["folder"])
                    if self._settings["wraps_lines"]:
                        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
                    _exec([self._settings["shell"], "-c", line], self._environment("keys"))

    def _run_inside(self, command: list[str], *more_streams: int) -> int:
        env = self._environment("secrets")
        # A symlink on the way may lead through a folder that the sandbox lacks.
        env["PATH"] = os.pathsep.join(map(os.path.realpath, os.get_exec_path(env)))
        request = json.dumps({"command": command, "folder": os.getcwd(), "env": env}).encode()  # noqa: PTH109
        with suppress(OSError), self._call(RUN) as sandbox:
            socket.send_fds(sandbox, [b"%8d" % len(request)], [0, 1, 2, *more_streams])
            sandbox.sendall(request)
            for number in _PASSED_ON:
                signal.signal(number, lambda number, _: sandbox.send(bytes([number])))
            if status := sandbox.recv(1):
                with self._call(DONE) as daemon:  # It looks at the workdir before the engine does.
                    daemon.recv(1)
                return status[0]
        sys.exit("The sandbox has ended, or could not be started.")

    def _call(self, purpose: bytes) -> socket.socket:
        line = socket.socket(socket.AF_UNIX)
        line.connect(f"/proc/self/fd/{self._folder}/{SOCKET}")
        line.send(purpose)
        return line

    def _environment(self, hidden: str) -> dict[str, str]:
        """The engine's environment with the whole PATH, less the variables that `hidden` lists."""
        names = re.compile("|".join(f"(?:{each})" for each in self._settings[hidden]))
        env = {name: value for name, value in os.environ.items() if not names.fullmatch(name)}
        return env | {"PATH": os.pathsep.join([*self._settings["path"], *os.get_exec_path()])}

    def _read(self, name: str) -> "Any":
        with open(os.open(name, os.O_RDONLY, dir_fd=self._folder), "rb") as file:  # noqa: PTH123
            return json.load(file)


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    return words[: (at := words.index("--"))], words[at + 1 :]


def _exec(command: list[str], env: dict[str, str]) -> int:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, which is inherited.
        signal.signal(number, signal.SIG_DFL)
    os.execve(command[0], command, env)


if __name__ == "__main__":
    _, folder, role, *given = sys.argv
    sys.exit(getattr(Shim(folder), f"as_{role}")(given))
