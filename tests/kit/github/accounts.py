"""What a test does on the fake GitHub. `forges.py` describes it."""

from tests.kit.forge_base import Account, Comment, Pull, Repository
from tests.kit.git import commit_all, git
from tests.kit.github.state import Check, Issue, Repo, Thread

_STATES = {
    "comment": "COMMENTED",
    "changes": "CHANGES_REQUESTED",
    "approve": "APPROVED",
    "draft": "PENDING",
}


class GitHubRepository(Repository):
    kind = "github"
    token_variable = "GH_ENTERPRISE_TOKEN"

    @property
    def bot(self):
        return self.account("helper[bot]")

    @property
    def state(self):
        """The `Repo`, for what only GitHub has."""
        return self.server.repos[self.name]

    def account(self, login):
        return GitHubAccount(self, login)

    def create(self, writers=("maintainer",), source=None):
        if not source:
            source = self.folder / self.short_name
            source.mkdir()
            (source / "README.md").write_text(f"# {self.short_name}\n\n")
            commit_all(source, "Initial commit")
        bare = self.folder / f"{self.name}.git"
        git(self.folder, "clone", "--quiet", "--bare", source, bare)
        with self.server.lock:
            self.server.repos[self.name] = Repo(bare, self.name, writers)
            self.state.read_branches()
        return self

    def pull_url(self, number):
        return f"{self.url}/{self.name}/pull/{number}"

    def pulls(self):
        with self.server.lock:
            return [_pull(each) for each in self.state.pulls]


def _pull(pull):
    dated = [(each.at, Comment(each.author, each.text)) for each in pull.comments] + [
        (each.at, Comment(each.author, each.text, thread.path, thread.line))
        for thread in pull.threads
        for each in thread.comments
        if each.review.state != "PENDING"
    ]
    return Pull(
        number=pull.id,
        title=pull.title,
        text=pull.text,
        author=pull.author,
        state=pull.state.lower(),
        base=pull.base,
        branch=pull.branch,
        head=pull.head,
        repository=pull.source.name,
        comments=[comment for _, comment in sorted(dated, key=lambda each: each[0])],
    )


def _at_once(action):
    """No request sees an action half done."""

    def locked(self, *arguments, **named):
        with self.repository.server.lock:
            return action(self, *arguments, **named)

    return locked


class GitHubAccount(Account):
    @property
    def _repo(self):
        return self.repository.state

    @_at_once
    def open_issue(self, title, text=""):
        return self._repo.add(Issue, self.login, title, text).id

    def edit_issue(self, number, text):
        self._repo.issues[number].text = text

    @_at_once
    def label(self, number, label):
        """Anyone can, as someone with the role Triage, or an issue's template, does on GitHub."""
        self._repo.issues[number].labels.add(label)
        self._repo.issues[number].labellings.append((self.login, label))

    @_at_once
    def unlabel(self, number, label):
        self._repo.issues[number].labels.remove(label)

    def fork(self):
        return self.repository.forked_by(self.login).create((), self._repo.folder)

    @_at_once
    def open_pull(self, branch, title="A change", text="", base="main", fork=None):
        source = (fork or self.repository).state
        return self._repo.open_pull(self.login, title, text, source, branch, base).id

    def set_status(self, commit, name, state, log="", url="https://ci.example.com/1"):
        """The log gets what GitHub's runner adds."""
        lines = [*log.splitlines(), "##[error]Process completed with exit code 1."]
        lines += ["Post job cleanup.", "Cleaning up orphan processes"]
        stamped = "".join(f"2026-01-01T00:00:00.0000000Z {line}\n" for line in lines)
        self.add_check(commit, name, None if state == "pending" else state, stamped, url=url)

    @_at_once
    def add_check(
        self,
        commit,
        name,
        outcome,
        log=None,
        summary="",
        app="github-actions",
        workflow="CI",
        url=None,
    ):
        """With no `app` it is a commit status, and replaces the last. Earlier check runs stay."""
        check = Check(self._repo.next_id("check"), name, outcome, log, summary, app, workflow, url)
        kept = [each for each in self._repo.checks.get(commit, []) if each.app or each.name != name]
        self._repo.checks[commit] = [*kept, check]

    @_at_once
    def comment(self, number, text):
        return self._repo.comment(self.login, number, text).id

    @_at_once
    def edit_comment(self, comment_id, text):
        comments = (each for issue in self._repo.issues.values() for each in issue.comments)
        next(each for each in comments if each.id == comment_id).text = text

    @_at_once
    def review(self, number, text="", verdict="comment", lines=()):
        repo, pull = self._repo, self._repo.issues[number]
        assert verdict in ("comment", "draft") or self.login != pull.author, "It is their own"
        review = repo.review(self.login, pull, text, _STATES[verdict])
        pull.threads += [Thread(p, line, [repo.line_comment(review, t)]) for p, line, t in lines]

    @_at_once
    def resolve(self, number, text):
        threads = self._repo.issues[number].threads
        next(each for each in threads if each.comments[0].text == text).resolved = True

    @_at_once
    def merge(self, number, method="merge"):
        self._repo.merge(self.login, self._repo.issues[number], method)

    def close(self, number):
        self._repo.issues[number].state = "CLOSED"
