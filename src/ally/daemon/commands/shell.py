"""The shell in which a project's commands run outside any run: checks, previews and teardown.

They run code that an agent wrote, so they get what its commands get under `ask`, less the memory.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from uuid import uuid4

from ally.daemon.commands.copies import copied_secrets
from ally.daemon.commands.log import Log
from ally.daemon.commands.process import SYSTEM_SHELL, all_commands, run_line
from ally.daemon.commands.task_hosts import task_may_reach
from ally.daemon.core.redaction import Redactor
from ally.daemon.core.sockets import Streams
from ally.daemon.engines.sandbox_builder import SandboxBuilder
from ally.daemon.hosting import private
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.policy import Rights
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.home import Home
from ally.protocol.agents import Permission
from ally.protocol.runs import Answer, ApprovalRequest, Decision

_REFUSED = (
    "Ally's sandbox refused to connect to {hosts}. To allow a host, add it to `network.allow` in "
    "ally.toml, and run `ally project trust`."
)


@dataclass(frozen=True)
class ShellContext:
    """What a shell needs of the daemon. No command reaches `server_url`."""

    home: Home
    project_id: str
    server_url: str
    redactor: Redactor


@dataclass(frozen=True)
class Shell:
    """An open sandbox on a workdir. Its commands run one at a time, and share one log."""

    log: Log
    sandbox: Sandbox
    launcher: Launcher

    async def run(
        self, line: str, variables: Mapping[str, str] | None = None, seconds: float | None = None
    ) -> bool:
        """Run a command in the workdir's folder, and return whether it succeeded.

        The caller sees to it that the command is approved. Cancelling ends it.
        """
        shell, folder = self.launcher.setting(variables or {}), self.sandbox.policy.workdir.folder
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await run_line(shell, line, folder, self.log, self.sandbox.folder) == 0
        self.log.note(f"Ally stopped the command at its time limit of {seconds:g} seconds.")
        return False

    async def connect(self, port: int) -> Streams:
        """Connect to a port on which the running command listens, or raise `OSError`."""
        if self.sandbox.commands:
            return await self.sandbox.commands.connect(port)
        return await asyncio.open_connection("localhost", port)


@asynccontextmanager
async def open_shell(
    context: ShellContext, workdir: Workdir, log: Log | None = None, read_only: Sequence[Path] = ()
) -> AsyncIterator[Shell]:
    """Open a shell for the block. At its end, the log names the hosts that were refused."""
    log = log or await new_log(context.redactor, workdir)
    refused: list[str] = []

    async def answer(request: ApprovalRequest) -> Answer:
        if await asyncio.to_thread(task_may_reach, workdir, request.host):
            return Answer(decision=Decision.ALLOW_ONCE)
        refused.append(request.host)
        return Answer(decision=Decision.DENY)

    builder = await SandboxBuilder(
        *(context.home, context.project_id, workdir, ProcessGroup(uuid4().hex), context.server_url),
        ask=answer,
        show_error=log.note,
        hidden=[each for each in private.memory_in(workdir.folder) if each.name != ".ally"],
        read_only=read_only,
    ).as_approved()
    try:
        async with builder.sandbox(Rights(Permission.ASK)) as sandbox:
            yield await shell_in(builder, sandbox, log)
    finally:
        if refused:
            log.note(_REFUSED.format(hosts=", ".join(refused)))


async def new_log(redactor: Redactor, workdir: Workdir) -> Log:
    """A log that also hides the values in the files that `worktrees.copy` brings."""
    return Log(redactor.adding(await asyncio.to_thread(copied_secrets, workdir.project)))


async def shell_in(builder: SandboxBuilder, sandbox: Sandbox, log: Log) -> Shell:
    """The shell of an open sandbox. Even where that confines nothing, it has no engine's key."""
    program = SYSTEM_SHELL
    if sandbox.commands:
        program = await asyncio.to_thread(sandbox.shims.as_shell, real=SYSTEM_SHELL)
    keyless = {
        name: value
        for name, value in os.environ.items()
        if not any(fnmatchcase(name, key) for key in sandbox.policy.keys)
    }
    variables = {
        **sandbox.variables,
        "ALLY_PROJECT": str(builder.workdir.project),
        all_commands(builder.home).mark: "1",
    }
    isolation = replace(sandbox.isolation, environment=keyless)
    return Shell(log, sandbox, Launcher(program, builder.processes, variables, isolation))
