"""An owner's clone of a forge's repository, on a running daemon whose server is scripted."""

import os

import pytest

from ally.protocol.errands.forges import ReviseForge
from ally.protocol.link.forges import ForgeSeen, PullSeen, WatchPulls
from ally.protocol.workdirs import Selector
from tests.kit.git import git
from tests.kit.repository import Repository
from tests.kit.waiting import until

FOLDER = Selector(provider="local", project_id="shop", managed=False)


class Clone(Repository):
    def __init__(self, home, server, folder, forge):
        git(folder.parent, "clone", "--quiet", forge.remote_url, folder)
        self.folder, self.forge, self._home, self._server = folder, forge, home, server
        self.register(folder)
        self.choose()

    def choose(self, worktrees=None, **more):
        place = {"kind": self.forge.kind, "url": self.forge.url, "poll_seconds": 0.1}
        self.configure({"forge": place | more}, **worktrees or {})

    def revise(self, **change):
        return self._server.errand(ReviseForge(workdir=FOLDER, change=change))

    def watch(self, *numbers, **wishes):
        pulls = [
            {"branch_id": str(each), "project_id": "shop", "url": self.forge.pull_url(each)}
            | wishes
            for each in numbers
        ]
        self._server.send(WatchPulls(pulls=pulls))

    def seen(self, fits=lambda news: True):
        """Wait until the newest report of a pull request fits, and return it."""
        return self._newest(PullSeen, fits)

    def status(self, fits):
        return self._newest(ForgeSeen, lambda news: fits(news.status)).status

    def _newest(self, kind, fits):
        return until(lambda: [x for x in self._server.heard(kind)[-1:] if fits(x)], "a report")[0]


@pytest.fixture
def clone_of(home, server, daemon, fake_codex, environment, unprobed, tmp_path, monkeypatch):
    monkeypatch.setattr("ally.daemon.forges.watcher.LOOK_SECONDS", 0.02)

    def clone_of(forge):
        path = f"{fake_codex.parent}:{os.defpath}"
        environment.update(forge.environment, PATH=path, GIT_CONFIG_NOSYSTEM="1")
        clone = Clone(home, server, tmp_path / "shop", forge)
        daemon.start()
        return clone

    return clone_of
