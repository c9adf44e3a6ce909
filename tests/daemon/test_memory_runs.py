"""Memory over several days, with the real Codex and a clock to turn."""

from datetime import UTC, datetime, timedelta

import pytest

from ally.daemon.memory import archive
from ally.daemon.memory.prompt import EMPTIED, OPENING
from ally.protocol.errands.memory import ChangeMemory, ReadMemory
from ally.protocol.link import frames, orders, updates
from tests.kit.codex import KEY_VARIABLE
from tests.kit.link import PROJECT
from tests.kit.memory import DAY_ONE, Project, facts, gullible, said
from tests.kit.model import USAGE, HttpError, Pause, ally_tool, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

KEY = "sk-proj-" + "aB3" * 8


@pytest.fixture
def project(daemon, server, codex, folder):
    daemon.clock.date = DAY_ONE
    server.welcome = frames.Welcome(heartbeat_seconds=0.5, lease_seconds=120, now=datetime.now(UTC))
    daemon.start()
    return Project(folder)


def chat(server, text, memory=True, **changes):
    return server.start(text, facts=facts(said(text)), memory=memory, **changes)


def digest(server, kind):
    return server.start("", digest=kind, permission="read_only")


def digesting(request):
    return [say(gullible(request.prompt))]


def given_to(attempt):
    assert isinstance(attempt.ending, updates.Completed)
    return "".join(step.output for step in attempt.steps if step.kind == "memory")


def test_a_preference_is_there_on_day_two_and_gone_for_good_once_deleted(
    project, daemon, server, model, environment
):
    model.push([ally_tool("send_message", text="On it")], [say("Noted.")])
    first = chat(server, f"I prefer tabs. I prefer the key {KEY}. Or {environment[KEY_VARIABLE]}")
    assert given_to(first) == ""
    project.archive_writer(*(said(f"{n} " + "字" * 5000) for n in range(4)))
    assert not server.heard(frames.DigestDue)

    daemon.clock.date += timedelta(days=1)
    (due,) = until(lambda: server.heard(frames.DigestDue), "the digest to come due")
    assert due.project_id == PROJECT.project_id

    before = project.files()
    model.push(digesting, HttpError(401))
    assert digest(server, "nightly").ending.failure == "key_refused"
    assert project.files() == before
    assert "401" in server.errand(ReadMemory(workdir=PROJECT)).digest.failure

    def edited_meanwhile(request):
        project.core.parent.mkdir()
        project.core.write_text("Written by hand, meanwhile\n")
        return digesting(request)

    model.push(digesting, edited_meanwhile)
    nightly = digest(server, "nightly")
    assert nightly.tokens.input == 2 * USAGE["input_tokens"]
    assert len({request.thread_id for request in model.requests}) == 5
    reported = [news.engine_session_id for news in nightly.news(updates.TurnStarted)]
    assert reported == [request.thread_id for request in model.requests[-2:]]
    assert '"text": "On it"' in model.requests[-2].prompt
    secrets = [KEY.encode(), environment[KEY_VARIABLE].encode()]
    assert not any(secret in content for content in project.files().values() for secret in secrets)
    asked = len(model.requests)
    assert isinstance(digest(server, "nightly").ending, updates.Completed)
    assert len(model.requests) == asked

    second = chat(server, "Good morning")
    assert model_was_told(second, model, asked, "> - I prefer tabs", "> Written by hand, meanwhile")

    server.errand(ChangeMemory(workdir=PROJECT, forget="prefer tabs"))
    model.fallback = digesting
    assert isinstance(digest(server, "rebuild").ending, updates.Completed)
    assert "Written by hand" in given_to(chat(server, "Hello again"))
    assert "tabs" not in model.requests[-1].text


def model_was_told(attempt, model, number, *lines):
    given = given_to(attempt)
    return model.requests[number].prompt.startswith(given) and set(lines) <= set(given.split("\n"))


def test_a_session_is_told_again_only_after_a_change_or_a_compaction(project, server, model):
    project.change(remember="Omar does releases")
    assert given_to(chat(server, "In a channel", memory=False)) == ""
    assert "Omar" not in model.requests[-1].text

    first = chat(server, "One")
    assert "Omar does releases" in given_to(first)

    def go_on(**changes):
        return given_to(chat(server, "More", engine_session_id=first.session_id, **changes))

    assert go_on() == ""
    assert model.requests[-1].text.count(OPENING) == 1
    assert go_on(model="gpt-5.5") == ""  # Codex compacts a session when its model changes.
    assert "Omar does releases" in go_on(model="gpt-5.5")
    project.change(forget="Omar")
    assert go_on(model="gpt-5.5") == EMPTIED

    project.core.write_bytes(b"caf\xe9")
    model.push([pause := Pause()], [pause])
    last = chat(server, "Start")
    until(pause.reached.is_set, "the model to be asked")
    steer = orders.Steer(attempt_id=last.id, key="k", prompt="Also", images=[], said=[said("Also")])
    server.send(steer)
    assert last.was_taken("k")
    server.send(orders.Stop(attempt_id=last.id, state="cancelled"))

    assert "given no memory" in last.steps[0].output
    records = archive.read_day(project.store.folder, DAY_ONE.date(), {}).records
    assert "compacted" in [record.state for record in records]
    assert [(record.kind, record.text) for record in records[-4:]] == [
        ("input", "Start"),
        ("input", "Also"),
        ("cancellation", "The run was cancelled."),
        ("outcome", "stopped"),
    ]
