"""A project's check: in a scratch checkout, in the sandbox, once its owner has approved it."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from ally.daemon.commands.log import LOG_BYTES
from ally.daemon.commands.process import all_commands
from ally.daemon.errands import runner
from ally.daemon.errands.places import Place
from ally.protocol.errands.branches import Checked
from ally.protocol.link.frames import Errand, ErrandDone, Ready
from tests.kit.daemon import sleepers_in
from tests.kit.link import signed
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

WAITS = 'touch began; until test -e "$ALLY_PROJECT/go.local"; do sleep 0.05; done'


def under_way(home):
    return list(home.runs.glob("*/*/began"))


def test_a_check_runs_on_exactly_its_commit_and_leaves_nothing(repo, home):
    work = repo.task().write(menu="coffee\n")
    assert repo.check(work).state is None
    (work.root / "menu").write_text("not committed\n")
    repo.write({"settings.local": "copied\n"})
    check = (
        "cat menu settings.local made; echo $CI; git rev-parse HEAD; git commit -qam no; touch left"
    )
    repo.configure(copy=["settings.local"], setup="echo ready > made", check=check)

    checked = repo.check(work)

    assert (checked.state, checked.command) == ("passed", check)
    assert checked.log.startswith(f"coffee\ncopied\nready\ntrue\n{work.snapshot.head}\n")
    assert "Read-only" in checked.log
    assert sorted(each.name for each in work.root.iterdir()) == [".git", ".gitignore", "menu"]
    assert list(home.runs.iterdir()) == []
    assert repo.git("worktree", "list").count("\n") == 1


def test_a_check_gets_no_memory_no_key_and_no_new_host(repo, home, environment, index, tmp_path):
    environment["OPENAI_API_KEY"] = "a-key"
    repo.write({"memory/daily/a.md": "private-words", "../.ssh/id": "private-words"})
    look = 'cat "$ALLY_PROJECT"/memory/daily/a.md ~/.ssh/id; echo "[$OPENAI_API_KEY]"'
    check = f'{look}; touch "$ALLY_PROJECT/escaped"; curl --silent --fail {index.url}'
    repo.configure(check=check)
    work = repo.task().prepare()

    refused = repo.check(work)

    assert refused.state == "failed"
    assert "private-words" not in refused.log
    assert "[]" in refused.log
    assert not (repo.folder / "escaped").exists()
    assert f"localhost:{index.port}. To allow a host" in refused.log.splitlines()[-1]

    repo.configure({"network": {"allow": [f"localhost:{index.port}"]}}, check=check)
    assert repo.check(work).log.endswith("welcome")

    repo.configure({"confine": False}, check=check)
    assert "[]" in repo.check(work).log
    assert (repo.folder / "escaped").exists()


def test_a_tasks_checks_have_its_cache_and_the_hosts_allowed_for_its_set_up(repo, index):
    setup = f'curl --silent --fail {index.url} && echo . >> "$XDG_CACHE_HOME/uses"'
    repo.configure(setup=setup, check='wc -l < "$XDG_CACHE_HOME/uses"')
    work, other = repo.task(), repo.task("other").prepare()
    attempt = work.start()
    assert [each.kind for each in attempt.answering("allow_once")] == ["network"]
    work.finish(attempt)

    assert repo.check(work).log == "welcome2"
    failed = repo.check(other)
    assert failed.state == "failed"
    assert "The set-up command failed" in failed.log


@pytest.mark.extra
def test_a_check_reaches_any_host_only_while_its_tasks_runs_do(repo, index):
    repo.configure(check=f"curl --silent --fail {index.url}")
    work = repo.task()

    work.finish(work.start(permission="full"))
    assert repo.check(work).state == "passed"

    work.finish(work.start(permission="ask"))
    assert repo.check(work).state == "failed"


def test_a_check_of_several_lines_fails_at_the_first_that_does(repo):
    repo.configure(check="echo lint; false\necho tests\n")

    checked = repo.check(repo.task().prepare())

    assert (checked.state, checked.log) == ("failed", "lint")


def test_a_check_in_a_subfolder_runs_there(repo):
    repo.commit({"site/page": "hello"})
    repo.register(repo.folder / "site")
    repo.write({"site/settings.local": " there"})
    repo.configure(copy=["settings.local"], check="cat page settings.local")

    assert repo.check(repo.task().prepare()).log == "hello there"


def test_a_log_is_bounded_and_hides_the_values_in_copied_env_files(repo):
    repo.write({".env": 'PIN_SECRET=4711\nPORT=3000\nURL="postgres://shop:hunter2-pw@db/shop"\n'})
    repo.configure(copy=[".env"], check="yes | head -c 20000000; cat .env; echo hunter2-pw; false")

    checked = repo.check(repo.task().prepare())

    assert checked.state == "failed"
    assert len(checked.log) <= LOG_BYTES
    assert checked.log.endswith('PIN_SECRET=[hidden]\nPORT=3000\nURL="[hidden]"\n[hidden]')


def test_a_check_is_stopped_at_its_limit_and_still_torn_down(repo):
    repo.configure(check="sleep 300", check_minutes=0.005, teardown="echo no database; false")

    checked = repo.check(repo.task().prepare())

    assert checked.state == "failed"
    assert checked.log.splitlines() == [
        "Ally stopped the command at its time limit of 0.3 seconds.",
        "The teardown command failed. no database",
    ]


def test_a_fingerprint_approves_exactly_what_was_shown(repo):
    work = repo.task().prepare()
    repo.propose(check="true", preview="serve")
    shown = repo.check(work).unapproved
    assert shown.command == 'worktrees.check = "true"\nworktrees.preview = "serve"'

    repo.propose(check="echo other", preview="serve")
    changed = repo.check(work, shown.fingerprint)
    assert (changed.state, changed.log) == ("unapproved", "")

    assert repo.check(work, changed.unapproved.fingerprint).log == "other"
    assert repo.allowances.show().waiting == []
    repo.propose(check="echo other", preview="new", pull_request="echo other")
    assert repo.check(work).state == "passed"
    assert len(repo.allowances.show().waiting) == 2


def test_with_no_sandbox_a_check_runs_only_once_that_is_approved_too(repo, request):
    repo.configure(check="echo ran")
    request.getfixturevalue("no_sandbox")
    work = repo.task().prepare()

    waiting = repo.check(work).unapproved

    assert waiting.command == "unconfined on this machine"
    assert [each.name for each in repo.allowances.show().waiting] == ["unconfined"]
    assert repo.check(work, waiting.fingerprint).log == "ran"


def test_a_repeated_errand_joins_the_first_and_gets_its_answer(repo, server, home):
    repo.configure(check=f'echo . >> "$XDG_CACHE_HOME/runs"; {WAITS}')
    errand = signed(Errand(errand_id="once", request=repo.checking(repo.task().prepare())))
    server.send(errand)
    until(lambda: under_way(home), "the check")
    server.hang_up()
    until(lambda: server.heard(Ready)[1:], "a new socket")

    server.send(errand)
    repo.task("barrier").prepare()
    repo.write({"go.local": ""})
    assert server.answer_to("once", Checked).state == "passed"
    server.send(errand)

    until(lambda: [x for x in server.heard(ErrandDone) if x.errand_id == "once"][1:], "a repeat")
    assert (home.caches / "shop/work/runs").read_text() == ".\n"


def test_checks_take_turns_and_leave_room_for_other_chores(repo, server, home):
    repo.configure(check=WAITS)
    work = repo.task().prepare()
    sent = [server.send_errand(repo.checking(work)) for _ in range(runner.AT_ONCE + 1)]
    until(lambda: len(under_way(home)) == runner.LONG_AT_ONCE, "the first checks")

    assert repo.task("other").prepare().changed == []
    assert work.prepare().changed == []
    assert len(list(home.runs.glob("*/work"))) == runner.LONG_AT_ONCE

    repo.write({"go.local": ""})
    assert {server.answer_to(each, Checked).state for each in sent} == {"passed"}


def test_an_errands_clock_stands_still_during_a_long_command():
    async def errand(passed):
        place = Place(asyncio.Semaphore(), asyncio.Semaphore())
        async with place.taken(0.2):
            async with place.long_command():
                await asyncio.sleep(0.3)
            passed.append("the long command")
            await asyncio.Event().wait()

    passed = []
    with pytest.raises(TimeoutError):
        asyncio.run(errand(passed))
    assert passed == ["the long command"]


def test_an_unconfined_command_ends_when_its_daemon_is_killed(tmp_path):
    program = """if True:
        import pathlib, uvloop
        from ally.daemon.commands.process import *
        from ally.daemon.core.redaction import Redactor
        shell, here = Launcher(SYSTEM_SHELL, ProcessGroup("test")), pathlib.Path.cwd()
        uvloop.run(run_line(shell, "sleep 300; true", here, Log(Redactor([])), here))
    """
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path) as daemon:
        until(lambda: sleepers_in(tmp_path), "the command")
        daemon.kill()

    until(lambda: not sleepers_in(tmp_path), "its end")


def test_the_next_daemon_ends_and_removes_what_a_crash_left(repo, daemon, home):
    daemon.stop()
    (scratch := home.runs / "scratch/work").mkdir(parents=True)
    marked = {**os.environ, all_commands(home).mark: "1"}
    with psutil.Popen(["sleep", "300"], env=marked, start_new_session=True) as left:
        try:
            daemon.start()
            assert left.poll() is not None
        finally:
            if left.poll() is None:
                left.kill()
    assert not scratch.exists()
