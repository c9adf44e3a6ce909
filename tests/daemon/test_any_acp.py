"""The `acp` engine: any program that this machine's settings name, and its faults."""

from datetime import UTC, datetime

import pytest

from ally.daemon.core.redaction import TAIL_BYTES
from ally.protocol.errands.engines import ForkSession
from ally.protocol.link.frames import EnginesChanged, Hello, Welcome
from ally.protocol.link.orders import Image
from ally.protocol.link.updates import ApprovalAsked, Completed
from ally.protocol.machines import Abilities
from tests.kit.claude import claude_environment, pinned_claude
from tests.kit.daemon import MACHINE_TOKEN, processes_in
from tests.kit.engines import one_pixel_png
from tests.kit.fake_acp import fake_acp_command
from tests.kit.link import PROJECT
from tests.kit.model import ally_tool, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def start(daemon, server, environment, folder):
    environment["ALLY_ACP_COMMAND"] = fake_acp_command()
    server.welcome = Welcome(heartbeat_seconds=0.1, lease_seconds=120, now=datetime.now(UTC))
    daemon.start()
    return lambda prompt, **changes: server.start(prompt, engine="acp", **changes)


@pytest.mark.usefixtures("probed")
def test_a_bare_program_does_what_it_can_and_the_rest_is_said_plainly(start, server):
    server.files["picture"] = one_pixel_png()

    plain = start("hello", images=[Image(file_id="picture", media_type="image/png")])

    assert plain.ending == Completed(text="--as-given You are @scout.\n\nhello")
    assert "cannot see the attached images" in plain.steps[0].output
    assert "private musing" not in str(server.frames)
    assert start("tool").ending == Completed(text="Sent as message 7.")
    assert start("hello", engine_session_id="only").ending.cause == "session_lost"
    assert "no choice of model" in start("hello", model="big").ending.detail
    fork = server.errand(ForkSession(engine="acp", workdir=PROJECT, engine_session_id="only"))
    assert "cannot fork" in fork.message
    assert server.heard(Hello)[0].engines[0].version == "unknown"  # Its probe held nothing up.
    [found] = until(lambda: server.heard(EnginesChanged), "the probe")[0].engines
    assert (found.version, found.logged_in, found.abilities) == ("9.9.9", None, Abilities())


def test_it_is_held_to_a_level_only_on_its_owners_word(start, environment):
    for restriction in [{"permission": "read_only"}, {"guest": True}]:
        assert "ALLY_ACP_ASKS_FIRST" in start("command", **restriction).ending.detail

    environment["ALLY_ACP_ASKS_FIRST"] = "true"
    assert start("command", permission="read_only").ending.text == "reject_once"
    assert start("command", permission="full").ending.text == "allow_once"
    asking = start("command", permission="full", guest=True)
    assert asking.approval().request.command == "rm -r ."
    asking.answer(asking.approval(), "allow_session")
    assert asking.ending.text == "allow_once"
    unnamed = start("unnamed")
    assert (unnamed.ending.text, unnamed.news(ApprovalAsked)) == ("reject_once", [])


def test_no_fault_of_a_program_hangs_the_daemon(start, environment, folder):
    silent = start("hang", timeout_seconds=1)
    crashed = start("crash").ending
    assert (crashed.cause, "out of memory" in crashed.detail) == ("crash", True)
    assert start("long line").ending == Completed(text="")
    assert "more than 64 MB" in start("endless line").ending.detail
    assert start("log in").ending.failure == "login_missing"
    assert silent.ending.failure == "timed_out"
    assert processes_in(folder) == []

    environment["ALLY_ACP_COMMAND"] = "/bin/sh -c 'echo no such mode >&2'"
    assert start("hello").ending.detail == "The ACP program did not start. no such mode"
    environment["ALLY_ACP_COMMAND"] = "nonesuch --acp"
    assert "names nonesuch" in start("hello").ending.detail


def test_cutting_a_programs_last_words_leaves_no_part_of_a_secret(start, environment):
    remark = "x" * (TAIL_BYTES - len(MACHINE_TOKEN) // 2)
    environment["ALLY_ACP_COMMAND"] = f"/bin/sh -c 'echo {MACHINE_TOKEN} {remark} >&2'"

    assert start("hello").ending.detail == f"The ACP program did not start. {remark}"


def test_a_real_program_that_ally_knows_nothing_about(daemon, server, model, environment, tmp_path):
    environment.update(claude_environment(tmp_path, model), ENABLE_TOOL_SEARCH="false")
    environment["ALLY_ACP_COMMAND"] = str(pinned_claude())
    environment["PATH"] = environment["PATH"].partition(":")[2]
    (tmp_path / ".claude" / "settings.json").write_text('{"permissions":{"defaultMode":"default"}}')
    model.push([ally_tool("send_message", text="halfway")], [say("Done.")])
    daemon.start()

    attempt = server.start("hello", engine="acp", effort="low")

    assert attempt.ending == Completed(text="Done.")
    assert "Sent as message 7." in model.requests[-1].last_output
    assert any("You are @scout." in text for text in model.requests[0].texts("developer"))
    assert model.requests[0].effort == "low"
    assert (attempt.tokens.input, attempt.tokens.partial) == (200, True)


def test_its_images_are_attached_and_its_notices_stay_out_of_the_reply(start, server):
    server.max_file_bytes = 10

    attempt = start("draw")

    refused = "Not all images are attached. image-2.jpg: It is too large."
    assert attempt.ending == Completed(text=refused, file_ids=["image-1.jpg"])
    assert server.files == {"image-1.jpg": b"small"}
    assert "cannot be read" in attempt.steps[0].output
    assert [step.output for step in attempt.notices("warning")] == ["The paint is wet."]
