"""Starts `ally` as a fork of a process that has it loaded, which saves seconds at each start."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.cli import COMMANDS, main

# What the commands of most tests come to load.
_LOADED = [
    "acp",  # First, or the daemon would put off loading it.
    __name__,
    *(f"ally.cli.{name.replace('-', '_')}" for name in COMMANDS),
    "alembic.command",
    "alembic.config",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
]
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(_LOADED)


class Fork:
    """As much of `Popen` as `Process` uses."""

    def __init__(self, arguments, streams, env, cwd):
        """`streams` are the files of its standard input, output and error."""
        self._process = _forks.Process(target=_become_ally, args=(arguments, streams, env, cwd))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("ally", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def run_forked(arguments, stdin, env, cwd, timeout):
    """As `subprocess.run`, with its output captured as text."""
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        for path, text in zip(streams, (stdin, "", ""), strict=True):
            path.write_text(text, encoding="utf-8")
        fork = Fork(arguments, streams, env, cwd)
        try:
            code = fork.wait(timeout)
        finally:
            fork.send_signal(signal.SIGKILL)
        output = [path.read_text(encoding="utf-8") for path in streams[1:]]
    return subprocess.CompletedProcess(arguments, code, *output)


def _become_ally(arguments, streams, environment, folder):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0)  # A fork's own has been closed.
    sys.argv[1:] = arguments
    main(prog_name="ally")
