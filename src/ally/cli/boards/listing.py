"""`ally task list`."""

from collections.abc import Iterator

import click

from ally.cli.account import signed_in_client
from ally.cli.boards.text import row
from ally.cli.names import Board, Names, only_place
from ally.cli.output import columns, json_option, note, say, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.entries import Priority, Status
from ally.protocol.tasks import BoardTask, Task, TaskSearch
from ally.protocol.workdirs import UNDELIVERED


@click.command("list")
@click.argument("name", metavar="[BOARD]", required=False)
@click.option("--all", "everywhere", is_flag=True, help="Of every board, the last changed first.")
@click.option("--search", metavar="WORDS", help="In the title or the description.")
@click.option(
    "--status",
    type=click.Choice([each.value for each in Status]),
    multiple=True,
    help="Default: open or unmerged, and with --search any.",
)
@click.option("--priority", type=click.Choice([each.value for each in Priority]), multiple=True)
@click.option("--assignee", metavar="HANDLE", help="A person, an agent, or me.")
@json_option
def list_tasks(
    name: str | None,
    everywhere: bool,
    search: str | None,
    status: tuple[str, ...],
    priority: tuple[str, ...],
    assignee: str | None,
    as_json: bool,
) -> None:
    """List the tasks of a board, newest first, or those of all boards.

    The default is general, or the one channel or DM that the token in use is limited to.
    With --search, it is all boards.
    """
    if name and everywhere:
        raise click.UsageError("Give a BOARD or --all, not both.")
    with signed_in_client(Home.from_environment()) as client:
        names = Names(client)
        everywhere = everywhere or bool(search and not name)
        board = None if everywhere else names.board(name or only_place(client) or "general")
        asked = TaskSearch(
            q=search or "",
            descriptions=True,
            status=[Status(each) for each in status],
            unfinished=not (status or search),
            priority=[Priority(each) for each in priority],
            assignee_id=names.member_id(assignee) if assignee else None,
            conversation_id=board.id if board else None,
        )
        if board and not search:
            found = [each for each in _on_board(client, board) if _matches(each, asked)]
        else:
            found = _search(client, asked)
        boards = {each.id: each for each in ([board] if board else names.boards())}
    if as_json:
        say_json(found)
    elif found:
        say(columns([row(names, boards[task.home_id], task) for task in found]))
    else:
        which = "such" if status or priority or assignee or search else "open"
        note(f"{board.name} has no {which} tasks." if board else f"There are no {which} tasks.")


def _on_board(client: Client, board: Board) -> Iterator[Task]:
    """A board's own list also says of each task how far one has read it."""
    path, before = f"/conversations/{board.id}/tasks", None
    while True:
        page = client.request("GET", path, query={"before": before}, returns=Page[BoardTask])
        yield from page.items
        if not page.has_more:
            return
        before = page.items[-1].number


def _matches(task: Task, asked: TaskSearch) -> bool:
    is_closed = task.status in (Status.DONE, Status.CANCELLED)
    return (
        task.status in (asked.status or [task.status])
        and task.priority in (asked.priority or [task.priority])
        and asked.assignee_id in (None, task.assignee_id)
        and not (asked.unfinished and is_closed and task.delivery not in UNDELIVERED)
    )


def _search(client: Client, asked: TaskSearch) -> list[Task]:
    found: list[Task] = []
    while True:
        onward = asked.model_dump(mode="json") | {"offset": len(found)}
        page = client.request("GET", "/tasks", query=onward, returns=Page[Task])
        found += page.items
        if not page.has_more:
            return list({task.id: task for task in found}.values())  # One may have moved meanwhile.
