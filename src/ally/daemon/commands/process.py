"""Running one shell command to its end, so that nothing of it outlives the daemon."""

from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from ally.daemon.commands.log import Log
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import ProcessGroup
from ally.home import Home

SYSTEM_SHELL = Path("/bin/sh")

# The output goes to a named pipe, since the process's own would stay open for as long as anything
# that it has left running. Its input ends when the daemon does, and a watcher then ends the group.
_WRAPPER = """\
exec 3<&0 >>"$1" 2>&1 </dev/null
( (read -r _ <&3; kill 0) >/dev/null 2>&1 & )
exec "$2" -c "$3" 3<&-
"""


def all_commands(home: Home) -> ProcessGroup:
    """The group that every project's commands also belong to, for a daemon to end after a crash."""
    return ProcessGroup(f"{home.path.resolve()} commands")


async def run_line(shell: Launcher, line: str, folder: Path, log: Log, private: Path) -> int:
    """Run a command line, end what it has left running, and return its status.

    `private` is a folder that the launcher's processes can reach.
    """
    pipe = private / f"{uuid4().hex}.log"
    arguments = ("-c", _WRAPPER, "sh", str(pipe), str(shell.program), line)
    with log.listening_at(pipe):
        try:
            process = await replace(shell, program=SYSTEM_SHELL).launch(*arguments, folder=folder)
            return await process.wait()
        finally:
            await shell.processes.end()
