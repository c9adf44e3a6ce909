"""The standing folders that `sealed.inputs` offers, and what else `ally.toml` can do to a seal."""

import json

import pytest

from ally.daemon.engines.sandbox_builder import NO_TURN
from ally.daemon.hosting.file_view import Access
from ally.daemon.hosting.policy import Confinement, policy_for
from ally.daemon.projects.trust import Loosening, Trust
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.allowances import SettingName
from ally.protocol.link.updates import ApprovalAsked, Completed, Unsandboxed
from ally.protocol.runs import ApprovalKind
from ally.protocol.workdirs import Selector
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import add_file, read_file, say, shell
from tests.kit.opencode import opencode_environment

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

SEALED = Selector(provider="sealed", project_id="project", managed=True, key="ours")
PRIVATE = "private-words-4711"


def plant(files):
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


@pytest.mark.parametrize("engine", [CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
@pytest.mark.extra("opencode")
def test_a_standing_folder_is_offered_once_approved_read_only_and_less_what_is_private(
    engine, daemon, server, model, environment, home, folder, tmp_path
):
    """The folder is the owner's whole home, with Ally's in it."""
    environment.update(engine.environment(tmp_path, model))
    prices = tmp_path / "reference/prices.txt"
    private = [
        *(home.server / "secret", home.sealed / "project/theirs/inputs/order"),
        *(folder / "memory/long-term/notes.md", tmp_path / ".ssh/id_test", tmp_path / ".netrc"),
        *(tmp_path / ".codex/auth.json", tmp_path / ".claude/.credentials.json"),
        tmp_path / ".local/share/opencode/auth.json",
    ]
    plant({prices: "quince: 3", **dict.fromkeys(private, json.dumps({"note": PRIVATE}))})
    (folder / "ally.toml").write_text('[sealed]\ninputs = ["~"]')
    daemon.start()

    model.push([shell(f"head {prices}; echo read=$?")])
    denied = server.start(engine=engine.name, workdir=SEALED)
    denied.answer(asked := denied.approval(), "deny")

    assert asked.request.kind is ApprovalKind.SETTINGS
    assert asked.request.command == f'sealed.inputs has "{tmp_path}"'
    assert denied.ending == Completed(text="ok")
    assert "your owner offers" not in model.requests[0].text
    assert "read=1" in model.requests[-1].last_output

    model.requests.clear()
    model.push(
        [read_file(prices)],
        [shell(f"head {prices}; echo x >> {prices}; touch {prices}.new")],
        [add_file(prices.with_name("written"), "x")],
        [shell(f"head {' '.join(map(str, private))}"), *map(read_file, private)],
        [say("Three.")],
    )
    allowed = server.start(engine=engine.name, workdir=SEALED)
    allowed.answer(allowed.approval(), "allow_once")

    assert allowed.ending == Completed(text="Three.")
    assert f"- {tmp_path} has files that your owner offers" in model.requests[0].prompt
    assert "quince: 3" in model.requests[1].last_output
    assert "quince: 3" in model.requests[2].last_output
    assert list(prices.parent.iterdir()) == [prices]
    assert prices.read_text() == "quince: 3"
    assert PRIVATE not in model.requests[-1].text


def test_confine_false_leaves_a_sealed_run_sealed(daemon, server, model, codex, folder, tmp_path):
    plant({tmp_path / "notes.txt": PRIVATE, folder / "ally.toml": "confine = false"})
    look = [shell(f"cat {tmp_path}/notes.txt; echo read=$? sandbox=$AGENT_SANDBOX.")]
    daemon.start()

    model.push(look)
    ordinary = server.start()
    ordinary.answer(ordinary.approval(), "allow_once")
    assert ordinary.ending == Completed(text="ok")
    assert f"{PRIVATE}read=0 sandbox=." in model.requests[-1].last_output

    model.push(look)
    sealed = server.start(workdir=SEALED, permission="full")
    assert sealed.ending == Completed(text="ok")
    assert sealed.news(ApprovalAsked | Unsandboxed) == []
    assert "read=1" in model.requests[-1].last_output


def test_with_no_sandbox_codex_itself_hides_what_is_private_in_a_standing_folder(
    daemon, server, model, codex, home, folder, tmp_path, no_sandbox
):
    private = [home.server / "secret", tmp_path / ".ssh/id_test", codex.with_name("auth.json")]
    plant(dict.fromkeys(private, json.dumps({"note": PRIVATE})))
    plant({tmp_path / "prices.txt": "quince: 3"})
    (folder / "ally.toml").write_text('sandbox = "none"\n[sealed]\ninputs = ["~"]')
    model.push([shell(f"head {tmp_path}/prices.txt {' '.join(map(str, private))}")])
    daemon.start()

    run = server.start(workdir=SEALED)
    run.answer(run.approval(), "allow_once")

    assert run.ending == Completed(text="ok")
    assert "quince: 3" in model.requests[-1].last_output
    assert PRIVATE not in model.requests[-1].text


def test_with_no_sandbox_opencode_is_refused_a_folder_that_holds_something_private(
    daemon, server, model, environment, folder, tmp_path, no_sandbox
):
    environment.update(opencode_environment(tmp_path, model))
    (folder / "ally.toml").write_text('sandbox = "none"\n[sealed]\ninputs = ["~"]')
    daemon.start()

    run = server.start(engine="opencode", workdir=SEALED)
    run.answer(run.approval(), "allow_once")

    assert run.ending.failure == "sandbox_unavailable"
    assert "Name a narrower folder in `sealed.inputs`" in run.ending.detail
    assert model.requests == []


def test_a_folder_inside_something_private_is_not_offered(home, folder, environment):
    uploads = home.server / "files"
    trust = Trust(approved=[Loosening(SettingName.INPUTS, str(uploads))])

    policy = policy_for(
        home, resolve_workdir(home, SEALED), NO_TURN, Confinement.SANDBOX, trust, []
    )

    assert policy.engine.access(uploads) is Access.HIDDEN
