"""The real server on a real socket, in a thread of the test's process, with a clock to turn."""

import asyncio
import itertools
import threading
from contextlib import AsyncExitStack, ExitStack, contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

import httpx
import pytest
import structlog
from sqlalchemy import event
from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from ally.server.core.prepared import _Plan
from ally.server.core.settings import DAY, Settings
from ally.server.dispatch.sweep import sweep
from ally.server.serve import running
from tests.kit.waiting import PATIENCE_SECONDS

# structlog's default spends seconds on each traceback, printing every local variable.
structlog.configure(
    processors=[structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
)

IN_REQUEST = ContextVar("in_request", default=False)


class Clock:
    """Stands still, but for a microsecond at each reading, which keeps moments in order."""

    def __init__(self):
        self._start = datetime(2030, 1, 7, 9, tzinfo=UTC)
        self._readings = itertools.count()

    def __call__(self):
        return self._start + timedelta(microseconds=next(self._readings))

    def advance(self, seconds):
        self._start += timedelta(seconds=seconds)


class Server:
    def __init__(self, home, **settings):
        quiet = {"port": 0, "rate_limit": "off", "sweep_seconds": DAY, "heartbeat_seconds": 60}
        quiet["push_hosts"] = "none"  # Whatever a test subscribes to, nothing leaves this machine.
        # Most tests leave a run open while they start the next in the same project.
        self.settings = Settings(home=home, **quiet | {"max_writers": 100} | settings)
        self.clock = Clock()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS, verify=False)
        try:
            self._start()
        except BaseException:
            self._end_thread()
            raise
        return self

    def __exit__(self, *_):
        self.wait_for(self._stack.aclose())
        self._end_thread()

    def restart(self, after_seconds=0):
        self.wait_for(self._stack.aclose())
        self.clock.advance(after_seconds)
        self._start()

    def advance(self, seconds):
        """Let time pass, and have the server meet its deadlines."""
        self.clock.advance(seconds)
        self.wait_for(sweep(self.database))

    def wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE_SECONDS)

    @contextmanager
    def statements(self):
        """The SQL that HTTP requests run inside the block, once for each row it is run with.

        The server's own jobs tick meanwhile, and are left out.
        """
        seen, watching, bind = [], set(), _Plan.bind

        def note(connection, cursor, statement, parameters, context, many):
            seen.extend([statement] * (len(parameters) if many else 1))

        def note_prepared(plan, values):
            if threading.get_ident() in watching:
                seen.append(plan.sql)
            return bind(plan, values)

        @contextmanager
        def noting(connection):
            event.listen(connection, "before_cursor_execute", note)
            watching.add(threading.get_ident())
            try:
                yield
            finally:
                watching.remove(threading.get_ident())
                event.remove(connection, "before_cursor_execute", note)

        def noted_read(query, connection):
            with noting(connection):
                return query(connection)

        def noted_write(verb, tx):  # Not its whole batch, which a job's write may share.
            with noting(tx.connection):
                result = verb(tx)
                tx.apply_facts()
                return result

        def read(query):
            return reading(partial(noted_read, query) if IN_REQUEST.get() else query)

        def write(workspace_id, verb):
            return writing(workspace_id, partial(noted_write, verb) if IN_REQUEST.get() else verb)

        async def marked(cycle, app):
            IN_REQUEST.set(True)
            await answer(cycle, app)

        reading, writing = self.database.read_all_workspaces, self.database.write
        answer = RequestResponseCycle.run_asgi
        with (
            patch.multiple(self.database, read_all_workspaces=read, write=write),
            patch.object(_Plan, "bind", note_prepared),
            patch.object(RequestResponseCycle, "run_asgi", marked),
        ):
            yield seen
        assert seen, "no request reached the database"

    def _start(self):
        self._stack = AsyncExitStack()
        started = self._stack.enter_async_context(running(self.settings, self.clock))
        self.database, self.login = self.wait_for(started)
        self.settings = self.database.settings
        self.url = self.login.url

    def _end_thread(self):
        self.http.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


@pytest.fixture
def served(install):
    """Like `install`, with a server that runs in this process: far cheaper than `ally serve`."""
    with ExitStack() as servers:

        def serve(name="laptop"):
            installation = install(name)
            servers.enter_context(Server(installation.home.path))
            return installation

        yield serve
