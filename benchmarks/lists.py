"""What people and agents look up, in a workspace with ten times the past of another."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.measuring import Row, by_turns, milliseconds
from benchmarks.servers import Ally, Http, installed
from benchmarks.workdays import team_on, work_for

# The shorter past already fills each answer, so the two servers have as much to send.
DAYS = (600, 60)
PATIENT = {"ALLY_HEARTBEAT_SECONDS": "3600"}


class Workspace:
    """Lin's, with her agent in a run."""

    def __init__(self, stack: ExitStack, folder: Path, days: int) -> None:
        self.ally = Ally(stack.enter_context(installed(folder, PATIENT)))
        team = team_on(self.ally)
        stack.callback(team.close)
        work_for(self.ally, team, days)
        self._project_id = team.scout.project_id
        self._lin = Http(self.ally.admin.url, team.lin.token)
        self._scout = Http(self.ally.admin.url, team.lin.wake("#general", "@scout hi").start.token)
        self._scout.headers["Accept"] = "application/json, text/event-stream"

    def list_tasks(self) -> None:
        call = {"name": "list_tasks", "arguments": {}}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        [listed] = self._scout.call("POST", "/attempt/mcp", body)["result"]["content"]
        assert len(listed["text"].splitlines()) == 51

    def report(self) -> None:
        text = self._lin.call("GET", f"/projects/{self._project_id}/report?period=weekly")["text"]
        assert text.count("\n- and ") == 3

    def threads(self) -> None:
        assert len(self._lin.call("GET", "/threads")["items"]) == 50

    def inbox(self) -> None:
        assert len(self._lin.call("GET", "/inbox")["items"]) == 50

    def today(self) -> None:
        assert len(self._lin.call("GET", "/today")["needs_you"]) >= 100


WORKS: dict[str, Callable[[Workspace], None]] = {
    "An agent's `list_tasks`": Workspace.list_tasks,
    "A project's weekly report": Workspace.report,
    "`/threads`": Workspace.threads,
    "`/inbox`": Workspace.inbox,
    "Today": Workspace.today,
}


def measure(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        pair = [Workspace(stack, folder / str(days), days) for days in DAYS]
        for name, work in WORKS.items():
            timed = (partial(milliseconds, partial(work, each)) for each in pair)
            ours, theirs = by_turns(50, *timed)
            yield Row(f"{name}, 600 days of work against 60", ours, "ms", theirs, at_most=1.5)
