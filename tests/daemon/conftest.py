import os
from contextlib import ExitStack
from functools import partial
from unittest import mock

import pytest

from ally.daemon.engines.drivers import DRIVERS
from ally.daemon.machine.identity import Identity
from ally.daemon.projects.registry import remember_project
from ally.home import Home
from tests.kit.codex import NODE_FOLDER, codex_environment
from tests.kit.daemon import MACHINE_TOKEN, Daemon
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.fake_codex import install_fake_codex
from tests.kit.git import commit_all, git
from tests.kit.internet import Internet
from tests.kit.link import PUBLIC_KEY, ScriptedServer
from tests.kit.model import ScriptedModel
from tests.kit.package_index import PackageIndex
from tests.kit.repository import Repository
from tests.kit.sandbox import Box
from tests.kit.worktrees import Task


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "ally")


@pytest.fixture
def folder(home):
    """The workdir of an attempt that names no other."""
    (home.projects / "project").mkdir(parents=True)
    return home.projects / "project"


@pytest.fixture
def server():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def internet(tmp_path):
    with Internet(tmp_path) as internet:
        yield internet


@pytest.fixture
def environment(tmp_path):
    """The daemon's, which starts out with no engine on PATH."""
    clean = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)}
    with mock.patch.dict(os.environ, clean, clear=True):
        yield os.environ


@pytest.fixture
def codex(model, environment, tmp_path):
    """Puts the real Codex on PATH, and is its config.toml."""
    environment.update(codex_environment(tmp_path, model))
    return tmp_path / ".codex" / "config.toml"


@pytest.fixture
def fake_codex(environment, tmp_path):
    return install_fake_codex(tmp_path / "bin")


@pytest.fixture
def no_sandbox(monkeypatch):
    """As on a machine where Ally's sandbox does not work."""
    monkeypatch.setattr("ally.daemon.hosting.bubblewrap.PROGRAM", "no-such-bwrap")


@pytest.fixture
def unprobed(monkeypatch):
    """The daemon looks for no engines, since a probe can cost as much as a turn."""
    monkeypatch.setattr("ally.daemon.engines.inventory.DRIVERS", {})


@pytest.fixture
def probed(unprobed, monkeypatch):
    """For the exceptions in a module that is otherwise `unprobed`."""
    monkeypatch.setattr("ally.daemon.engines.inventory.DRIVERS", DRIVERS)


@pytest.fixture
def daemon(home, server, environment, monkeypatch):
    """Not started yet."""
    ids = {"workspace_id": "workspace", "owner_id": "lin", "machine_id": "laptop"}
    identity = Identity(**ids, token=MACHINE_TOKEN, capability_key=PUBLIC_KEY, login_digest="")
    monkeypatch.setattr("ally.daemon.main.register", lambda home, login: identity)
    # With brisk heartbeats, any pause of this process would pass for the server's silence.
    monkeypatch.setattr("ally.daemon.link.exchange.SILENT_HEARTBEATS", 10_000)
    daemon = Daemon(home, server)
    yield daemon
    daemon.stop()


@pytest.fixture
def box(home, folder, environment):
    """Opens sandboxes on the usual workdir. Each is closed with the test, at the latest."""
    environment["PATH"] = os.pathsep.join([NODE_FOLDER, os.defpath])
    with ExitStack() as stack:
        yield lambda *level, **options: stack.enter_context(Box(home, *level, **options))


@pytest.fixture
def index():
    with PackageIndex() as index:
        yield index


@pytest.fixture(params=[CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def engine(request, model, environment, tmp_path):
    environment.update(request.param.environment(tmp_path, model))
    return request.param


@pytest.fixture
def start(engine, daemon, server, folder, unprobed):
    daemon.start()
    return lambda prompt="hello", **changes: server.start(prompt, engine=engine.name, **changes)


@pytest.fixture
def repo(home, server, daemon, fake_codex, environment, unprobed, tmp_path):
    """A git project on a running daemon, whose engine only repeats its prompt."""
    environment.update(PATH=f"{fake_codex.parent}:{os.defpath}", GIT_CONFIG_NOSYSTEM="1")
    repository = Repository(home, server, tmp_path / "shop")
    daemon.start()
    return repository


@pytest.fixture
def shop(home, tmp_path, environment, fake_codex):
    environment.update(PATH=f"{fake_codex.parent}:{os.defpath}", GIT_CONFIG_NOSYSTEM="1")
    (folder := tmp_path / "shop").mkdir()
    for name, text in {"menu": "tea\n", "hours": "nine\n", ".gitignore": "local.env\n"}.items():
        (folder / name).write_text(text)
    commit_all(folder)
    remember_project(home, "shop", folder)
    return folder


@pytest.fixture
def task(shop, daemon, server, home):
    daemon.start()
    return partial(Task, server, home)


@pytest.fixture
def remote(shop, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", shop, "remote.git")
    git(shop, "remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"
