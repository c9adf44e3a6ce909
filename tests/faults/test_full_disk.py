"""A real disk fills, and is cleared. It is a small tmpfs, which only the test's processes see."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from ally.cli.background import START_SECONDS, background_process
from ally.client import ApiError
from tests.faults.conftest import HEARTBEAT
from tests.journeys.steps import answers_to, general
from tests.kit.codex import codex_environment
from tests.kit.model import Pause, ScriptedModel, say
from tests.kit.processes import Installation
from tests.kit.waiting import until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("bwrap"), reason="It mounts a small disk with bubblewrap."),
]

MEBIBYTES = 32


@contextmanager
def filled(disk):
    """Keep a disk full, though a turn that ends or a process that exits frees some of it."""
    cleared = threading.Event()

    def fill():
        with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
            for _ in range(MEBIBYTES + 1):
                filler.write(bytes(2**20))

    def keep_full():
        while not cleared.wait(0.05):
            fill()

    fill()
    (keeper := threading.Thread(target=keep_full, daemon=True)).start()
    yield
    cleared.set()
    keeper.join()
    (disk / "filler").unlink()


def write_until_refused(client):
    """SQLite first uses up the room that its log already has."""
    for _ in range(1000):
        client.send(general(client).id, "more " * 1000)


def assert_commands_say(words, laptop, shop):
    for command, code in [("start", 1), ("status", 0), ("doctor", 1)]:
        began, result = time.monotonic(), laptop.run(command, cwd=shop)
        assert words in result.stdout + result.stderr, result
        assert "Run `ally start`" not in result.stdout
        assert result.returncode == code, result
        assert time.monotonic() - began < START_SECONDS / 2


def fill_during_a_turn(folder, whose):
    with ExitStack() as stack:
        model = stack.enter_context(ScriptedModel())
        variables = HEARTBEAT | {"ALLY_PORT": 0} | codex_environment(folder / "laptop", model)
        host = stack.enter_context(Installation(folder / "host", HEARTBEAT))
        laptop = stack.enter_context(Installation(folder / "laptop", variables))
        if whose != "solo":
            host.serve()
            laptop.sign_in(host.url, host.login.token)
        (shop := laptop.folder / "shop").mkdir()
        for command in ("setup", "start"):
            assert (result := laptop.run(command, cwd=shop)).returncode == 0, result
        process, client, pause = background_process(laptop.home), laptop.client(), Pause()
        model.push([pause, say("Done.")], [say("Done.")])
        dm = client.open_dm(client.agents()[0].id).id
        asked = client.send(dm, "go")
        until(pause.reached.is_set, "the turn")

        with filled((host if whose == "server" else laptop).home.path):
            pause.release.set()
            if whose == "server":
                until(lambda: "full" in laptop.run("status", cwd=shop).stderr, "the fault")
            assert_commands_say("is full", laptop, shop)
            if whose != "laptop":
                with pytest.raises(ApiError, match="full"):
                    write_until_refused(client)

        assert answers_to(client, asked) == ["Done."]
        assert (result := laptop.run("start", cwd=shop)).returncode == 0, result
        assert "full" not in laptop.run("status", cwd=shop).stderr
        assert background_process(laptop.home) == process

        if whose == "solo":
            laptop.run("stop", "--all")
            with filled(laptop.home.path):
                assert_commands_say("is full", laptop, shop)
                assert background_process(laptop.home) is None
            assert (result := laptop.run("start", cwd=shop)).returncode == 0, result


@pytest.mark.parametrize("whose", ["solo", "laptop", "server"])
@pytest.mark.extra("laptop")
def test_ally_names_a_full_disk_and_carries_on_once_there_is_room(tmp_path, whose):
    (disk := tmp_path / ("host" if whose == "server" else "laptop") / "ally").mkdir(parents=True)
    mounted = ["bwrap", "--dev-bind", "/", "/", "--size", str(MEBIBYTES * 2**20), "--tmpfs", disk]
    code = f"from {__name__} import *; fill_during_a_turn(Path(sys.argv[1]), {whose!r})"

    subprocess.run(
        [*mounted, sys.executable, "-c", code, tmp_path],
        cwd=Path(__file__).parents[2],
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path)},
        check=True,
    )


def test_a_damaged_file_is_named_and_the_daemon_is_back_once_it_is_mended(install):
    laptop = install("laptop", {"ALLY_PORT": 0})
    (shop := laptop.folder / "shop").mkdir()
    laptop.run("setup", cwd=shop)
    laptop.home.outbox.mkdir()

    assert_commands_say("outbox.sqlite", laptop, shop)
    laptop.home.outbox.rmdir()

    assert (result := laptop.run("start", cwd=shop)).returncode == 0, result
