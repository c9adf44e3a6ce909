"""What is checked before anything exists: capabilities, selectors and session bindings."""

from datetime import UTC, datetime, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ally.daemon.projects.registry import remember_project
from ally.protocol.errands.branches import BranchPlan
from ally.protocol.errands.engines import ForkSession, ListSessions
from ally.protocol.link.frames import Errand, Welcome
from ally.protocol.link.updates import Completed
from ally.protocol.workdirs import Selector
from tests.kit.git import commit_all
from tests.kit.link import PROJECT, Attempt, signed

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed", "fake_codex")]

ELSEWHERE = PROJECT.model_copy(update={"project_id": "elsewhere"})


def sent(server, alter, **changes):
    attempt = Attempt(server, "hello", "project", changes)
    server.send(alter(attempt.start))
    return attempt.ending


def left_behind(home, fake_codex):
    """Any sign of a process, a folder or a session."""
    places = [home.projects, home.worktrees, home.sealed, home.daemon / "bindings"]
    return [path for path in (*places, fake_codex.with_name("starts")) if path.exists()]


def with_other_claims(start):
    head, _, signature = start.capability.split(".")
    claims = signed(start, exp=2**40).capability.split(".")[1]
    return start.model_copy(update={"capability": f"{head}.{claims}.{signature}"})


def test_a_capability_opens_only_what_it_names(daemon, server, home, fake_codex):
    faults = [
        ("not signed", lambda start: start.model_copy(update={"capability": ""})),
        ("not signed", with_other_claims),
        ("not signed", lambda start: signed(start, key=Ed25519PrivateKey.generate())),
        ("expired", lambda start: signed(start, exp=int(server.welcome.now.timestamp()))),
        ("another machine", lambda start: signed(start, aud="desktop")),
        ("another attempt", lambda start: signed(start, attempt_id="earlier")),
        ("another run", lambda start: signed(start, run_id=None)),
        ("another task", lambda start: signed(start, task_id="task")),
        ("another workdir", lambda start: signed(start, selector=ELSEWHERE)),
        ("another session", lambda start: signed(start, engine_session_id="thread")),
        ("another session", lambda start: signed(start, source_attempt_id="earlier")),
        ("another session", lambda start: start.model_copy(update={"engine_session_id": "thread"})),
    ]
    daemon.start().stop()
    daemon.start()

    for words, alter in faults:
        ending = sent(server, alter)
        assert (ending.failure, words in ending.detail) == ("capability_refused", True), ending
    errand = Errand(errand_id="errand", request=ListSessions(engine="codex", workdir=PROJECT))
    server.send(signed(errand, selector=ELSEWHERE))
    assert server.answer_to("errand").code == "capability_refused"

    assert left_behind(home, fake_codex) == []
    assert server.start().ending == Completed(text="hello")


def test_expiry_goes_by_the_servers_clock_and_counts_sleep(daemon, server):
    then = datetime.now(UTC) - timedelta(days=1)
    server.welcome = Welcome(heartbeat_seconds=10, lease_seconds=120, now=then)
    daemon.start()

    def for_five_minutes(start):
        return signed(start, exp=int(then.timestamp()) + 300)

    assert sent(server, for_five_minutes) == Completed(text="hello")
    daemon.clock.sleep(300)
    assert "expired" in sent(server, for_five_minutes).detail


def test_a_bad_selector_makes_nothing(daemon, server, home, fake_codex, tmp_path):
    (shop := tmp_path / "shop").mkdir()
    (shop / "README").touch()
    commit_all(shop)
    remember_project(home, "shop", shop)
    plan = BranchPlan(id="branch", name="ally/1", subject="Work")
    daemon.start()

    def refusal(provider, key, project_id="shop"):
        selector = Selector(provider=provider, project_id=project_id, managed=False, key=key)
        ending = server.start(workdir=selector, branch=plan).ending
        assert ending.failure == "workdir_refused"
        return ending.detail

    for provider in ("worktree", "sealed"):
        for key in (None, "", ".", "..", "../x", "a/b", "/x", "a\n", "é", "a" * 65):
            assert "key is not one" in refusal(provider, key)
        assert "id is not one" in refusal(provider, "task", "../shop")
        assert "not registered" in refusal(provider, "task", "unknown")
    assert "key is not one" in refusal("local", "task")
    assert "no 'cloud' workdirs" in refusal("cloud", "task")
    assert left_behind(home, fake_codex) == []

    (target := tmp_path / "target").mkdir()
    (home.sealed / "shop" / "task").mkdir(parents=True)
    (home.sealed / "shop" / "task" / "results").symlink_to(target)
    (home.sealed / "shop" / "file").touch()
    home.worktrees.mkdir()
    (home.worktrees / "shop").symlink_to(target)
    for place in [("sealed", "task"), ("sealed", "file"), ("worktree", "task")]:
        assert "a link or a file" in refusal(*place)
    assert (list(target.iterdir()), fake_codex.with_name("starts").exists()) == ([], False)


def test_a_session_is_resumed_or_forked_only_where_it_began(daemon, server, home, fake_codex):
    daemon.start()
    first = server.start()
    assert first.ending == Completed(text="hello")
    daemon.stop()
    daemon.start()
    (starts := fake_codex.with_name("starts")).unlink()

    unknown = server.start(engine_session_id="unknown")
    moved = server.start(workdir=ELSEWHERE, engine_session_id=first.session_id)
    fork = ForkSession(engine="codex", workdir=ELSEWHERE, engine_session_id=first.session_id)

    assert {unknown.ending.failure, moved.ending.failure} == {"workdir_mismatch"}
    assert server.errand(fork).code == "workdir_mismatch"
    assert (starts.exists(), (home.projects / "elsewhere").exists()) == (False, False)
