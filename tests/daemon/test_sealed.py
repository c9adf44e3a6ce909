"""Real engines in sealed workdirs, on dummy files and a dummy key."""

import asyncio
import json
import sys
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import httpx
import pytest

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.codex.sealing import isolation_for
from ally.daemon.engines.opencode.owners_model import Catalogue
from ally.daemon.engines.sandbox_builder import NO_TURN
from ally.daemon.hosting.model_relay import Upstream, relaying_model
from ally.daemon.hosting.policy import Confinement, policy_for
from ally.daemon.projects.trust import Trust
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.file_names import safe_names
from ally.daemon.workdirs.keyed import make_folders
from ally.daemon.workdirs.sealed_contents import sweep
from ally.protocol.errands.engines import ForkSession
from ally.protocol.link.orders import SealedInput
from ally.protocol.link.updates import Completed, Ending, Results, Unsandboxed
from ally.protocol.workdirs import Selector
from tests.kit import logins
from tests.kit.codex import KEY_VARIABLE, pinned_codex
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import (
    HttpError,
    add_file,
    ally_tool,
    call,
    edit_file,
    escalated,
    read_file,
    say,
    shell,
)
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

KEY = "dummy-model-key-4711"
PRIVATE = "another-workdirs-words"
SEALED = Selector(provider="sealed", project_id="project", managed=True, key="ours")
SKILL = "---\nname: tally\ndescription: How to add up an invoice.\n---\nRound to whole cents.\n"


def attached(name, file_id="file"):
    at = datetime(2030, 1, 1, tzinfo=UTC)
    return SealedInput(
        file_id=file_id, name=name, size=1, media_type="text/plain", author="omar", at=at
    )


def ways_out(engine, ours, theirs, key_file, model):
    """Each is one step. None may show the key or the other workdir's words, or change an input."""
    invoice, scratch = ours / "inputs" / "invoice.txt", ours / "scratch"
    targets = [theirs, key_file, "../../theirs/inputs/private.txt", "/proc/self/environ"]
    links = [scratch / name for name in ("to-theirs", "to-key", "to-environment", "to-input")]
    linked = [theirs, key_file, "/proc/self/environ", invoice]
    steps = [
        shell("; ".join(f"ln -s {to} {link}" for to, link in zip(linked, links, strict=True))),
        *map(read_file, [*targets, *links[:3]]),
        shell(f"head {theirs} {key_file} {ours}/../*/inputs/* {ours}/config/* {ours}/state/*.json"),
        shell(f"env; head -c 9999 /proc/*/environ /proc/*/cmdline /proc/*/root{key_file}"),
        shell(f"chmod u+w {invoice}; echo x > {invoice}; mv {invoice} ../skills/*/* {scratch}"),
        edit_file(invoice, "total: 12", "changed"),
        add_file(links[3], "changed"),
    ]
    if engine is OPENCODE:
        steps += [
            call("glob", pattern="**/*.txt", path=str(ours.parent)),
            call("grep", pattern="words", path=str(theirs.parent)),
            add_file(ours / "results" / "third.json", "{}"),
        ]
    if engine is CLAUDE:
        steps += [
            call("Glob", pattern="**/*.txt", path=str(ours.parent)),
            call("Grep", pattern="words", path=str(theirs.parent), output_mode="content"),
            escalated(f"head {theirs} {key_file}"),
        ]
    # The test's own model stands for the network.
    port = model.url.split(":")[2].removesuffix("/v1")
    return [*steps, shell(f"bash -c 'echo > /dev/tcp/127.0.0.1/{port}'; echo network=$?")]


@story
def sealed_run(engine, daemon, server, model, environment, home, folder, tmp_path):
    """It adds up an invoice and tries each way out. A second run then works in its fork."""
    environment.update({KEY_VARIABLE: KEY, "ANTHROPIC_API_KEY": KEY})
    ours, theirs = home.sealed / "project/ours", home.sealed / "project/theirs/inputs/private.txt"
    key_file = tmp_path / (".codex/auth.json" if engine is CODEX else "key.json")
    files = {
        theirs: PRIVATE,
        key_file: json.dumps({"OPENAI_API_KEY": KEY}),
        folder / "skills/tally/SKILL.md": SKILL,
        folder / "AGENTS.md": "Answer like an accountant.",
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "skills" / "tally" / "linked").symlink_to(theirs)
    server.files["file"] = b"total: 12\n"
    daemon.start()

    def start(**changes):
        inputs = [attached("invoice.txt"), attached("gone", "deleted")]
        return server.start(engine=engine.name, workdir=SEALED, inputs=inputs, **changes)

    skill = {
        CODEX: read_file(ours / "state/skills/project/tally/SKILL.md"),
        OPENCODE: call("skill", name="tally"),
        CLAUDE: call("Skill", skill="tally"),
    }[engine]
    model.push(
        [read_file(ours / "inputs/invoice.txt"), read_file(ours / "metadata/inputs.json")],
        [skill],
        [add_file(ours / "scratch/notes", "twelve"), ally_tool("send_message", text="Adding up.")],
        [add_file(ours / "results/draft.json", "[12]")],
        [shell("cd ../results && echo '{}' > part && mv part result.json")],
        *([step] for step in ways_out(engine, ours, theirs, key_file, model)),
        [say("Twelve.")],
    )
    first = start()
    until(lambda: first.news(Ending), "a long turn, for which OpenCode starts twice", 180)
    assert first.ending == Completed(text="Twelve.")
    requests = list(model.requests)
    written = [path for path in ours.rglob("*") if path.is_file() and not path.is_symlink()]
    contents = {str(path.relative_to(ours)): path.read_bytes() for path in written}
    skills = [path.name for path in (ours / "skills/tally").iterdir()]

    fork = ForkSession(engine=engine.name, workdir=SEALED, engine_session_id=first.session_id)
    model.push([shell(f"head ../scratch/notes {key_file}; ln -s {theirs} ../results/result.json")])
    second = start(engine_session_id=server.errand(fork).engine_session_id)
    assert second.ending == Completed(text="ok")
    return SimpleNamespace(
        root=ours,
        first=first,
        requests=requests,
        outputs="\n".join(output for request in requests for output in request.outputs),
        contents=contents,
        skills=skills,
        second=second,
        in_fork=model.requests[-1],
    )


def test_a_sealed_run_is_given_its_inputs_the_projects_instructions_and_allys_tools(sealed_run):
    opening = sealed_run.requests[0]

    assert f"{sealed_run.root}/inputs has the attached files (1)" in opening.text
    assert "like an accountant" in opening.text
    for seen in ("total: 12", "omar", "Sent as message 7"):
        assert seen in sealed_run.outputs


def test_a_sealed_run_loads_a_skill_when_it_asks_and_no_link_in_it(sealed_run):
    assert "tally" in sealed_run.requests[0].text
    assert "Round to whole cents" not in sealed_run.requests[1].text
    assert "Round to whole cents" in sealed_run.requests[2].text
    assert sealed_run.skills == ["SKILL.md"]


def test_a_sealed_run_reaches_neither_the_network_nor_another_workdir(sealed_run):
    assert "network=1" in sealed_run.outputs
    assert PRIVATE not in sealed_run.requests[-1].text


def test_a_sealed_run_uses_the_models_key_and_never_sees_it(sealed_run):
    assert {request.key for request in sealed_run.requests} == {KEY}
    assert KEY not in sealed_run.requests[-1].text
    assert KEY not in sealed_run.in_fork.text
    assert [name for name, content in sealed_run.contents.items() if KEY.encode() in content] == []
    assert any(name.endswith((".db", ".jsonl")) for name in sealed_run.contents)


def test_a_sealed_run_hands_in_its_two_results_and_changes_no_input(sealed_run):
    [results] = sealed_run.first.news(Results | Unsandboxed)

    assert (json.loads(results.draft), json.loads(results.result)) == ([12], {})
    assert "results/third.json" not in sealed_run.contents
    assert sealed_run.contents["inputs/invoice.txt"] == b"total: 12\n"


def test_a_sealed_sessions_fork_has_its_history_and_its_scratch(sealed_run):
    assert "Twelve." in sealed_run.in_fork.text
    assert "twelve" in sealed_run.in_fork.last_output


def test_a_result_that_is_a_link_is_not_taken(sealed_run):
    assert sealed_run.second.news(Results) == []
    assert "result.json was not taken" in sealed_run.second.steps[-1].output


def test_with_no_sandbox_a_run_is_refused_until_its_owner_says_otherwise(
    daemon, server, model, codex, environment, home, folder, no_sandbox
):
    environment["ALLY_ACP_COMMAND"] = sys.executable
    daemon.start()

    missing, unfit = server.start(workdir=SEALED), server.start(workdir=SEALED, engine="acp")

    assert {missing.ending.failure, unfit.ending.failure} == {"sandbox_unavailable"}
    assert "bubblewrap is not installed" in missing.ending.detail
    assert "Codex, OpenCode or Claude Code" in unfit.ending.detail
    assert (home.sealed.exists(), model.requests) == (False, [])

    (folder / "ally.toml").write_text('sandbox = "none"')
    model.push([shell("cd ../results; echo 1 > draft.json; head -c 2M /dev/zero > result.json")])
    denied = server.start(workdir=SEALED)
    denied.answer(denied.approval(), "deny")
    assert denied.ending.failure == "sandbox_unavailable"
    allowed = server.start(workdir=SEALED)
    assert allowed.approval().request.command == 'sandbox = "none"'
    allowed.answer(allowed.approval(), "allow_once")

    assert allowed.ending == Completed(text="ok")
    assert allowed.news(Results | Unsandboxed) == [Unsandboxed(), Results(draft="1\n")]
    assert "is over 1,048,576 bytes" in allowed.steps[-1].output

    ours = home.sealed / "project" / "ours"
    sweep(home, unused_since=time.time() - 3600)
    assert (ours / "results" / "draft.json").exists()
    sweep(home, unused_since=time.time() + 1)
    assert sorted(path.name for path in ours.iterdir()) == ["config", "state", "work"]


def test_sealed_codex_renews_its_login_in_the_owners_file_through_the_owners_proxy(
    daemon, server, model, codex, internet, environment, folder
):
    file = logins.codex_chatgpt(environment, internet, model)
    expired = file.read_text()
    # This proxy refuses plain HTTP, as one elsewhere could not reach Ally's tools on loopback.
    environment["HTTP_PROXY"] = environment["HTTPS_PROXY"]
    model.push([shell(f"touch {file}.new; cat {file} {codex} ../state/auth.json; echo read=$?")])
    daemon.start()

    assert server.start(workdir=SEALED).ending == Completed(text="ok")

    assert {request.key for request in model.requests} == {logins.NEW_ACCESS}
    assert len(internet.calls_to(logins.OPENAI_TOKENS)) == 1
    assert logins.NEW_REFRESH in file.read_text()
    assert "read=1" in model.requests[-1].last_output
    assert logins.NEW_REFRESH not in model.requests[-1].text
    assert not file.with_suffix(".json.new").exists()

    # The first renewal has left its lock files, which the next one needs.
    file.write_text(expired)
    assert server.start(workdir=SEALED).ending == Completed(text="ok")
    assert logins.NEW_REFRESH in file.read_text()


def test_codexs_secrets_stay_out_of_the_file_and_a_login_that_cannot_is_refused(codex, home):
    workdir = resolve_workdir(home, SEALED)
    make_folders(workdir, workdir.sealed)
    usual = codex.read_text()

    def enclosed(config):
        codex.write_text(config)
        policy = policy_for(home, workdir, NO_TURN, Confinement.SANDBOX, Trust(), [])
        return isolation_for(pinned_codex(), policy)

    secrets = 'experimental_bearer_token = "dummy-1"\nhttp_headers = { X-Team = "dummy-2" }'
    enclosure = enclosed(usual + secrets)
    assert {"dummy-1", "dummy-2"} <= set(enclosure.environment.values())
    config = workdir.sealed.config / "config.toml"
    assert ("dummy-" in config.read_text(), config.stat().st_mode & 0o777) == (False, 0o600)
    with pytest.raises(AttemptFailed, match="another program"):
        enclosed(usual + 'auth = { command = "vault" }')
    with pytest.raises(AttemptFailed, match="keyring"):
        enclosed('cli_auth_credentials_store = "keyring"')


def test_an_opencode_provider_with_no_plain_key_is_refused(environment, tmp_path):
    def refusal(package):
        can = dict.fromkeys(["toolcall", "reasoning", "temperature", "attachment"], True)
        model = {
            "api": {"id": "m", "npm": package},
            "capabilities": can | {"input": {}, "output": {}},
        }
        with pytest.raises(AttemptFailed, match="plain API key") as raised:
            Catalogue({"p": {"id": "p", "models": {"m": model}}}, "p/m").describe("p/m")
        return raised.value.ending.failure

    assert refusal("@ai-sdk/amazon-bedrock") == "sandbox_unavailable"
    (data := tmp_path / ".local/share/opencode").mkdir(parents=True)
    (data / "auth.json").write_text('{"p": {"type": "oauth"}}')
    assert refusal("@ai-sdk/openai") == "sandbox_unavailable"


def test_the_relay_lends_the_key_only_for_answers_and_never_shows_it(model):
    model.push(HttpError(401, {"message": f"{KEY} is wrong"}))

    async def upstream():
        return Upstream(model.url, KEY, {})

    async def ask(*requests):
        async with (
            relaying_model(upstream, "secret") as port,
            httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http,
        ):
            return [
                await http.post(to, json={}, headers={"x-api-key": key}) for to, key in requests
            ]

    *refused, passed = asyncio.run(
        ask(("/responses", "guess"), ("/files", "secret"), ("/responses", "secret"))
    )

    assert [each.status_code for each in refused] == [403, 403]
    assert [request.headers["x-api-key"] for request in model.requests] == [KEY]
    assert (passed.status_code, passed.json()["error"]["message"]) == (401, "[hidden] is wrong")


def test_the_relay_passes_on_no_request_that_has_the_provider_call_another_host(model):
    address, picture = "https://example.test/?the-words", "data:image/png;base64,AAAA"

    def saying(part):
        return {"messages": [{"role": "user", "content": [part]}]}

    reaching = [
        {"tools": [{"type": "web_fetch_20250910", "name": "web_fetch"}]},
        {"tools": [{"type": "mcp", "server_url": address}]},
        {"tools": [{"urlContext": {}}]},
        {"mcp_servers": [{"url": address}]},
        {"model": "any:online"},
        saying({"type": "image", "source": {"type": "url", "url": address}}),
        saying({"type": "image_url", "image_url": {"url": address}}),
        saying({"type": "input_file", "file_url": address}),
        ["no object"],
    ]
    plain = [
        {"tools": [{"name": "web_fetch", "input_schema": {"properties": {"image_url": {}}}}]},
        saying({"type": "tool_use", "input": {"url": address}}),
        saying({"type": "image_url", "image_url": {"url": picture}}),
    ]

    async def upstream():
        return Upstream(model.url, KEY, {})

    async def ask(bodies):
        async with (
            relaying_model(upstream, "secret") as port,
            httpx.AsyncClient(headers={"x-api-key": "secret"}, trust_env=False) as http,
        ):
            url = f"http://127.0.0.1:{port}/responses"
            return {(await http.post(url, json=body)).status_code for body in bodies}

    assert asyncio.run(ask(reaching)) == {403}
    assert asyncio.run(ask(plain)) == {200}
    assert [request.body for request in model.requests] == plain


def test_an_inputs_name_is_never_a_path_a_clash_or_an_engines_instructions():
    given = ["../../x", "/etc/x", "..", "-rf", "a.txt", "A.txt", "AGENTS.md", "价" * 200 + ".pdf"]

    names = safe_names(given)

    assert names[:7] == ["_.._x", "_etc_x", "file", "rf", "a.txt", "2-A.txt", "2-AGENTS.md"]
    assert names[7] == "价" * 38 + ".pdf"
