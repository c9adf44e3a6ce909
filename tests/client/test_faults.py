"""The client against servers that misbehave, which the real one cannot be made to do."""

import json
import os
import socket
import threading
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from pydantic import ValidationError
from websockets.sync.server import serve  # noqa: TID251 - without TLS

from ally.client import ApiError, Client, ClientError, Unreachable
from ally.protocol.agents import AgentChange
from ally.protocol.base import OpenEnum
from ally.protocol.events import CLOSED_RELOAD, CLOSED_SIGNED_OUT, CLOSED_TOO_SLOW
from ally.protocol.members import Member, MemberKind
from ally.protocol.schedules import When
from tests.kit.push import PushService

CAUGHT_UP = json.dumps({"position": None, "type": "caught_up", "data": {"position": 0}})


def event(position, kind="conversation.read"):
    data = {"conversation_id": "c", "seq": position}
    return json.dumps({"position": position, "type": kind, "data": data})


def position_asked(connection):
    return int(parse_qs(urlsplit(connection.request.path).query)["after"][0])


@pytest.fixture
def client_of():
    """A client of a server that handles each socket so, or gives each request this answer."""
    with ExitStack() as stack:

        def start(handler=None, answer=None):
            respond = answer and (lambda connection, _: connection.respond(*answer))
            server = stack.enter_context(serve(handler, "127.0.0.1", 0, process_request=respond))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            port = server.socket.getsockname()[1]
            return stack.enter_context(Client(f"http://127.0.0.1:{port}", "token"))

        yield start


@pytest.fixture
def dead_url():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


@pytest.mark.parametrize("code", [CLOSED_TOO_SLOW, 1001, 1012])
def test_events_resume_with_no_gap_and_no_repeat(client_of, code):
    def two_then_close(connection):
        after = position_asked(connection)
        for frame in (event(after + 1), CAUGHT_UP, event(after + 2)):
            connection.send(frame)
        connection.close(code)

    with closing(client_of(two_then_close).events(after=10)) as frames:
        assert [frame.position for frame in islice(frames, 5)] == [11, 12, 13, 14, 15]


def test_events_of_a_later_release_are_passed_over(client_of):
    def newer(connection):
        for frame in (event(1, "poll.created"), event(2), CAUGHT_UP):
            connection.send(frame)

    with closing(client_of(newer).events(after=0, signals=True)) as frames:
        assert [frame.type for frame in islice(frames, 2)] == ["conversation.read", "caught_up"]


def test_values_and_fields_of_a_later_release_are_read_but_never_sent(client_of):
    robot = {"id": "m", "handle": "r", "kind": "robot", "display_name": "R", "owner_id": None}
    robot |= {"admin": False, "active": True, "wheels": 4}
    frame = json.dumps({"position": 1, "type": "member.created", "data": robot})
    with closing(client_of(lambda connection: connection.send(frame)).events(after=0)) as frames:
        told = next(frames).data
    asked = client_of(answer=(200, json.dumps(robot))).request("GET", "/r", returns=Member)

    for member in (told, asked):
        assert (member.kind, member.kind in list(MemberKind)) == ("robot", False)
        assert json.loads(member.model_dump_json())["kind"] == "robot"
    assert client_of(answer=(200, '{"cron": "*", "new": 1}')).request("GET", "/", returns=When).cron
    with pytest.raises(ValidationError):
        AgentChange(engine="robot")

    document = json.loads((Path(__file__).parents[2] / "docs" / "openapi.json").read_bytes())
    enums = {name for name, each in document["components"]["schemas"].items() if "enum" in each}
    assert {name.rpartition("__")[2] for name in enums} <= {
        kind.__name__ for kind in OpenEnum.__subclasses__()
    }


@pytest.mark.parametrize(("code", "status"), [(CLOSED_SIGNED_OUT, 401), (CLOSED_RELOAD, 409)])
def test_events_end_when_resuming_cannot_help(client_of, code, status):
    with pytest.raises(ApiError) as refused:
        next(client_of(lambda connection: connection.close(code)).events(after=0))

    assert refused.value.status == status


def test_a_server_that_stays_away_is_unreachable(dead_url):
    with Client(dead_url) as client:
        with pytest.raises(Unreachable, match=f"No answer from {dead_url}"):
            client.me()
        with pytest.raises(Unreachable, match=f"No answer from {dead_url}"):
            next(client.events(after=0, retry_seconds=0.1))


def test_a_gateways_error_page_is_not_taken_for_a_refusal(client_of):
    with pytest.raises(Unreachable, match=r"other than Ally .* status 502"):
        client_of(answer=(502, "<h1>Bad gateway</h1>")).me()


def test_a_proxys_limit_is_not_taken_for_an_outage(client_of):
    with pytest.raises(ClientError, match="raise the limit") as refused:
        client_of(answer=(413, "<h1>Too large</h1>")).me()

    assert not isinstance(refused.value, Unreachable)


def test_an_untrusted_certificate_is_explained(tmp_path):
    with (
        PushService(tmp_path) as self_signed,
        Client(f"https://{self_signed.host}") as client,
        pytest.raises(Unreachable, match="SSL_CERT_FILE"),
    ):
        client.me()


def test_another_programs_page_is_not_taken_for_an_answer(client_of):
    with pytest.raises(ClientError, match="Check that this is an Ally server"):
        client_of(answer=(200, "<h1>It works</h1>")).me()


@pytest.mark.parametrize("page", ["<h1>It works</h1>", "[]", '{"other": 1}'])
def test_nor_is_it_for_a_plain_answer(client_of, page):
    with pytest.raises(ClientError, match="Check that this is an Ally server"):
        assert client_of(answer=(200, page)).plain("GET", "/me").id


def test_a_connection_is_kept_until_its_server_hangs_up():
    def answer_twice(listener):
        with listener.accept()[0] as connection:
            for _ in range(2):
                connection.recv(4096)
                connection.sendall(b'HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\n{"items":[]}')

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        Client(f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=10) as client,
    ):
        for _ in range(2):
            server = threading.Thread(target=answer_twice, args=[listener], daemon=True)
            server.start()
            assert client.agents() == []
            assert client.agents() == []
            server.join()


def test_a_server_that_never_answers_is_unreachable():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        Client(f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=0.05) as client,
        pytest.raises(Unreachable, match="timed out"),
    ):
        client.me()


def use_proxy(monkeypatch, url):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, url)


def test_a_socks_proxy_is_used_for_any_other_server(dead_url, monkeypatch):
    use_proxy(monkeypatch, dead_url.replace("http", "socks5h"))

    with Client("http://ally.invalid") as client:
        with pytest.raises(Unreachable, match="refused"):
            client.me()
        with pytest.raises(Unreachable, match="proxy"):
            next(client.events(after=0, retry_seconds=0))


def test_a_proxy_of_no_known_kind_is_named(dead_url, monkeypatch):
    use_proxy(monkeypatch, dead_url.replace("http", "gopher"))

    with pytest.raises(ClientError, match=r"gopher.*proxy variables"):
        Client("http://ally.invalid")


def test_loopback_is_reached_past_a_proxy(client_of, dead_url, monkeypatch):
    use_proxy(monkeypatch, dead_url)

    assert client_of(answer=(200, '{"items": []}')).agents() == []
    talker = client_of(lambda connection: connection.send(event(1)))
    with closing(talker.events(after=0, retry_seconds=0)) as frames:
        assert next(frames).position == 1


@pytest.mark.parametrize("run_id", ["run\r", "caf\udce9"])
def test_an_id_that_no_address_can_hold_is_refused(dead_url, run_id):
    with Client(dead_url) as client, pytest.raises(ClientError, match="cannot be part of"):
        client.run(run_id)
