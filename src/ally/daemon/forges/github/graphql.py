"""GraphQL calls about one repository, where a failure can come with the status 200."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from ally.daemon.forges.api import MAX_PAGES, Api, missing, refusal, too_much
from ally.daemon.forges.found import understanding
from ally.daemon.forges.github.payloads import Page
from ally.daemon.forges.github.queries import Listing
from ally.daemon.forges.interface import Fault, ForgeFailed, Repository

Shape = TypeVar("Shape")


class _Error(BaseModel):
    type: str = ""
    message: str
    path: list[str | int] = []

    @property
    def hides_checks(self) -> bool:
        is_about_them = "statusCheckRollup" in self.path or self.path[2:4] == ["commits", "nodes"]
        return self.type == "FORBIDDEN" and is_about_them

    @property
    def is_absence(self) -> bool:
        """Whether something that was asked for in the repository is not there."""
        return self.type == "NOT_FOUND" and len(self.path) == 2


class _Envelope(BaseModel):
    data: dict[str, Any] | None = None
    errors: list[_Error] = []


@dataclass(frozen=True)
class Result:
    host: str
    data: dict[str, Any]
    checks_hidden: bool  # A fine-grained token is not shown them.

    def read(self, shape: type[Shape], *path: str) -> Shape | None:
        found: Any = self.data
        for name in path:
            found = found.get(name) if isinstance(found, dict) else None
        with understanding(self.host):
            return None if found is None else TypeAdapter(shape).validate_python(found)


class GraphQl:
    def __init__(self, api: Api, repository: Repository) -> None:
        self._api = api
        self._repository = repository

    async def in_repository(self, query: str, **variables: object) -> Result:
        owner, _, name = self._repository.name.partition("/")
        return await self.send(query, owner=owner, name=name, **variables)

    async def find(self, query: str, shape: type[Shape], **variables: object) -> Shape:
        """What a query calls `found`."""
        result = await self.in_repository(query, **variables)
        if (found := result.read(shape, "repository", "found")) is None:
            what = f"#{variables['number']} of " if "number" in variables else ""
            raise ForgeFailed(Fault.NOT_FOUND, missing(f"{what}{self._repository}"))
        return found

    async def whole(self, listing: Listing, node_id: str, page: Page[Shape]) -> list[Shape]:
        """All of a list whose first page is at hand."""
        items = page.items
        for _ in range(MAX_PAGES):
            if not page.page_info.has_next_page:
                return items
            self._api.limits.allow_polling()
            after = page.page_info.end_cursor
            result = await self.send(listing.continued(), id=node_id, after=after)
            page = result.read(type(page), "node", "page") or type(page)(nodes=[])
            items += page.items
        raise too_much(self._api.host)

    async def send(self, query: str, **variables: object) -> Result:
        answer = await self._api.ask("POST", "/graphql", {"query": query, "variables": variables})
        envelope = answer.read(_Envelope)
        hidden = any(error.hides_checks for error in envelope.errors)
        result = Result(self._api.host, envelope.data or {}, hidden)
        self._api.limits.note_points(result.read(int, "rateLimit", "cost") or 1)
        for error in envelope.errors:
            if error.type.startswith("RATE_LIMIT"):
                raise self._api.limits.reached(answer.headers)
            if not error.hides_checks and not error.is_absence:
                raise self._failure(error)
        return result

    def _failure(self, error: _Error) -> ForgeFailed:
        host, said = self._api.host, self._api.quoted(error.message)
        if error.type == "NOT_FOUND":
            return ForgeFailed(Fault.NOT_FOUND, missing(str(self._repository)))
        if error.type in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
            return ForgeFailed(Fault.REFUSED, refusal(host, said, HTTPStatus.FORBIDDEN))
        if error.type == "UNPROCESSABLE":
            return ForgeFailed(Fault.REFUSED, refusal(host, said, HTTPStatus.UNPROCESSABLE_ENTITY))
        return ForgeFailed(Fault.UNREACHABLE, f"{host} could not answer ({said}). Try again later.")
