"""Runs ask once for what `ally.toml` names, however many of them wait for it."""

from hashlib import sha256

import pytest

from ally.home import write_private_file
from ally.protocol.link.updates import ApprovalAsked, ApprovalWithdrawn, Completed, StepTaken
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def start_three(repo):
    """The attempt that asks, and two that wait for it."""
    first = repo.task("first").start()
    first.approval()
    others = [repo.task(key).start() for key in ("second", "third")]
    until(lambda: all(each.news(StepTaken) for each in others), "the others to wait")
    return first, *others


def cards(*attempts):
    return [len(each.news(ApprovalAsked)) for each in attempts]


def test_one_card_has_every_command_and_answers_every_run(repo):
    repo.write({".env": "A=1"})
    repo.propose(copy=[".env"], setup="cat .env", check="c", preview="p", teardown="t\nu")
    attempts = first, *_ = start_three(repo)

    first.answer(first.approval(), "allow_once")

    assert first.approval().request.kind == "settings"
    assert first.approval().request.command.splitlines() == [
        'worktrees.copy has ".env"',
        'worktrees.setup = "cat .env"',
        'worktrees.check = "c"',
        'worktrees.preview = "p"',
        'worktrees.teardown = "t\\nu"',
    ]
    assert [each.ending for each in attempts] == [Completed(text="hello")] * 3
    assert cards(*attempts) == [1, 0, 0]
    assert [x.output for each in attempts for x in each.steps if x.key == "setup"] == ["A=1"] * 3
    assert len(repo.allowances.show().approved) == 5


@pytest.mark.extra
def test_one_denial_answers_every_run_and_fails_none_that_needs_no_set_up(repo):
    repo.propose(check="true")
    attempts = first, *_ = start_three(repo)

    first.answer(first.approval(), "deny")

    assert [each.ending for each in attempts] == [Completed(text="hello")] * 3
    assert cards(*attempts) == [1, 0, 0]
    assert repo.task("second").start().answering("deny") == []
    assert len(repo.task("fourth").start().answering("deny")) == 1


def test_waiting_costs_no_time_and_the_next_run_asks_if_the_first_is_stopped(repo, daemon):
    repo.propose({"network": {"allow": ["pypi.org"]}})
    first, *others = start_three(repo)
    daemon.clock.advance(1000)

    first.stop()

    [asking] = until(lambda: [each for each in others if each.news(ApprovalAsked)], "a new card")
    asking.answer(asking.approval(), "allow_once")
    assert [each.ending for each in others] == [Completed(text="hello")] * 2
    assert sum(cards(*others)) == 1


@pytest.mark.extra
def test_trusting_the_project_answers_a_card_that_is_open(repo):
    repo.propose(setup="true")
    attempt = repo.task().start()
    assert (attempt.approval().request.kind, attempt.approval().request.command) == (
        "setup",
        "true",
    )

    repo.configure(setup="true")

    assert attempt.ending == Completed(text="hello")
    assert attempt.news(ApprovalWithdrawn)


def test_full_permission_asks_for_hosts_only_if_a_check_needs_them(repo):
    hosts = {"network": {"allow": ["pypi.org"]}}
    repo.propose(hosts)
    assert repo.task().start(permission="full").answering("deny") == []

    repo.propose(hosts, check="true")
    asked = repo.task().start(permission="full").answering("allow_once")

    assert asked[0].command == 'network.allow has "pypi.org"'


def test_a_read_only_run_asks_for_nothing(repo):
    repo.propose(setup="false", check="true")

    assert repo.task().start(permission="read_only").answering("deny") == []


@pytest.mark.parametrize("use", ["", "\0setup"])
def test_an_approval_that_the_released_version_stored_holds(repo, home, use):
    name = sha256(f"{repo.folder}\0true{use}".encode()).hexdigest()
    write_private_file(home.daemon / "approved" / name, "true")
    repo.propose(setup="true", check="true")

    assert [each.name for each in repo.allowances.show().waiting] == ["worktrees.check"]


def test_with_no_sandbox_nothing_runs_until_that_is_approved_once(repo, request):
    repo.configure(setup="touch ran.local", check="true")
    request.getfixturevalue("no_sandbox")
    work = repo.task()

    denied = work.start()
    [asked] = denied.answering("deny")

    assert asked.command.splitlines()[1:] == [
        'worktrees.check = "true"',
        "unconfined on this machine",
    ]
    assert denied.ending.failure == "setup_failed"
    assert not (work.root / "ran.local").exists()
    assert len(work.start().answering("allow_once")) == 1
    assert (work.root / "ran.local").exists()
    assert repo.task("other").start().answering("deny") == []
