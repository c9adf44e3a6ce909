import pytest

from ally.client import Client, ClientError
from ally.client.address import server_url, socket_url
from ally.loopback import is_loopback


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("http://127.0.0.1:7700", "http://127.0.0.1:7700"),
        (" https://ally.example.com/ \n", "https://ally.example.com"),
        ("HTTPS://ally.example.com", "https://ally.example.com"),
        ("http://[::1]:7700/", "http://[::1]:7700"),
    ],
)
def test_an_address_is_stored_one_way(typed, stored):
    assert server_url(typed) == stored


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "localhost:7700",
        "ftp://localhost",
        "http://",
        "http://localhost:port",
        "http://localhost:99999",
        "http://[::1",
        "http://local host",
        "http://a..localhost",
        "http://localhost\x00",
        "http://lin:secret@localhost",
        "http://localhost/join#CODE",
    ],
)
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(ClientError, match="Write it like https://"):
        server_url(typed)


@pytest.mark.parametrize("token", ["", "two words", "line\nbreak", "令牌"])
def test_what_is_no_token_is_refused_before_it_becomes_a_header(token):
    with pytest.raises(ClientError, match="not a token"):
        Client("http://127.0.0.1", token)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1", True),
        ("127.8.9.1", True),
        ("[::1]", True),
        ("LOCALHOST", True),
        ("ally.localhost", True),
        ("localhost.example.com", False),
        ("127.0.0.1.example.com", False),
    ],
)
def test_loopback_is_recognised(host, expected):
    assert is_loopback(f"http://{host}:7700") is expected


def test_a_socket_is_as_secure_as_its_server():
    assert socket_url("http://localhost", "/link") == "ws://localhost/link"
    assert socket_url("https://localhost", "/link") == "wss://localhost/link"
