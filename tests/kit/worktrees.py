"""A task's worktree, as the scripted server asks for it. The test writes in the agent's place."""

from contextlib import contextmanager

from ally.protocol.errands.branches import (
    BranchPlan,
    CleanBranch,
    InspectBranch,
    LandBranch,
    Landed,
    MergeIntoBranch,
    PrepareBranch,
    PushBranch,
    Source,
    UpdateBranch,
)
from ally.protocol.link.updates import Committed
from ally.protocol.workdirs import Selector


def put(folder, **files):
    """Write files, or with None delete them."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode())


def script(path, line):
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)
    return path


class Task:
    def __init__(self, server, home, key, project_id="shop", origin=None, **plan):
        self._server = server
        self.selector = Selector(provider="worktree", project_id=project_id, managed=False, key=key)
        self.plan = BranchPlan(
            id=key, name=f"ally/{key}", origin=origin, subject=f"--{key}", **plan
        )
        self.root = home.worktrees / project_id / key
        self.snapshot = None

    @property
    def changed(self):
        return [file.path for file in self.snapshot.diff.files]

    @property
    def messages(self):
        return [commit.message for commit in self.snapshot.diff.commits]

    def source(self, bundled=False, base=None):
        head = self.snapshot.head
        return Source(branch_id=self.plan.id, head=head, bundled=bundled, base=base)

    def planned(self, **changes):
        self.plan = self.plan.model_copy(update=changes)
        return self

    def start(self, prompt="hello", parent=None, **changes):
        """With a `parent`, it catches up with that first."""
        catching_up = parent and {"subtask": True, "parent": parent.source(), "catch_up": True}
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

    def turn(self):
        """A turn that completes. The fake engine answers with its prompt, which is returned."""
        return self.finish(self.start()).text

    @contextmanager
    def during_a_turn(self):
        """The block runs inside a turn, which then completes."""
        put(self.root, **{"local.env": ""})
        attempt = self.start("hold local.env")
        assert attempt.session_id
        yield
        put(self.root, **{"local.env": None})
        assert self.finish(attempt).text == "released"

    def edit(self, message="", **files):
        """Change files, or with None delete them, and have that committed. No engine runs."""
        if not self.root.exists():
            self.update()
        put(self.root, **files)
        return self.prepare(message=message)

    def prepare(self, bundle=False, message=""):
        self.snapshot = self._ask(PrepareBranch, bundle=bundle, message=message)
        return self

    def inspect(self):
        self.snapshot = self._ask(InspectBranch)
        return self.snapshot

    def update(self):
        self.snapshot = self._ask(UpdateBranch)
        return self.snapshot

    def take_in(self, source):
        merged = self._ask(MergeIntoBranch, source=source)
        self.snapshot = getattr(merged, "snapshot", self.snapshot)
        return merged

    def clean(self, merged=None, discarded=None):
        return self._ask(CleanBranch, merged=merged, discarded=discarded).kept

    def land(self, **options):
        return self._server.answer_to(self.begin_landing(**options), Landed)

    def begin_landing(self, **options):
        where = {"workdir": self.selector, "branch": self.plan, "head": self.snapshot.head}
        return self._server.send_errand(LandBranch(**where, **options))

    def push(self, approve=None, summary="", **more):
        given = {"approve": approve, "text": {"summary": summary}, **more}
        return self._ask(PushBranch, head=self.snapshot.head, **given)

    def _ask(self, kind, **fields):
        return self._server.errand(kind(workdir=self.selector, branch=self.plan, **fields))
