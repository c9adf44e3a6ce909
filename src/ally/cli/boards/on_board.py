"""What the `ally task` commands share: a board to act on, as the person who is signed in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypedDict

import click
from pydantic import BaseModel

from ally.cli.account import signed_in_client
from ally.cli.boards.text import table
from ally.cli.names import Board, Names, only_place
from ally.cli.output import note, say, say_json
from ally.cli.stdin import read_stdin
from ally.cli.waking import add_to_channel, note_wakes
from ally.client import Client
from ally.home import Home
from ally.protocol.messages import Message
from ally.protocol.tasks import TaskDetail

task_argument = click.argument("ref", metavar="TASK")

# The word that clears each field that can be cleared.
_CLEARS = {"provider": "default", "model": "default", "mode": "default", "cost_budget": "none"}


class TaskOptions(TypedDict, total=False):
    """The options of `ally task create` and `update`. Each command has only some of them."""

    title: str | None
    description: str | None
    status: str | None
    note: str | None
    assignee: str | None
    priority: str | None
    parent: str | None
    blocked_by: tuple[str, ...]
    provider: str | None
    model: str | None
    mode: str | None
    cost_budget: float | str | None
    branch: str | None
    version: int | None


@dataclass(frozen=True)
class OnBoard:
    client: Client
    names: Names
    board: Board

    def get(self, task_id: str) -> TaskDetail:
        return self.client.request("GET", f"/tasks/{task_id}", returns=TaskDetail)

    def text(self, given: str) -> str:
        return read_stdin(self.client.workspace().limits.message_bytes) if given == "-" else given

    def fields(self, options: TaskOptions) -> dict[str, Any]:
        """The options that were given, as the fields of a new task or of a change."""
        fields: dict[str, Any] = {
            name: value for name, value in options.items() if value not in (None, ())
        }
        if "description" in fields:
            fields["description"] = self.text(fields["description"])
        if (handle := fields.pop("assignee", None)) is not None:
            fields["assignee_id"] = self._assignee(handle) if handle else None
        fields |= {name: None for name, word in _CLEARS.items() if fields.get(name) == word}
        if "parent" in fields:
            fields["parent_id"] = self._id_of(fields.pop("parent"))
        if "blocked_by" in fields:
            fields["blocked_by"] = [self._id_of(ref) for ref in fields["blocked_by"] if ref]
        return fields

    def write(self, method: str, path: str, body: BaseModel, as_json: bool) -> None:
        """Make a change, and print the task as it then stands."""
        task = self.client.request(method, path, body, returns=TaskDetail)
        if as_json:
            say_json(task)
        else:
            say(table(self.names, self.board, [task]))

    def print_entry(self, entry: Message, as_json: bool) -> None:
        """Say that an entry was added, and whom it woke."""
        if as_json:
            say_json(entry)
            return
        note("Added.")
        note_wakes(self.client, self.board, entry)

    def _assignee(self, handle: str) -> str:
        member_id = self.names.member_id(handle)
        for agent in self.client.agents():
            if agent.id == member_id:
                add_to_channel(self.client, self.board, agent)
        return member_id

    def _id_of(self, ref: str) -> str:
        return self.names.task(ref, near=self.board)[1].id


@contextmanager
def on_board(name: str | None, *, may_open_dm: bool = False) -> Iterator[OnBoard]:
    with signed_in_client(Home.from_environment()) as client:
        names, name = Names(client), name or only_place(client) or "general"
        yield OnBoard(client, names, names.board(name, may_open_dm=may_open_dm))


@contextmanager
def on_task(ref: str) -> Iterator[tuple[OnBoard, str]]:
    """Sign in, find a task, and yield its board and its id."""
    with signed_in_client(Home.from_environment()) as client:
        names = Names(client)
        board, task = names.task(ref)
        yield OnBoard(client, names, board), task.id
