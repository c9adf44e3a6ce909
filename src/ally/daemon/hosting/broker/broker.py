"""Opening a run's broker, and starting the MCP servers and commands that its stubs call for."""

import asyncio
import os
import shlex
import signal
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import token_hex

from ally.concurrency import cancel_all, whole_in_thread
from ally.daemon.core.folders import remove_tree
from ally.daemon.core.sockets import listening_in
from ally.daemon.extensions.errors import ExtensionError
from ally.daemon.extensions.mcp_servers import McpServer
from ally.daemon.extensions.store import Extensions
from ally.daemon.hosting.approver import Approver
from ally.daemon.hosting.broker import stub
from ally.daemon.hosting.broker.calls import Call, take_calls
from ally.daemon.hosting.broker.program_check import ProgramCheck, require_unchanged
from ally.daemon.hosting.command_sandbox import CommandSandbox
from ally.daemon.hosting.file_view import ROOT, real
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.programs import script_command, script_files
from ally.daemon.hosting.unanswered import Unanswered
from ally.errors import AllyError
from ally.home import Home, make_private_folder
from ally.protocol.runs import ApprovalKind, ApprovalRequest

_HTTP_BRIDGE = [sys.executable, "-I", "-m", f"{__package__}.http_bridge"]


@dataclass(frozen=True, kw_only=True)
class Broker:
    """One run's broker, in the run's private `folder`.

    In the sandbox, each program gets a process namespace of its own, so nothing else of the run can
    read its environment.
    """

    home: Home
    extensions: Extensions
    folder: Path
    approver: Approver
    isolation: Isolation
    commands: CommandSandbox | None
    processes: ProcessGroup
    show_error: Callable[[str], None]

    @property
    def mcp_servers(self) -> dict[str, list[str]]:
        """The command line that an engine is given for each MCP server."""
        names = self.extensions.declared.mcp_servers
        return {name: _stub_command(self._server_stubs, name) for name in names}

    @property
    def auto_approved(self) -> list[str]:
        """The MCP servers whose tools need no approval."""
        servers = self.extensions.declared.mcp_servers
        return [name for name, server in servers.items() if server.auto_approve]

    @property
    def path(self) -> list[str]:
        """What to put first on the commands' PATH."""
        return [str(self._command_stubs)] if self.extensions.declared.commands else []

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        """Answer stubs for the block. Servers have a socket that sandboxed commands cannot see."""
        answers = {}
        if self.mcp_servers:
            answers[self._server_stubs] = self._start_server
        if self.path:
            answers[self._command_stubs] = self._run_command
            await whole_in_thread(self._write_command_stubs)
        async with AsyncExitStack() as stack:
            for folder, answer in answers.items():
                listener = listening_in(make_private_folder(folder), stub.SOCKET)
                taking = asyncio.create_task(take_calls(stack.enter_context(listener), answer))
                stack.push_async_callback(cancel_all, taking)
            yield

    @property
    def _server_stubs(self) -> Path:
        return self.folder / "servers"

    @property
    def _command_stubs(self) -> Path:
        return self.folder / "commands"

    @property
    def _workdir(self) -> Path:
        return self.approver.policy.workdir.folder

    @property
    def _check(self) -> ProgramCheck:
        return ProgramCheck(self.home, self.approver.policy.commands if self.commands else None)

    def _write_command_stubs(self) -> None:
        remove_tree(self._command_stubs)  # Its engine may have been warmed with other commands.
        folder = make_private_folder(self._command_stubs)
        for name in {Path(words[0]).name for words in self.extensions.declared.commands}:
            command = shlex.join(_stub_command(folder, name))
            (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (folder / name).chmod(0o700)
        if self.commands:
            for path in [folder, *script_files(stub)]:
                self.commands.let_read(path)

    async def _start_server(self, call: Call) -> None:
        declared = self.extensions.declared
        if (server := declared.mcp_servers.get(call.name)) is None:
            return
        try:
            secrets = self.extensions.values_of(declared.secrets_of_server(call.name))
            plan = await asyncio.to_thread(self._plan_server, server, secrets)
            await call.run(partial(self._run_beside, *plan), secrets.values(), in_json=True)
        except (AllyError, OSError) as error:
            self.show_error(f"The MCP server {call.name} was not started. {error}")
            await call.refuse(str(error))

    def _plan_server(
        self, server: McpServer, secrets: Mapping[str, str]
    ) -> tuple[list[str], Path, dict[str, str]]:
        """A server's command, folder and environment.

        No sandbox holds it, so it starts outside the workdir, where `npx` or `python -m` would look
        first.
        """
        env, filled = self._check.environment(), server.filled_in(secrets)
        if server.url:
            return _HTTP_BRIDGE, ROOT, env | {"MCP_SERVER": filled.model_dump_json()}
        if not secrets:
            command = [self._from_workdir(word) for word in server.command]
            return command, ROOT, env | filled.env
        checksums = self._check.checksums_of_server(server)
        require_unchanged(checksums, self.extensions.declared.checksums)
        return server.command, ROOT, env | dict(secrets) | filled.env

    def _from_workdir(self, word: str) -> str:
        return str(self._workdir / word) if word == "." or word.startswith("./") else word

    async def _run_command(self, call: Call) -> None:
        """Run a declared command. A call that no declaration fits is left to the stub, as it is."""
        declared = self.extensions.declared.commands
        named = [each for each in declared if Path(each[0]).name == call.name]
        fitting = [each for each in named if each[1:] == call.arguments[: len(each) - 1]]
        try:
            if fitting:
                await self._require_approval(call)
                await self._run_with_secrets(call, fitting[0])
            elif named:
                await call.send(stub.RUN_ITSELF, os.fsencode(named[0][0]))
        except (AllyError, OSError, Unanswered) as error:
            await call.refuse(f"{call.name} was not run. {error}")

    async def _require_approval(self, call: Call) -> None:
        """Refuse a call from another folder, and ask about one that no sandbox would hold."""
        # Anywhere else, the run could have made a repository or settings that name a program.
        if real(call.folder) != real(self._workdir):
            raise ExtensionError(f"It has a secret, so it runs only from {self._workdir}.")
        line, folder = shlex.join([call.name, *call.arguments]), str(self._workdir)
        request = ApprovalRequest(kind=ApprovalKind.COMMAND, command=line, folder=folder)
        if not (self.commands or await self.approver.may_leave(request, line)):
            raise ExtensionError("It was not approved.")

    async def _run_with_secrets(self, call: Call, command: list[str]) -> None:
        declared, words = self.extensions.declared, [command[0], *call.arguments]
        secrets = self.extensions.values_of(declared.secrets_of_call(words))
        checksums = await asyncio.to_thread(self._check.checksums_of_command, command)
        require_unchanged(checksums, declared.checksums)
        scratch = make_private_folder(self.folder / token_hex(6))
        own = {
            **dict.fromkeys(["TMPDIR", "XDG_CACHE_HOME"], str(scratch)),
            "PYTHONSAFEPATH": "1",  # Otherwise a script's `python -c` imports from the workdir.
        }
        run = partial(self.commands.run_apart, scratch) if self.commands else self._run_beside
        try:
            env = await asyncio.to_thread(self._check.environment) | own | secrets
            await call.run(partial(run, words, self._workdir, env), secrets.values())
        finally:
            await asyncio.to_thread(remove_tree, scratch)

    async def _run_beside(
        self, command: list[str], folder: Path, env: dict[str, str], streams: Sequence[int]
    ) -> int:
        """Run a program with the engine's view of the files, and the owner's network."""
        words = await asyncio.to_thread(self.isolation.around, command)
        process = await asyncio.create_subprocess_exec(
            *words,
            cwd=folder,
            env=env | {self.processes.mark: "1"},
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            start_new_session=True,
        )
        try:
            return await process.wait()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def _stub_command(folder: Path, name: str) -> list[str]:
    return [*script_command(stub), str(folder), name]
