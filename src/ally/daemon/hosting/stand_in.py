"""Stands in for the program through which an engine runs commands: its shell, or bubblewrap.

    stand_in.py FOLDER shell|bwrap ARGUMENTS...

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

_PASSED_ON = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# Claude Code quotes the model's line for `eval`, and then has the shell note its folder in a file.
_WRAPPED = re.compile(
    r"""(?s).*? && eval (?P<line>(?:'[^']*'|"'")+)( < /dev/null)? && pwd -P (?P<note>>\| .*)"""
)
_NOT_ASKED = 'Not run, since nobody was asked about it. Begin the line with "true;" to ask.'


class StandIn:
    def __init__(self, folder: str) -> None:
        self._folder = os.open(folder, os.O_RDONLY)
        self._settings = self._read(SETTINGS)

    def as_shell(self, arguments: list[str]) -> int:
        """It is no login shell, which would replace the PATH and export the owner's keys."""
        shell, script = self._settings["shell"], arguments[-1]
        wrapped = _WRAPPED.fullmatch(script) if self._settings["wraps_lines"] else None
        self._run_if_approved(shlex.split(wrapped["line"])[0] if wrapped else script)
        if not self._settings["sandboxed"]:
            sys.exit(_NOT_ASKED)
        if not wrapped:
            return self._run_inside([shell, "-c", script])
        note = os.open(shlex.split(wrapped["note"])[1], os.O_WRONLY | os.O_CREAT, 0o600)
        return self._run_inside([shell, "-c", script[: wrapped.start("note")] + ">&3"], note)

    def as_bwrap(self, arguments: list[str]) -> int:
        """Take the command out of Codex's own sandbox, unless that carries out an approval."""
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
        """An approval serves once, and what runs is the text that the person saw."""
        for name in os.listdir(self._folder):  # noqa: PTH208
            with suppress(FileNotFoundError):  # Another stand-in has taken it.
                if name.endswith(APPROVED) and (approved := self._read(name))["line"] == line:
                    os.unlink(name, dir_fd=self._folder)
                    os.chdir(approved["folder"])
                    if self._settings["wraps_lines"]:
                        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
                    for number in (signal.SIGPIPE, signal.SIGXFSZ):
                        signal.signal(number, signal.SIG_DFL)
                    shell = self._settings["shell"]
                    os.execve(shell, [shell, "-c", line], _without(self._settings["keys"]))

    def _run_inside(self, command: list[str], *more_streams: int) -> int:
        env = _without(self._settings["secrets"])
        # A link on the way may lead through a folder that the sandbox lacks.
        env["PATH"] = os.pathsep.join(map(os.path.realpath, os.get_exec_path()))
        request = json.dumps({"command": command, "folder": os.getcwd(), "env": env}).encode()  # noqa: PTH109
        with socket.socket(socket.AF_UNIX) as sandbox, suppress(OSError):
            sandbox.connect(f"/proc/self/fd/{self._folder}/{SOCKET}")
            socket.send_fds(sandbox, [b"%8d" % len(request)], [0, 1, 2, *more_streams])
            sandbox.sendall(request)
            for number in _PASSED_ON:
                signal.signal(number, lambda number, _: sandbox.send(bytes([number])))
            if status := sandbox.recv(1):
                return status[0]
        sys.exit("The sandbox has ended, or could not be started.")

    def _read(self, name: str) -> "Any":
        with open(os.open(name, os.O_RDONLY, dir_fd=self._folder), "rb") as file:  # noqa: PTH123
            return json.load(file)


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    return words[: (at := words.index("--"))], words[at + 1 :]


def _without(patterns: list[str]) -> dict[str, str]:
    """The environment, less the variables whose names match."""
    return {
        name: value
        for name, value in os.environ.items()
        if not any(re.fullmatch(pattern, name) for pattern in patterns)
    }


if __name__ == "__main__":
    _, folder, role, *given = sys.argv
    sys.exit(
        StandIn(folder).as_shell(given) if role == "shell" else StandIn(folder).as_bwrap(given)
    )
