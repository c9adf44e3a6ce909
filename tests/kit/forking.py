"""Starts `ally` as a fork of a process that has it loaded, which saves seconds at each start."""

import multiprocessing
import os
import subprocess
import sys

from ally.cli import main

# What the servers and daemons of most tests come to load.
_LOADED = [
    "acp",  # First, or the daemon would put off loading it.
    __name__,
    "ally.cli.up",
    "ally.cli.daemon",
    "alembic.command",
    "alembic.config",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
]
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(_LOADED)


class Fork:
    """As much of `Popen` as `Process` uses."""

    def __init__(self, arguments, log, env, cwd):
        self._process = _forks.Process(target=_become_ally, args=(arguments, log, env, cwd))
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


def _become_ally(arguments, log, environment, folder):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with open(os.devnull) as nothing, log.open("ab") as output:  # noqa: PTH123
        for file, number in ((nothing, 0), (output, 1), (output, 2)):
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    main(prog_name="ally")
