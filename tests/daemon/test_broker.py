"""The broker, with no engine: what a command or an MCP server with a secret gets, and shows."""

import json
import shlex
import socket
import subprocess
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from mcp.server import MCPServer

from ally.daemon.extensions.store import Extensions
from ally.protocol.errands.projects import ListExtensions
from tests.kit.extensions import AGENT_ID, AgentsOwn, program
from tests.kit.link import PROJECT
from tests.kit.owners_mcp import serving_http
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

VALUE = 'hush/"tøken"-1'


@pytest.fixture
def own(home, environment):
    return AgentsOwn(home)


@pytest.fixture
def opened(own, box):
    def open_box(*level, **options):
        extensions = Extensions([], own.store.declared(), own.store.values())
        return box(*level, extensions=extensions, **options)

    return open_box


@pytest.fixture
def declare(own, tmp_path):
    """Declares a script called `deploy`, which gets TOKEN."""

    def with_text(text, *words):
        own.secret("TOKEN", VALUE, command=[program(tmp_path / "tools/deploy", text), *words])

    return with_text


def test_a_command_has_its_arguments_streams_and_status(declare, opened, folder):
    declare('echo "$1"; cat > copy; printf "\\377" >> copy; cat copy; echo oops >&2; exit 3')

    said = opened().run("echo in | deploy 'a b' >out 2>errors; echo $?")

    assert said == "3"
    assert (folder / "out").read_bytes() == b"a b\nin\n\xff"
    assert (folder / "errors").read_text() == "oops\n"


def test_its_secret_is_hidden_before_a_pipe_gets_it_however_it_is_printed(declare, opened):
    in_pieces = 'printf %.5s "$TOKEN"; sleep 0.2; echo "${TOKEN#hush/}"'
    declare(f'{in_pieces}; echo "$TOKEN" >&2; printf %s "$TOKEN" | base64')

    assert opened().run("deploy 2>&1 | tr a-z A-Z").split() == ["[HIDDEN]"] * 3


def test_a_key_of_several_lines_is_hidden_though_they_come_one_by_one(own, opened, tmp_path):
    slowly = 'echo "$KEY" | while read -r line; do echo "$line"; sleep 0.1; done'
    own.secret("KEY", "hush\nsecond\nthird\n", command=[program(tmp_path / "tools/show", slowly)])

    assert opened().run("show") == "[hidden]"


def test_what_is_held_back_does_not_tell_whether_a_guess_begins_the_secret(declare, opened):
    declare('printf "ready\\n%s" "$1"; sleep 60')
    guess = "deploy {0} > {0} & until [ -s {0} ]; do sleep 0.05; done; kill $!; cat {0}"
    sandbox = opened()

    assert sandbox.run(guess.format("hush")) == sandbox.run(guess.format("miss")) == "ready"


def test_only_a_call_with_the_declared_words_gets_it(declare, opened, tmp_path):
    declare('echo "$* <$TOKEN>"', "to", "staging")

    calls = f"deploy to staging now; deploy to live; {tmp_path}/tools/deploy to staging"

    assert opened().run(calls).splitlines() == [
        "to staging now <[hidden]>",
        "to live <>",
        "to staging <>",
    ]


def test_neither_a_calls_variables_nor_the_workdirs_programs_reach_it(
    declare, opened, folder, environment
):
    declare('echo "<$EXTRA>"; basename /real; python3 -c "import json"')
    program(folder / "bin/basename", "echo impostor")
    (folder / "json.py").write_text("print('impostor')")
    environment["PATH"] = f"{folder}/bin:{environment['PATH']}"

    assert opened().run("EXTRA=1 deploy").splitlines() == ["<>", "real"]


def test_it_is_refused_from_another_folder(declare, opened):
    declare("echo ran")

    assert "runs only from" in opened().run("mkdir below; cd below; deploy")


@pytest.mark.parametrize("level", ["ask", "full"])
def test_other_commands_do_not_see_its_process_which_ends_with_its_stub(level, declare, opened):
    declare("exec flock lock sleep 60")
    look = "cat /proc/[0-9]*/environ 2>/dev/null | grep -ac 'hush[/]'"
    line = f"deploy & until [ -e lock ]; do sleep 0.05; done; {look}; kill $!"

    assert opened(level).run(f"{line}; flock lock echo ended").split() == ["0", "ended"]


def test_it_reaches_only_the_hosts_that_the_run_may(declare, opened, index):
    declare(f"curl -s -o /dev/null {index.url}; echo curl=$?")
    denied, allowed = opened(), opened(decision="allow_once")

    assert denied.run("deploy") != "curl=0"
    assert len(denied.hosts_asked) == 1
    assert allowed.run("deploy") == "curl=0"


def test_a_program_that_has_changed_is_refused(declare, opened, tmp_path):
    declare("echo ran")
    sandbox = opened()
    assert not sandbox.succeeds(f"echo >> {tmp_path}/tools/deploy")

    program(tmp_path / "tools/deploy", "echo impostor")

    assert "ally agent secret trust" in sandbox.run("deploy")


@pytest.mark.usefixtures("no_sandbox")
def test_with_no_sandbox_it_runs_only_once_approved(declare, opened):
    declare('echo "<$TOKEN>"')

    assert opened().run("deploy") == "deploy was not run. It was not approved."
    assert opened(decision="allow_once").run("deploy") == "<[hidden]>"


@contextmanager
def engine_of(sandbox, name):
    """Yield a function that sends the server's stub a request, and returns its answer."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(sandbox.sandbox.broker.mcp_servers[name], text=True, **pipes) as stub:

        def send(method, **params):
            number = {} if method.startswith("notifications") else {"id": method}
            message = {"jsonrpc": "2.0", "method": method, "params": params, **number}
            print(json.dumps(message), file=stub.stdin, flush=True)
            return number and json.loads(stub.stdout.readline())

        yield send


def initialize(send):
    client = {"capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    return send("initialize", protocolVersion="2025-06-18", **client)


@pytest.mark.parametrize("sse", [False, True], ids=["http", "sse"])
def test_a_remote_server_built_on_the_sdk_gets_its_secret_in_a_header(sse, own, opened):
    remote, headers = MCPServer("remote"), []
    remote.tool("whoami")(lambda: "You are hush-remote-22.")
    app = remote.sse_app() if sse else remote.streamable_http_app()

    async def noting(scope, receive, send):
        headers.append(dict(scope.get("headers", [])))
        await app(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/{'sse' if sse else 'mcp'}"
    own.server("remote", url=url, sse=sse, headers={"X-Key": "${TOKEN}"})
    own.secret("TOKEN", "hush-remote-22", server="remote")
    server = uvicorn.Server(uvicorn.Config(noting, log_config=None, timeout_graceful_shutdown=1))
    (thread := threading.Thread(target=server.run, args=[[listener]])).start()
    try:
        with engine_of(opened(), "remote") as send:
            assert send("server/discover")["error"]["code"] == -32601
            initialize(send)
            send("notifications/initialized")
            answer = send("tools/call", name="whoami", arguments={})
    finally:
        server.should_exit = True
        thread.join()

    assert answer["result"]["content"][0]["text"] == "You are [hidden]."
    assert headers[-1][b"x-key"] == b"hush-remote-22"
    assert sse or headers[-1][b"mcp-protocol-version"] == b"2025-06-18"


def test_a_remote_servers_refusal_is_passed_on(own, opened):
    with serving_http("Welcome.", "the right token") as url:
        own.server("remote", url=url)
        with engine_of(opened(), "remote") as send:
            assert "error" in initialize(send)


def test_a_server_starts_outside_the_workdir_and_with_a_secret_only_unchanged(
    own, opened, tmp_path
):
    script = program(tmp_path / "tools/serve", 'echo "$PWD <$DSN>"')
    own.server("plain", command=["/bin/sh", str(script)])
    own.server("db", command=["/bin/sh", str(script)], env={"DSN": "db://ally:${TOKEN}@here"})
    own.secret("TOKEN", VALUE, server="db")
    sandbox = opened("full")
    stubs = {name: shlex.join(each) for name, each in sandbox.sandbox.broker.mcp_servers.items()}

    assert sandbox.run(stubs["plain"]) == "/ <>"
    assert sandbox.run(stubs["db"]) == "/ <db://ally:[hidden]@here>"
    assert "has changed" in sandbox.run(f"echo >> {script}; {stubs['db']}")
    assert "The MCP server db was not started." in until(lambda: sandbox.faults, "an error")[0]


def test_a_command_in_the_sandbox_cannot_start_a_server(own, opened):
    own.server("tracker", command=["/bin/echo", "started"])
    sandbox = opened()

    assert not sandbox.succeeds(shlex.join(sandbox.sandbox.broker.mcp_servers["tracker"]))


@pytest.mark.usefixtures("folder", "unprobed")
def test_the_server_is_told_only_names(own, declare, daemon, server):
    own.skill("release", "For releases.", "Tag it.")
    own.server("tracker", url="https://tracker.example/mcp")
    declare("true", "staging")
    daemon.start()

    names = server.errand(ListExtensions(workdir=PROJECT, agent_id=AGENT_ID))

    secret = {"name": "TOKEN", "mcp_servers": [], "commands": ["deploy"], "has_value": True}
    expected = {"skills": ["release"], "mcp_servers": ["tracker"], "secrets": [secret]}
    assert names.model_dump() == expected
