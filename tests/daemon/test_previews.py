"""The daemon's previews: real dev servers in the real sandbox, as the scripted server asks."""

import json
import os
import shutil
from pathlib import Path
from uuid import uuid4

import pytest

from ally.daemon.previews.dev_server import LISTEN_SECONDS
from ally.daemon.projects.registry import remember_project
from ally.protocol.errands.projects import StartPreview
from ally.protocol.link import frames
from ally.protocol.workdirs import Selector
from tests.kit import dev_server
from tests.kit.daemon import processes_in
from tests.kit.git import commit_all
from tests.kit.waiting import until
from tests.kit.worktrees import Task

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

SERVE = "python3 dev_server.py"
FOLDER = Selector(provider="local", project_id="shop", managed=False)
IDLE, MOST = 1000, 5000


class Preview:
    def __init__(self, server, selector, *beside):
        self.id, self._server, self._selector = uuid4().hex, server, selector
        server.send(frames.KeepPreviews(preview_ids=[self.id, *(each.id for each in beside)]))

    def ask(self, approve=None):
        limits = {"idle_seconds": IDLE, "most_seconds": MOST, "approve": approve}
        return self._server.errand(
            StartPreview(workdir=self._selector, preview_id=self.id, **limits)
        )

    def start(self):
        if waiting := self.ask().unapproved:
            assert self.ask(waiting.fingerprint).unapproved is None
        return self

    def once(self, holds):
        """Its latest report, once that fits."""

        def fitting():
            latest = self._server.heard(frames.PreviewsFound)[-1].previews
            return [each for each in latest if each.id == self.id and holds(each)]

        return until(fitting, "a report on the preview")[0]

    def running(self):
        found = self.start().once(lambda each: each.port or each.end)
        assert not found.end, found.log
        self.port = found.port
        return self

    @property
    def ending(self):
        return self.once(lambda each: each.end)

    def get(self, target="/"):
        request = f"GET {target} HTTP/1.1\r\nConnection: close\r\n\r\n"
        answer = self._server.through_pipe(self.id, request.encode())
        return answer and json.loads(answer.partition(b"\r\n\r\n")[2])

    def read(self, path):
        return self.get(f"/file?{path}")["text"]


def configure(shop, preview=SERVE, **more):
    lines = [f"{name} = {json.dumps(line)}" for name, line in {"preview": preview, **more}.items()]
    (shop / "ally.toml").write_text("\n".join(["[worktrees]", *lines]))


def remember(folder):
    (folder / "memory/long-term").mkdir(parents=True, exist_ok=True)
    (folder / "memory/long-term/MEMORY.md").write_text("The launch is on Friday.")
    return Path("memory/long-term/MEMORY.md")


@pytest.fixture
def shop(tmp_path, home, environment, fake_codex, daemon):
    environment["PATH"] += os.pathsep + os.defpath
    (shop := tmp_path / "shop").mkdir()
    shutil.copy(dev_server.__file__, shop)
    (shop / ".gitignore").write_text("ally.toml\n")
    commit_all(shop)
    configure(shop)
    remember_project(home, "shop", shop)
    daemon.start()
    return shop


@pytest.fixture
def checked_out(server, home, shop):
    """Makes a task's worktree, by a run that has no settings to ask about."""

    def check_out(key="one"):
        aside = (shop / "ally.toml").rename(shop.parent / "ally.toml")
        task = Task(server, home, key).write(name=key)
        aside.rename(shop / "ally.toml")
        return task

    return check_out


@pytest.fixture
def task(checked_out):
    return checked_out()


def test_each_worktree_has_its_own_port_and_a_pipe_reaches_only_that(server, shop, checked_out):
    configure(shop, f"{SERVE} ::1")
    tasks = [checked_out("one"), checked_out("two")]

    one = Preview(server, tasks[0].selector).running()
    two = Preview(server, tasks[1].selector, one).running()

    assert (one.read("name"), two.read("name")) == ("one", "two")
    assert one.port != two.port
    assert f":{one.port:04X} " not in Path("/proc/net/tcp6").read_text()
    one.once(lambda each: "Listening" in each.log)

    server.send(frames.KeepPreviews(preview_ids=[two.id]))
    until(lambda: not processes_in(tasks[0].root), "the first to stop")
    assert two.read("name") == "two"


def test_nothing_runs_until_it_is_approved_and_the_worktree_is_ready(server, home, shop, task):
    assert Preview(server, Task(server, home, "other").selector).ask().code == "no_worktree"
    configure(shop, "touch ran")
    assert "touch ran" in Preview(server, task.selector).ask("wrong").unapproved.command
    configure(shop, "touch ran", setup="npm ci")
    assert Preview(server, task.selector).ask().code == "not_set_up"
    configure(shop, "")
    assert Preview(server, task.selector).ask().code == "no_preview_command"
    assert not (task.root / "ran").exists()


def test_a_crash_is_reported_with_the_end_of_the_log(server, task):
    preview = Preview(server, task.selector).running()

    assert not preview.get("/crash")

    assert preview.ending.end == "exited"
    assert preview.ending.log.splitlines()[:2] == ["Listening", "Segmentation fault, or so"]


def test_a_command_that_ignores_its_port_is_ended_and_told_so(server, daemon, shop, task):
    configure(shop, f"PORT=0 {SERVE}")
    preview = Preview(server, task.selector).start()
    preview.once(lambda each: "Listening" in each.log)

    daemon.clock.sleep(LISTEN_SECONDS)

    assert preview.ending.end == "never_listened"
    assert "has to listen on $PORT" in preview.ending.log
    assert not processes_in(task.root)


def test_it_stops_when_idle_and_however_busy_at_its_time_limit(server, daemon, task):
    idle = Preview(server, task.selector).running()
    daemon.clock.sleep(IDLE)
    assert idle.ending.end == "idle"
    assert not processes_in(task.root)

    busy = Preview(server, task.selector).running()
    for _ in range(5):
        daemon.clock.sleep(IDLE * 0.9)
        assert busy.get()
    daemon.clock.sleep(IDLE / 2)
    assert busy.ending.end == "time_limit"


def test_it_outlasts_the_link_and_ends_with_the_daemon(server, daemon, task):
    preview = Preview(server, task.selector).running()

    server.hang_up()
    until(lambda: len(server.heard(frames.Ready)) == 2, "the daemon to dial again")
    assert preview.get()

    daemon.stop()
    assert not processes_in(task.root)


def test_it_has_ended_before_its_worktree_is_removed(server, task):
    Preview(server, task.selector).running()
    running = [each.pid for each in processes_in(task.root)]

    task.clean()

    assert running
    assert not any(Path(f"/proc/{pid}/cwd").exists() for pid in running)  # A zombie has none.
    assert not task.root.exists()


def test_no_preview_sees_the_memory_wherever_and_whenever_it_appears(server, shop, task):
    own = Preview(server, FOLDER).running()
    preview = Preview(server, task.selector, own).running()

    name = remember(shop)
    assert own.read(".gitignore")
    assert own.read(name) is None
    assert preview.read(shop / name) is None

    remember(task.root)  # As a merge of committed memory would.
    preview.once(lambda each: each.log.count("Listening") == 2)
    assert preview.read(name) is None


def test_a_dev_server_cannot_plant_what_git_or_an_engine_would_run(server, shop, task):
    planting = f"echo x > .mcp.json; echo x > .claude/settings.json; echo x > {shop}/planted"
    configure(shop, f"{planting}; {SERVE}")

    Preview(server, task.selector).running()

    until(lambda: (task.root / ".mcp.json.unapproved").exists(), "the file to be renamed")
    assert not (task.root / ".claude/settings.json").exists()
    assert not (shop / "planted").exists()


def test_it_starts_again_when_a_protected_file_is_replaced(server, task):
    (task.root / ".mcp.json").write_text("{}")
    preview = Preview(server, task.selector).running()

    (task.root / "new").write_text("{ }")
    (task.root / "new").replace(task.root / ".mcp.json")

    assert preview.once(lambda each: each.end or each.log.count("Listening") == 2).end is None
    assert preview.read(".mcp.json") == "{ }"


def test_with_no_sandbox_the_owner_is_asked_about_that_too(no_sandbox, server, task):
    preview = Preview(server, task.selector)

    assert "unconfined" in preview.ask().unapproved.command
    assert preview.running().get()
