"""A task's worktree, as the scripted server asks for it. The test writes in the agent's place."""

from ally.protocol import errands
from ally.protocol.link import Committed
from ally.protocol.workdirs import Selector


class Task:
    def __init__(self, server, home, key, project_id="shop", origin=None):
        self._server = server
        self.selector = Selector(provider="worktree", project_id=project_id, managed=False, key=key)
        self.plan = errands.BranchPlan(
            id=key, name=f"ally/{key}", origin=origin, subject=f"--{key}"
        )
        self.root = home.worktrees / project_id / key
        self.snapshot = None

    @property
    def changed(self):
        return [file.path for file in self.snapshot.diff.files]

    def source(self, bundled=False):
        return errands.Source(branch_id=self.plan.id, head=self.snapshot.head, bundled=bundled)

    def start(self, prompt="hello", parent=None, **changes):
        """With a `parent`, it catches up with that first."""
        catching_up = {"origin": parent.source(), "catch_up": True} if parent else {}
        plan = self.plan.model_copy(update=catching_up)
        return self._server.start(prompt, workdir=self.selector, branch=plan, **changes)

    def finish(self, attempt):
        *_, committed, ending = attempt.ending and attempt.news()
        assert isinstance(committed, Committed), attempt.news()
        self.snapshot = committed.snapshot
        return ending

    def write(self, **files):
        """In a run that is then cancelled."""
        attempt = self.start("silence")
        assert attempt.session_id
        for name, text in files.items():
            (self.root / name).write_text(text)
        attempt.stop()
        assert self.finish(attempt).cause == "stopped"
        return self

    def prepare(self, bundle=False):
        self.snapshot = self._ask(errands.PrepareBranch, bundle=bundle)
        return self

    def take_in(self, source):
        merged = self._ask(errands.MergeIntoBranch, source=source)
        self.snapshot = getattr(merged, "snapshot", self.snapshot)
        return merged

    def clean(self, merged=None):
        return self._ask(errands.CleanBranch, merged=merged).kept

    def land(self):
        return self._ask(errands.LandBranch, head=self.snapshot.head)

    def push(self, approve=None, description=""):
        given = {"approve": approve, "description": description}
        return self._ask(errands.PushBranch, head=self.snapshot.head, **given)

    def _ask(self, kind, **fields):
        return self._server.errand(kind(workdir=self.selector, branch=self.plan, **fields))
