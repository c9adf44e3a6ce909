"""What the fake GitHub holds: bare repositories, with their issues, reviews and checks."""

import itertools
import subprocess
import tempfile
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from tests.kit.git import ENVIRONMENT, git

_ticks = itertools.count()


def moment():
    """Each is later than the last."""
    return f"{datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=next(_ticks)):%FT%TZ}"


class Refusal(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


@dataclass
class Written:
    id: int
    author: str | None  # None once the account is deleted.
    text: str
    at: str = field(default_factory=moment)


@dataclass(kw_only=True)
class Review(Written):
    state: str
    commit: str


@dataclass(kw_only=True)
class LineComment(Written):
    review: Review


@dataclass
class Thread:
    path: str
    line: int
    comments: list[LineComment]
    resolved: bool = False
    outdated: bool = False


@dataclass
class Check:
    """A check run of `app`, or with no app a commit status."""

    id: int
    name: str
    outcome: str | None  # None while it runs.
    log: str | None
    summary: str
    app: str | None
    workflow: str
    url: str
    at: str = field(default_factory=moment)


@dataclass(kw_only=True)
class Issue(Written):
    title: str
    state: str = "OPEN"
    labels: set[str] = field(default_factory=set)
    labellings: list[tuple[str, str]] = field(default_factory=list)
    comments: list[Written] = field(default_factory=list)


@dataclass(kw_only=True)
class Pull(Issue):
    source: "Repo"
    branch: str
    base: str
    head: str = ""
    draft: bool = False
    computing: bool = False  # Whether GitHub is still looking for conflicts.
    blocked: bool = False  # By the base branch's rules.
    queued: bool = False
    merged_by: str | None = None
    reviews: list[Review] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)


class Repo:
    def __init__(self, folder, name, writers):
        self.folder = folder
        self.name = name
        self.holder = name.partition("/")[0]
        self.writers = {self.holder, *writers}
        self.issues = {}
        self.checks = {}  # By commit.
        self.merge_method = "merge"
        self.has_merge_queue = False
        self.branches = {}
        self._ids = {}
        self._trees = {}

    @property
    def pulls(self):
        return [each for each in self.issues.values() if isinstance(each, Pull)]

    def next_id(self, kind):
        """As on GitHub, each kind is counted apart, and past 32 bits."""
        return next(self._ids.setdefault(kind, itertools.count(2**33)))

    def add(self, kind, author, title, text, **more):
        number = len(self.issues) + 1
        self.issues[number] = kind(number, author, text, title=title, **more)
        return self.issues[number]

    def open_pull(self, author, title, text, source, branch, base):
        if not source or branch not in source.branches or base not in self.branches:
            raise Refusal(422, "Validation Failed")
        same = (source, branch, base, "OPEN")
        if any((p.source, p.branch, p.base, p.state) == same for p in self.pulls):
            raise Refusal(422, f"A pull request already exists for {source.holder}:{branch}.")
        pull = self.add(Pull, author, title, text, source=source, branch=branch, base=base)
        self.follow_branches()
        return pull

    def read_branches(self):
        listed = git(
            self.folder, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads"
        )
        self.branches = dict(line.split() for line in listed.splitlines())

    def follow_branches(self):
        """Deleting a branch closes its pull request."""
        for pull in (each for each in self.pulls if each.state == "OPEN"):
            head = pull.source.branches.get(pull.branch)
            if head is None or pull.base not in self.branches:
                pull.state = "CLOSED"
            elif head != pull.head:
                refspec = f"+refs/heads/{pull.branch}:refs/pull/{pull.id}/head"
                git(self.folder, "fetch", "--quiet", pull.source.folder, refspec)
                pull.head = head

    def comment(self, author, number, text):
        self.issues[number].comments.append(
            comment := Written(self.next_id("comment"), author, text)
        )
        return comment

    def review(self, author, pull, text, state):
        review = Review(self.next_id("review"), author, text, state=state, commit=pull.head)
        pull.reviews.append(review)
        return review

    def line_comment(self, review, text):
        return LineComment(self.next_id("line"), review.author, text, review=review)

    def merged_tree(self, pull):
        """None if there is a conflict."""
        ends = (self.branches[pull.base], pull.head)
        if ends not in self._trees:
            command = ["git", "merge-tree", "--write-tree", *ends]
            done = subprocess.run(command, cwd=self.folder, env=ENVIRONMENT, capture_output=True)
            assert done.returncode in (0, 1), done.stderr
            self._trees[ends] = None if done.returncode else done.stdout.decode().strip()
        return self._trees[ends]

    def merge(self, merger, pull, method):
        if pull.state != "OPEN" or pull.draft or not (tree := self.merged_tree(pull)):
            raise Refusal(405, "Pull Request is not mergeable")
        base = self.branches[pull.base]
        if method == "rebase":
            commit = self._rebased(pull.head, base)
        else:
            parents = ["-p", base] if method == "squash" else ["-p", base, "-p", pull.head]
            message = f"{pull.title} (#{pull.id})"
            commit = git(self.folder, "commit-tree", tree, *parents, "-m", message)
        git(self.folder, "update-ref", f"refs/heads/{pull.base}", commit, base)
        pull.state, pull.merged_by = "MERGED", merger
        self.read_branches()
        return commit

    def _rebased(self, head, base):
        """GitHub makes new commits even where it could fast-forward."""
        work = tempfile.mkdtemp(dir=self.folder.parent)
        git(self.folder, "worktree", "add", "--quiet", "--detach", work, head)
        git(work, "-c", "user.name=GitHub", "rebase", "--quiet", "--force-rebase", base)
        return git(work, "rev-parse", "HEAD")
