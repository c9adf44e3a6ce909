"""Finding a project's scheduled tasks or hooks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from ally.cli.account import signed_in_client
from ally.cli.current_project import agents_at_hand
from ally.cli.errors import CommandError, ExitCode
from ally.cli.scheduling.text import short_id
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.hooks import Hook
from ally.protocol.schedules import Schedule

T = TypeVar("T", Schedule, Hook)


@dataclass(frozen=True)
class Finder(Generic[T]):
    noun: str
    route: str
    page: type[Page[T]]
    table: Callable[[list[T]], str]

    def listed(self, client: Client, path: Path | None, *, ended: bool) -> Iterator[T]:
        for agent in agents_at_hand(Home.from_environment(), client, path):
            query: dict[str, str | bool] = {"agent_id": agent.id, "ended": ended}
            while True:
                page = client.request("GET", self.route, query=query, returns=self.page)
                yield from page.items
                if not page.has_more:
                    break
                query["before"] = page.items[-1].id

    @contextmanager
    def named(self, name: str, path: Path | None) -> Iterator[tuple[Client, T]]:
        """Sign in, and find the one with this id or title. A current one comes before an ended."""
        with signed_in_client(Home.from_environment()) as client:
            lists = (self.listed(client, path, ended=ended) for ended in (False, True))
            matches = ([each for each in listed if _is_called(each, name)] for listed in lists)
            if not (found := next(filter(None, matches), None)):
                raise CommandError(f"This project has no {self.noun} “{name}”.")
            if len(found) > 1:
                problem = f"Several are called that. Give the id of one:\n{self.table(found)}"
                raise CommandError(problem, ExitCode.USAGE)
            yield client, found[0]


def _is_called(found: Schedule | Hook, name: str) -> bool:
    return name.casefold() in (found.id, short_id(found), found.brief.title.casefold())
