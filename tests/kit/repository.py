"""An owner's git project, with the settings of its worktrees, as a daemon's tests need it."""

import tomli_w

from ally.daemon.errands.allowances import ProjectAllowances
from ally.daemon.projects.registry import remember_project
from ally.protocol.errands.branches import CheckBranch
from tests.kit.git import commit_all, git
from tests.kit.worktrees import Task


class Repository:
    def __init__(self, home, server, folder):
        self.folder = folder
        self._home = home
        self._server = server
        self.commit({"menu": "tea\n", ".gitignore": "ally.toml\n*.local\nnode_modules/\n"})
        self.register(folder)

    def register(self, project):
        self.project = project
        self.allowances = ProjectAllowances(self._home, project, ["shop"])
        remember_project(self._home, "shop", project)

    def git(self, *arguments):
        return git(self.folder, *arguments)

    def write(self, files):
        write_files(self.folder, files)

    def commit(self, files):
        self.write(files)
        commit_all(self.folder)

    def propose(self, top=None, **worktrees):
        """Write `ally.toml`, which nobody has approved."""
        settings = {**(top or {}), "worktrees": worktrees}
        (self.project / "ally.toml").write_text(tomli_w.dumps(settings))

    def configure(self, top=None, **worktrees):
        self.propose(top, **worktrees)
        self.allowances.approve(self.allowances.approvables())

    def task(self, key="work"):
        return Task(self._server, self._home, key)

    def check(self, task, approve=None):
        return self._server.errand(self.checking(task, approve))

    def checking(self, task, approve=None):
        place = {"workdir": task.selector, "branch": task.plan}
        return CheckBranch(**place, head=task.snapshot.head, approve=approve)


def write_files(folder, files):
    """Write texts by their paths. One that begins with `#!` can be run."""
    for name, text in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)
