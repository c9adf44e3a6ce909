"""The client: a method for each everyday route, and `request` for all the others."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Self, overload
from urllib.parse import quote, urlencode
from uuid import uuid4

from ally import __version__, protocol
from ally.client.address import server_url
from ally.client.errors import ClientError
from ally.client.local import LocalTransport
from ally.client.responses import Model, parse_error, parse_plain, parse_response
from ally.client.transport import Request, Transport
from ally.loopback import is_loopback
from ally.protocol.prefix import API_PREFIX

if TYPE_CHECKING:
    from pydantic import BaseModel

    from ally.protocol.events import Frame

Query = Mapping[str, str | int | bool | None]


class Client:
    """A connection to one server, as one member. Calls block. Use it in `with`, or `close` it."""

    def __init__(self, url: str, token: str | None = None, *, timeout: float = 60) -> None:
        """Set up a client. The default `timeout` outlasts the server's own wait for a machine."""
        self.url = server_url(url)
        self._headers = {"User-Agent": f"ally/{__version__}", **_authorization(token)}
        self._timeout = timeout
        self._transport = _open_transport(self.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def me(self) -> protocol.members.Me:
        return self.request("GET", "/me", returns=protocol.members.Me)

    def workspace(self) -> protocol.members.Workspace:
        return self.request("GET", "/workspace", returns=protocol.members.Workspace)

    def current_token(self) -> protocol.members.Token:
        """Describe this client's own token, with its limits."""
        return self.request("GET", "/me/token", returns=protocol.members.Token)

    def tokens(self) -> list[protocol.members.Token]:
        return self._list("/tokens", protocol.members.Token)

    def create_token(self, new: protocol.members.NewToken) -> protocol.members.IssuedToken:
        return self.request("POST", "/tokens", new, returns=protocol.members.IssuedToken)

    def revoke_token(self, token_id: str) -> None:
        self.request("DELETE", f"/tokens/{quote(token_id, safe='')}")

    def agents(self) -> list[protocol.agents.Agent]:
        return self._list("/agents", protocol.agents.Agent)

    def change_agent(
        self, agent_id: str, change: protocol.agents.AgentChange
    ) -> protocol.agents.Agent:
        return self.request("PATCH", f"/agents/{agent_id}", change, returns=protocol.agents.Agent)

    def conversations(self) -> list[protocol.conversations.Conversation]:
        return self._list("/conversations", protocol.conversations.Conversation)

    def open_dm(self, *member_ids: str) -> protocol.conversations.Conversation:
        body = protocol.conversations.NewDm(member_ids=list(member_ids))
        return self.request("POST", "/dms", body, returns=protocol.conversations.Conversation)

    def upload(self, name: str, content: bytes) -> protocol.messages.Attachment:
        """Upload a file, for a message to name in its `file_ids`."""
        answer = self._send("POST", "/files", {"name": name}, content)
        return parse_response(self.url, answer, protocol.messages.Attachment)

    def download(self, file_id: str) -> bytes:
        return self._send("GET", f"/files/{quote(file_id, safe='')}")

    def send(
        self,
        conversation_id: str,
        text: str,
        *,
        client_id: str | None = None,
        file_ids: Sequence[str] = (),
        refers_to_id: str | None = None,
        ask_agent_ids: Sequence[str] = (),
    ) -> protocol.messages.Message:
        """Send a message. With a `client_id` of your own, the call is safe to repeat."""
        body = protocol.messages.NewMessage(
            text=text,
            client_id=client_id or uuid4().hex,
            file_ids=list(file_ids),
            refers_to_id=refers_to_id,
            ask_agent_ids=list(ask_agent_ids),
        )
        path = f"/conversations/{conversation_id}/messages"
        return self.request("POST", path, body, returns=protocol.messages.Message)

    def messages(
        self,
        conversation_id: str,
        *,
        before: int | None = None,
        after: int | None = None,
        limit: int | None = None,
    ) -> protocol.base.Page[protocol.messages.Message]:
        """Fetch one page of messages, oldest first.

        It is the newest page, unless `before` or `after` names a `seq`.
        """
        query = {"before": before, "after": after, "limit": limit}
        path = f"/conversations/{conversation_id}/messages"
        return self.request(
            "GET", path, query=query, returns=protocol.base.Page[protocol.messages.Message]
        )

    def run(self, run_id: str) -> protocol.runs.Run:
        return self.request("GET", f"/runs/{run_id}", returns=protocol.runs.Run)

    def transcript(
        self, run_id: str, *, offset: int = 0, limit: int | None = None
    ) -> protocol.runs.Transcript:
        """Fetch a run's steps from `offset` on, oldest first: all, or a page of `limit`."""
        path, query = f"/runs/{run_id}/transcript", {"offset": offset, "limit": limit}
        return self.request("GET", path, query=query, returns=protocol.runs.Transcript)

    def cancel_run(self, run_id: str) -> protocol.runs.Run:
        return self.request(
            "POST", f"/runs/{run_id}/cancel", protocol.base.Empty(), returns=protocol.runs.Run
        )

    def steer(self, run_id: str) -> protocol.runs.Run:
        """Put a queued follow-up into the turn that it waits behind."""
        return self.request(
            "POST", f"/runs/{run_id}/steer", protocol.base.Empty(), returns=protocol.runs.Run
        )

    def review(
        self, conversation_id: str, agent_id: str, target: protocol.reviews.ReviewTarget
    ) -> protocol.runs.Run:
        """Start an independent review. The run's reply holds the findings."""
        body = protocol.reviews.NewCodeReview(agent_id=agent_id, target=target)
        return self.request(
            "POST", f"/conversations/{conversation_id}/reviews", body, returns=protocol.runs.Run
        )

    def command(self, conversation_id: str, text: str) -> protocol.sessions.CommandAnswer:
        """Run a chat command, such as `/mode deep`."""
        path = f"/conversations/{conversation_id}/commands"
        body = protocol.sessions.Command(text=text)
        return self.request("POST", path, body, returns=protocol.sessions.CommandAnswer)

    def usage(self, which: protocol.usage.UsageFilter | None = None) -> protocol.usage.Usage:
        return self.request("GET", "/usage", query=_query(which), returns=protocol.usage.Usage)

    def sessions(
        self, agent_id: str, which: protocol.sessions.SessionFilter | None = None
    ) -> protocol.sessions.Sessions:
        """Fetch one page of an agent's sessions, the last used first."""
        path = f"/agents/{agent_id}/sessions"
        return self.request("GET", path, query=_query(which), returns=protocol.sessions.Sessions)

    def start_session(
        self, conversation_id: str, new: protocol.sessions.NewSession
    ) -> protocol.sessions.Session:
        path = f"/conversations/{conversation_id}/sessions"
        return self.request("POST", path, new, returns=protocol.sessions.Session)

    def resume_session(
        self, session_id: str, placement: protocol.sessions.Placement | None = None
    ) -> protocol.sessions.Session:
        return self.request(
            "POST", f"/sessions/{session_id}/resume", placement, returns=protocol.sessions.Session
        )

    def fork_session(
        self, session_id: str, placement: protocol.sessions.Placement | None = None
    ) -> protocol.sessions.Session:
        return self.request(
            "POST", f"/sessions/{session_id}/fork", placement, returns=protocol.sessions.Session
        )

    def change_session(
        self, session_id: str, change: protocol.sessions.SessionChange
    ) -> protocol.sessions.Session:
        return self.request(
            "PATCH", f"/sessions/{session_id}", change, returns=protocol.sessions.Session
        )

    def handover(self, session_id: str) -> protocol.sessions.Handover:
        return self.request(
            "GET", f"/sessions/{session_id}/handover", returns=protocol.sessions.Handover
        )

    def events(
        self, *, after: int | None = None, signals: bool = False, retry_seconds: float = 120
    ) -> Generator[Frame, None, None]:
        """Yield each event after a position (by default, this moment), once and in order.

        A lost connection is resumed, until the server has been away for `retry_seconds`.
        """
        position = self.workspace().position if after is None else after
        # Loaded on first use, since sockets and the types of all events slow every command's start.
        follow: Callable[..., Generator[Frame, None, None]] = resolve_name(
            "ally.client.events:follow_events"
        )
        return follow(
            self.url, self._headers, after=position, signals=signals, retry_seconds=retry_seconds
        )

    @overload
    def request(
        self,
        method: str,
        path: str,
        body: BaseModel | None = None,
        *,
        query: Query | None = None,
        returns: type[Model],
        timeout: float | None = None,
    ) -> Model: ...

    @overload
    def request(
        self, method: str, path: str, body: BaseModel | None = None, *, query: Query | None = None
    ) -> None: ...

    def request(
        self,
        method: str,
        path: str,
        body: BaseModel | None = None,
        *,
        query: Query | None = None,
        returns: type[Model] | None = None,
        timeout: float | None = None,
    ) -> Model | None:
        """Call any route under `/api/v1`, with types from `ally.protocol`.

        `timeout` replaces the client's own, for a call that waits on long work.
        """
        # Only what was set is sent, so an older server never meets a field that it would refuse.
        fields = None if body is None else body.model_dump(mode="json", exclude_unset=True)
        answer = self._send(method, path, query, fields, timeout)
        return None if returns is None else parse_response(self.url, answer, returns)

    def plain(self, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        """Call a route without loading its types, for a command that has to start at once.

        The answer has its type's fields, unchecked and as JSON has them: enums and times are text.
        """
        return parse_plain(self.url, self._send(method, path, body=body))

    def _list(self, path: str, kind: type[Model]) -> list[Model]:
        return self.request("GET", path, returns=protocol.base.Page[kind]).items  # type: ignore[valid-type]

    def _send(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        body: bytes | dict[str, Any] | None = None,
        timeout: float | None = None,
    ) -> bytes:
        headers = self._headers
        try:
            target = _target(path, query or {})
            if not isinstance(body, bytes | None):
                body = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
                headers = headers | {"Content-Type": "application/json"}
        except ValueError as error:
            raise ClientError(
                f"The request for {path!r} holds a character that cannot be part of one. "
                "Check the ids in it."
            ) from error
        request = Request(method.upper(), target, headers, body, timeout or self._timeout)
        status, content = self._transport.send(request)
        if not 200 <= status < 300:
            raise parse_error(self.url, status, content)
        return content


def _query(which: BaseModel | None) -> Query:
    return which.model_dump(mode="json", exclude_unset=True) if which else {}


def _target(path: str, query: Query) -> str:
    if re.search(r"[\x00-\x1f\x7f]", path):
        raise ValueError("a control character")
    given = {
        name: str(value).lower() if isinstance(value, bool) else value
        for name, value in query.items()
        if value is not None
    }
    # A path may come with escapes, and with a query of its own.
    target = quote(f"{API_PREFIX}/{path.lstrip('/')}", safe="/%?&=:@!$'()*+,;")
    if not given:
        return target
    return f"{target}{'&' if '?' in target else '?'}{urlencode(given, doseq=True)}"


def _open_transport(url: str) -> Transport:
    if url.startswith("http:") and is_loopback(url):
        return LocalTransport(url)
    # httpx takes a quarter of a command's time to load, and only TLS and proxies need it.
    from ally.client.remote import RemoteTransport  # noqa: PLC0415

    return RemoteTransport(url)


def _authorization(token: str | None) -> dict[str, str]:
    if token is None:
        return {}
    if not (token.isascii() and token.isprintable()) or " " in token or not token:
        raise ClientError("That is not a token. `ally token` prints one: a single word.")
    return {"Authorization": f"Bearer {token}"}
