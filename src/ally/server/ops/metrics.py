"""Prometheus metrics. No label holds a name, an id or anyone's words."""

import time
from collections.abc import Callable
from datetime import datetime

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest
from sqlalchemy import Connection, func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ally.protocol.runs import RunState
from ally.server.core.database import Database
from ally.server.core.schema import workspaces
from ally.server.runs.tables import LIVE, runs

BUCKETS = (0.002, 0.01, 0.05, 0.25, 1, 5, 30)


class Metrics:
    def __init__(self, *, sockets: Callable[[], int], links: Callable[[], int]) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self.requests = Histogram(
            "ally_request_seconds",
            "Time to the start of the answer",
            ["route", "status"],
            buckets=BUCKETS,
            registry=self._registry,
        )
        self._gauge("ally_event_sockets", "Open on this replica").set_function(sockets)
        self._gauge("ally_daemon_links", "Open on this replica").set_function(links)
        self._runs = self._gauge("ally_runs", "Live runs, on all replicas", "state")
        self._waited = self._gauge("ally_oldest_queued_run_seconds", "On all replicas")
        self._events = self._gauge("ally_events", "Appended so far, on all replicas")

    async def render(self, database: Database) -> bytes:
        await database.read_all_workspaces(
            lambda connection: self._collect(connection, database.clock())
        )
        return generate_latest(self._registry)

    def _collect(self, connection: Connection, now: datetime) -> None:
        live = select(runs.c.state, func.count(), func.min(runs.c.created_at))
        rows = connection.execute(live.where(runs.c.state.in_(LIVE)).group_by(runs.c.state))
        found = {state: (count, oldest) for state, count, oldest in rows}
        for state in LIVE:
            self._runs.labels(state).set(found.get(state, (0, now))[0])
        self._waited.set((now - found.get(RunState.QUEUED, (0, now))[1]).total_seconds())
        self._events.set(connection.scalar(select(func.sum(workspaces.c.position))) or 0)

    def _gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, registry=self._registry)


class Timing:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, answered = time.perf_counter(), False

        async def timed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._observe(scope, message["status"], began)
            await send(message)

        try:
            await self._app(scope, receive, timed)
        except Exception:
            if not answered:  # Starlette answers for a bug outside every middleware.
                self._observe(scope, 500, began)
            raise

    def _observe(self, scope: Scope, status: int, began: float) -> None:
        route = getattr(scope.get("route"), "name", "other")
        labelled = self._metrics.requests.labels(route, f"{status // 100}xx")
        labelled.observe(time.perf_counter() - began)
