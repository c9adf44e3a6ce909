import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import pytest

from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import ServerClient
from ally.daemon.hosting.policy import EVERYTHING, Confinement, Policy, Rights
from ally.daemon.runs.file_calls import FileCalls
from ally.daemon.runs.outgoing_files import OutgoingFiles
from ally.daemon.runs.tool_relay import MAX_CALL_BYTES, relaying
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.agents import Permission
from ally.protocol.link import CALL_KEY_HEADER, TOOLS_PATH
from tests.kit.engines import one_pixel_png

KEY = 'the "model" key'


class Upstream:
    """Stands for the server. Each of `answers` is a status, or None for no answer."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.requests = []
        self.workdir = Workdir(Path("/nowhere"))
        self.hidden = []

    def __call__(self, request):
        self.requests.append(request)
        status = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if status is None:
            raise httpx.ConnectError("refused")
        return httpx.Response(status, json={"result": "sent"})

    @asynccontextmanager
    async def engine(self, patience=60):
        http = httpx.AsyncClient(transport=httpx.MockTransport(self), base_url="http://ally.test")
        client = ServerClient(http, "run-token", patience)
        view, redactor = EVERYTHING.hiding(self.hidden), Redactor([KEY])
        policy = Policy(self.workdir, Rights(Permission.FULL), Confinement.SANDBOX, view, view)
        files = FileCalls(OutgoingFiles(client, policy, Path("/scratch"), redactor, 100), None)
        async with (
            relaying(client, files, "secret", redactor) as tools,
            httpx.AsyncClient(base_url=tools.url, trust_env=False) as engine,
        ):
            engine.headers["Authorization"] = f"Bearer {tools.secret}"
            yield engine

    def call(self, method="POST", path="", patience=60, **options):
        async def call():
            async with self.engine(patience) as engine:
                return await engine.request(method, path, **options)

        return asyncio.run(call())


def test_a_call_goes_to_the_tools_with_the_runs_token_and_only_mcp_headers():
    upstream = Upstream(200)
    headers = {"MCP-Protocol-Version": "2025-06-18", "Cookie": "a=b", CALL_KEY_HEADER: "chosen"}

    response = upstream.call(path="/elsewhere", json={"method": "tools/call"}, headers=headers)

    assert response.json() == {"result": "sent"}
    [request] = upstream.requests
    assert (request.url.path, request.content) == (TOOLS_PATH, b'{"method":"tools/call"}')
    assert request.headers["Authorization"] == "Bearer run-token"
    assert request.headers["MCP-Protocol-Version"] == "2025-06-18"
    assert "Cookie" not in request.headers
    assert request.headers[CALL_KEY_HEADER] != "chosen"


def test_the_end_of_the_greeting_costs_no_trip_to_the_server():
    upstream = Upstream(200)

    response = upstream.call(json={"jsonrpc": "2.0", "method": "notifications/initialized"})

    assert (response.status_code, upstream.requests) == (202, [])


def test_a_secret_in_a_call_does_not_leave_the_machine():
    upstream = Upstream(200)

    upstream.call(json={"arguments": {"text": f"It is {KEY}."}})

    assert json.loads(upstream.requests[0].content) == {"arguments": {"text": "It is [hidden]."}}


def test_a_call_is_repeated_under_one_key_through_an_outage():
    upstream = Upstream(None, 503, 200)

    assert upstream.call().status_code == 200
    assert len(upstream.requests) == 3
    assert len({request.headers[CALL_KEY_HEADER] for request in upstream.requests}) == 1


def test_a_refusal_is_passed_on_and_not_repeated():
    upstream = Upstream(401)

    assert (upstream.call().status_code, len(upstream.requests)) == (401, 1)


def test_an_outage_longer_than_the_lease_is_said():
    response = Upstream(None).call(patience=0.05)

    assert (response.status_code, response.text) == (502, "The Ally server is out of reach.")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"headers": {"Authorization": "Bearer guess"}}, 401),
        ({"method": "GET"}, 405),
        ({"content": b"x" * (MAX_CALL_BYTES + 1)}, 413),
    ],
    ids=["wrong secret", "not a POST", "too large"],
)
def test_what_the_relay_refuses_never_reaches_the_server(options, status):
    upstream = Upstream(200)

    assert (upstream.call(**options).status_code, upstream.requests) == (status, [])


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("../outside.png", "not in your workdir"),
        ("{outside}", "not in your workdir"),
        (".", "is a folder"),
        ("link.png", "follows no links"),
        ("linked/outside.png", "follows no links"),
        ("memory/private.png", "Nothing in memory/"),
        ("local.env", "hidden from this run"),
        ("env.txt", "holds a key"),
        ("large.bin", "over 100 bytes"),
        ("gone.png", "There is no"),
        ("a\0.png", "null byte"),
    ],
)
@pytest.mark.parametrize("argument", ["files", "picture"])
def test_only_a_file_that_the_run_may_read_in_its_workdir_is_uploaded(
    tmp_path, path, why, argument
):
    upstream, outside, folder = Upstream(200), tmp_path / "outside.png", tmp_path / "work"
    upstream.workdir, upstream.hidden = Workdir(folder), [folder / "local.env"]
    outside.write_bytes(one_pixel_png())
    (folder / "memory").mkdir(parents=True)
    (folder / "memory" / "private.png").write_bytes(one_pixel_png())
    (folder / "link.png").symlink_to(outside)
    (folder / "linked").symlink_to(tmp_path)
    for name, text in {"local.env": "a", "env.txt": f"KEY={KEY}", "large.bin": "x" * 101}.items():
        (folder / name).write_text(text)
    path = path.format(outside=outside)
    params = {
        "name": "add_artifact",
        "arguments": {argument: [path] if argument == "files" else path},
    }

    answer = upstream.call(json={"id": 7, "params": params}).json()

    assert (answer["id"], upstream.requests) == (7, [])
    assert why in answer["error"]["message"]


@pytest.mark.parametrize("files", ["fil_1", [["fil_1"]], {"fil_1": 1}, ["a"] * 21])
def test_files_that_are_not_a_short_list_of_paths_never_reach_the_server(files):
    upstream = Upstream(200)
    params = {"name": "send_message", "arguments": {"files": files}}

    answer = upstream.call(json={"id": 7, "params": params}).json()

    assert "Nothing was sent" in answer["error"]["message"]
    assert upstream.requests == []


def test_a_proxys_refusal_of_a_picture_is_put_in_words(tmp_path):
    upstream = Upstream(413)
    upstream.workdir = Workdir(tmp_path)
    (tmp_path / "page.png").write_bytes(one_pixel_png())
    params = {"name": "add_artifact", "arguments": {"picture": "page.png"}}

    answer = upstream.call(json={"id": 7, "params": params}).json()

    assert "HTTP status 413" in answer["error"]["message"]


def test_the_relay_closes_with_its_attempt():
    async def story():
        async with Upstream(200).engine() as engine:
            assert (await engine.post("")).is_success
        async with httpx.AsyncClient(trust_env=False) as late:
            await late.post(engine.base_url, headers=engine.headers)

    with pytest.raises(httpx.ConnectError):
        asyncio.run(story())
