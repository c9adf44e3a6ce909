"""A run's sandbox with no engine in it. The test types the commands, and answers for the owner."""

import asyncio
import os
import subprocess
import threading
from contextlib import AsyncExitStack
from dataclasses import replace
from uuid import uuid4

import uvloop

from ally.daemon.engines.codex.driver import Codex
from ally.daemon.engines.sandbox_builder import SandboxBuilder
from ally.daemon.extensions.store import Extensions
from ally.daemon.hosting.policy import Rights
from ally.daemon.hosting.processes import ProcessGroup, engine_environment
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.agents import Permission
from ally.protocol.runs import Answer
from tests.kit.link import PROJECT
from tests.kit.waiting import PATIENCE_SECONDS


class Box:
    """Each request gets `decision`. While that is None, it waits."""

    def __init__(
        self,
        home,
        permission="ask",
        *,
        decision="deny",
        server_url="",
        loop=None,
        extensions=None,
        **rights,
    ):
        self.decision = decision
        self.asked = []
        self.faults = []
        self._rights = Rights(Permission(permission), **rights)
        place = home, PROJECT.project_id, resolve_workdir(home, PROJECT), ProcessGroup(uuid4().hex)
        self._builder = SandboxBuilder(*place, server_url, self._ask, self.faults.append)
        self._builder = replace(self._builder, extensions=extensions or Extensions())
        self._loop = loop or uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._stack = AsyncExitStack()

    def __enter__(self):
        self._thread.start()
        self.sandbox = self.wait_for(self._open())
        self.approver, self._shell = self.sandbox.approver, self.sandbox.shims.as_shell()
        return self

    def __exit__(self, *_):
        self.wait_for(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def hosts_asked(self):
        return [request.host for request in self.asked if request.host]

    def start(self, line):
        """As an engine runs it, from within its own walls."""
        shell = str(self._shell) if self.sandbox.commands else "/bin/sh"
        command = self.sandbox.isolation.around([shell, "-c", line])
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        environment = engine_environment(os.environ) | self.sandbox.variables
        folder = self._builder.workdir.folder
        return subprocess.Popen(command, cwd=folder, env=environment, text=True, **streams)

    def run(self, line):
        """What it printed."""
        return self.start(line).communicate(timeout=PATIENCE_SECONDS)[0].strip()

    def succeeds(self, line):
        return self.run(f"({line}) >/dev/null 2>&1; echo $?") == "0"

    def wait_for(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(PATIENCE_SECONDS)

    async def _open(self):
        builder = await self._builder.prepared(Codex(), self._rights)
        return await self._stack.enter_async_context(builder.sandbox(self._rights))

    async def _ask(self, request):
        self.asked.append(request)
        while self.decision is None:  # noqa: ASYNC110 - another thread sets it
            await asyncio.sleep(0.02)
        return Answer(decision=self.decision)
