"""The HTTP layer that the forges' clients share, against answers that no forge gives on demand."""

import asyncio
import tracemalloc
from collections import deque

import httpx
import pytest

from ally.daemon.forges import api
from ally.daemon.forges.github.forge import github_api
from ally.daemon.forges.interface import Fault, Head
from ally.daemon.forges.logs import MAX_CHARACTERS, end_of_log
from tests.kit.forge_client import failure
from tests.kit.package_index import PackageIndex

TOKEN = "the-owners-token"
VIEWER = {"data": {"viewer": {"login": "lin"}}}
FAILED = "##[error]Process completed with exit code 1."


class Scripted:
    """A client that sends nothing, and is given its answers."""

    def __init__(self, client_of, url="https://github.com"):
        self.answers, self.sent = deque(), []
        http = httpx.AsyncClient(transport=httpx.MockTransport(self._answer))
        self.client = client_of.to("github", url, "lin/shop", http)

    def will(self, status, **parts):
        self.answers.append(httpx.Response(status, **parts))

    def _answer(self, request):
        self.sent.append((request.method, str(request.url), request.headers["authorization"]))
        return self.answers.popleft()


@pytest.fixture
def scripted(client_of, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", TOKEN)
    return Scripted(client_of)


@pytest.mark.parametrize(
    ("url", "graphql", "rest", "token"),
    [
        (
            "https://github.com",
            "https://api.github.com/graphql",
            "https://api.github.com",
            "public",
        ),
        ("https://a.ghe.com", "https://api.a.ghe.com/graphql", "https://api.a.ghe.com", "public"),
        ("https://git.test", "https://git.test/api/graphql", "https://git.test/api/v3", "own"),
    ],
)
def test_each_kind_of_github_has_its_addresses_and_its_token(
    client_of, monkeypatch, url, graphql, rest, token
):
    monkeypatch.setenv("GITHUB_TOKEN", "public")
    monkeypatch.setenv("GITHUB_ENTERPRISE_TOKEN", "own")
    forge = Scripted(client_of, url)
    forge.will(200, json=VIEWER)
    forge.will(201, json={})

    forge.client.login()
    forge.client.comment(1, "Done.", None)

    assert forge.sent == [
        ("POST", graphql, f"Bearer {token}"),
        ("POST", f"{rest}/repos/lin/shop/issues/1/comments", f"Bearer {token}"),
    ]


@pytest.mark.parametrize(
    ("status", "headers", "message", "seconds"),
    [
        (429, {"retry-after": "90"}, "", 90),
        (403, {"retry-after": "30"}, "", 30),
        (403, {}, "You have exceeded a secondary rate limit.", 60),
        (
            403,
            {
                "date": "Thu, 01 Jan 1970 00:10:00 GMT",
                "x-ratelimit-remaining": "0",
                "x-ratelimit-reset": "1800",
            },
            "",
            1200,
        ),
    ],
)
def test_nothing_is_sent_until_a_limit_is_over(
    scripted, client_of, status, headers, message, seconds
):
    scripted.will(status, headers=headers, json={"message": message})
    scripted.will(200, json=VIEWER)

    refused = failure(scripted.client.login)
    assert refused.fault == Fault.RATE_LIMIT
    assert refused.wait_seconds == pytest.approx(seconds, abs=10)
    assert failure(scripted.client.comment, 1, "Done.", None).fault == Fault.RATE_LIMIT
    assert len(scripted.sent) == 1

    client_of.clock.ahead += seconds
    assert scripted.client.login() == "lin"


@pytest.mark.parametrize(
    ("status", "parts", "fault", "words"),
    [
        (502, {"text": "<html>"}, Fault.UNREACHABLE, "HTTP 502"),
        (200, {"text": "<html>"}, Fault.UNREACHABLE, "Check forge.kind and forge.url"),
        (200, {"json": {"errors": [{"message": "It took too long."}]}}, Fault.UNREACHABLE, "long"),
        (403, {"json": {"message": f"{TOKEN} lacks SSO."}}, Fault.REFUSED, "[hidden] lacks SSO"),
        (200, {"content": b" " * 2000}, Fault.REFUSED, "more to say than Ally reads"),
        (302, {"headers": {"location": "https://other.test/"}}, Fault.UNREACHABLE, "other.test"),
        (302, {"headers": {"location": "http://api.github.com/"}}, Fault.UNREACHABLE, "redirects"),
    ],
)
def test_an_odd_answer_is_a_failure_with_a_sentence(
    scripted, monkeypatch, status, parts, fault, words
):
    monkeypatch.setattr(api, "MAX_BYTES", 1000)
    scripted.will(status, **parts)

    refused = failure(scripted.client.read_pulls, [1])

    assert refused.fault == fault
    assert words in str(refused)
    assert len(scripted.sent) == 1


def test_an_answer_that_never_ends_is_given_up(scripted, monkeypatch):
    async def endless():
        yield b"{"
        await asyncio.Event().wait()

    monkeypatch.setattr(api, "REQUEST_SECONDS", 0.01)
    scripted.will(200, content=endless())

    assert failure(scripted.client.find_pull, Head("cart"), "main").fault == Fault.UNREACHABLE


def test_the_next_page_is_asked_of_the_forge_wherever_its_link_leads(client_of, monkeypatch):
    def answer(request):
        sent.append(str(request.url))
        link = {"link": '<https://other.test/else?page=2>; rel="next"'}
        return httpx.Response(200, json=len(sent), headers=link if len(sent) == 1 else {})

    monkeypatch.setenv("GH_TOKEN", TOKEN)
    sent, http = [], httpx.AsyncClient(transport=httpx.MockTransport(answer))
    github = github_api("https://github.com", http, client_of.clock)

    assert asyncio.run(github.pages("/list", int)) == [1, 2]
    assert sent == ["https://api.github.com/list", "https://api.github.com/list?page=2"]


def test_the_owners_proxy_is_taken_for_all_but_loopback(client_of, monkeypatch):
    with PackageIndex() as proxy, PackageIndex() as forge:
        monkeypatch.setenv("GITEA_TOKEN", TOKEN)
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        for url in ("http://git.test", forge.url):
            failure(client_of.to("gitea", url, "lin/shop").login)

        assert len(proxy.seen) == 1
        assert len(forge.seen) == 1


def read_log(pieces):
    async def stream():
        for piece in pieces:
            yield piece

    return asyncio.run(end_of_log(stream()))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["\x1b[31;1mred\x1b[0m", "more"], ["red", "more"]),
        (["why", FAILED, "upload", "Post job cleanup.", FAILED], ["why", FAILED]),
        (["allowed", FAILED, "why", FAILED, "upload"], ["allowed", FAILED, "why", FAILED]),
        (["why", "Post job cleanup.", "tidy", "Post job cleanup."], ["why"]),
        (["fine", "Post job cleanup.", FAILED, "tidy"], ["fine", "Post job cleanup.", FAILED]),
    ],
)
@pytest.mark.parametrize("size", [1, 10_000])
def test_a_log_ends_at_its_failure(lines, expected, size):
    text = "\ufeff" + "".join(f"2026-01-01T00:00:00.1234567Z {line}\r\n" for line in lines)

    pieces = [text[at : at + size] for at in range(0, len(text), size)]

    assert read_log(pieces).splitlines() == expected


@pytest.mark.parametrize("piece", ["x" * 2**16, ("x" * 1023 + "\n") * 64], ids=["line", "lines"])
def test_a_long_log_is_never_held_whole(piece):
    tracemalloc.start()
    log = read_log([piece] * 200 + [f"\n{FAILED}\n"] + [piece] * 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert log.endswith(FAILED)
    assert len(log) == pytest.approx(MAX_CHARACTERS, abs=2)
    assert peak < 4 * 2**20
