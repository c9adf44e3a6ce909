"""Members, boards and tasks as people write them: `@lin`, `#general` and `#general/7`."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from ally import protocol
from ally.cli.errors import CommandError, ExitCode
from ally.client import ApiError, Client

_TASK = re.compile(r"(?:(?P<board>.+)/|#)?(?P<number>[0-9]{1,9})")


def same_name(one: str, other: str) -> bool:
    return _key(one) == _key(other)


@dataclass(frozen=True)
class Board:
    id: str
    name: str

    def ref(self, number: int) -> str:
        return f"{self.name}/{number}"


class Names:
    """Resolves the names that a person types to ids, and ids back to names."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._me: str = client.plain("GET", "/me").id
        members: list[protocol.members.Member] = client.plain("GET", "/members").items
        self._handles = {member.id: member.handle for member in members}

    def handle(self, member_id: str | None, otherwise: str = "") -> str:
        return f"@{self._handles.get(member_id, member_id)}" if member_id else otherwise

    def author(self, said: protocol.messages.Message | protocol.messages.Quoted) -> str:
        return said.outsider.label if said.outsider else self.handle(said.author_id, "Ally")

    def member_id(self, written: str) -> str:
        for member_id, handle in self._handles.items():
            if same_name(handle, written):
                return member_id
        if written == "me":
            return self._me
        raise CommandError(f"Nobody here is called {written}.")

    def own_agent_ids(self) -> set[str]:
        """The agents that this person owns or maintains."""
        agents = self._client.agents()
        return {each.id for each in agents if self._me in (each.owner_id, *each.maintainer_ids)}

    def board(self, written: str, *, may_open_dm: bool = False) -> Board:
        if written.startswith(("@", "＠")):
            return self._dm_board(written, may_open_dm)
        for channel in (each for each in self._conversations() if each.kind == "channel"):
            if same_name(channel.name, written):
                return Board(channel.id, f"#{channel.name}")
        raise CommandError(f"You have no channel {written}. A DM's board is written @handle.")

    def boards(self) -> list[Board]:
        def name(place: protocol.conversations.Conversation) -> str:
            others = (each for each in place.member_ids if each != self._me)
            return ",".join(map(self.handle, others)) or f"#{place.name}"

        return [Board(each.id, name(each)) for each in self._conversations()]

    def task(
        self, written: str, near: Board | None = None
    ) -> tuple[Board, protocol.tasks.BoardTask]:
        """Find a task by a name such as `general/7`. A bare number is on the board `near`."""
        match = _TASK.fullmatch(written.strip())
        board = self.board(match["board"]) if match and match["board"] else near
        if match is None or board is None:
            problem = f"“{written}” is not a task. Write one as general/7, or @lin/7 in a DM."
            raise CommandError(problem, ExitCode.USAGE)
        number, path = int(match["number"]), f"/conversations/{board.id}/tasks"
        found = self._client.request(
            "GET",
            path,
            query={"number": number},
            returns=protocol.base.Page[protocol.tasks.BoardTask],
        )
        if not found.items:
            raise CommandError(f"There is no task {board.ref(number)}.")
        return board, found.items[0]

    def _dm_board(self, written: str, may_open: bool) -> Board:
        others = [self.member_id(each) for each in written.split(",")]
        name = ",".join(map(self.handle, others))
        if may_open:
            return Board(self._open_dm(others), name)
        dm = self._find_dm({self._me, *others})
        if dm is None:
            raise CommandError(f"You have no DM with {name}.")
        return Board(dm.id, name)

    def _open_dm(self, member_ids: list[str]) -> str:
        try:
            return str(self._client.plain("POST", "/dms", {"member_ids": member_ids}).id)
        except ApiError as error:
            if error.code == "bad_request":  # Too many people.
                raise CommandError(str(error), ExitCode.USAGE) from error
            raise

    def _find_dm(self, member_ids: set[str]) -> protocol.conversations.Conversation | None:
        dms = (each for each in self._conversations() if each.kind == "dm")
        return next((dm for dm in dms if set(dm.member_ids) == member_ids), None)

    def _conversations(self) -> list[protocol.conversations.Conversation]:
        return list(self._client.plain("GET", "/conversations").items)


def only_place(client: Client) -> str | None:
    """Name the channel or DM that the token in use is limited to, if that is just one."""
    match client.plain("GET", "/me/token").conversation_ids:
        case [only_id]:
            return next((each.name for each in Names(client).boards() if each.id == only_id), None)
    return None


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().lstrip("@#")
