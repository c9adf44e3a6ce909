"""What a machine says of a forge, for tests that play the daemon."""

import itertools

from ally.protocol.link.forges import ForgeSeen, IssueSeen, PullSeen
from tests.kit.branches import branch_of, commit, path_of, sha

REPOSITORY = "https://forge.example/lin/shop"
PASSED = {"state": "passed", "command": "make test"}
OWNER = {"login": "lin", "can_write": True}
WRITER = {"login": "maintainer", "can_write": True}
STRANGER = {"login": "stranger"}
BOT = {"login": "reviewer[bot]", "bot": True, "can_write": True}


def check(name, state, log="", **more):
    return {"id": name, "name": name, "state": state, "log": log, **more}


class PlayedForge:
    """One project's forge. It keeps a pull request, and reports the whole of it at each change."""

    def __init__(self, person, agent):
        self.person, self.machine, self.agent = person, person.machine, agent
        self._ids = itertools.count(1)
        self.found = {
            "number": 7,
            "url": f"{REPOSITORY}/pull/7",
            "title": "Fix",
            "text": "",
            "author": OWNER,
            "state": "open",
            "base": "main",
            "head": sha(1),
            "branch": "fix",
            "repository": "lin/shop",
            "conflicts": False,
            "comments": [],
            "reviews": [],
        }
        self.machine.has_repository(agent)
        self.choose()

    def choose(self, problem=None, **policy):
        place = {"kind": "github", "url": REPOSITORY, "login": "lin"}
        self.status = {**place, "policy": policy, "problem": problem}
        self._send(ForgeSeen(project_id=self.agent.project_id, status=self.status))

    def hand_in(self, where="#general", **more):
        """A task whose agent has finished, and whose work has passed the check."""
        self.task = self.person.task(
            where, "Fix", assignee=self.agent, description="Private words", **more
        )
        attempt = self.machine.next_attempt()
        attempt.call("request_review", text="It adds up now.")
        commit(attempt, 1, "a.py", has_check=True)
        self.machine.do_chore("check_branch", PASSED)
        return self.task

    def open(self, where="#general", **asked):
        """That task, with the pull request that its owner's push has opened."""
        path = f"{path_of(self.person, self.hand_in(where))}/push"
        self.machine.serving(lambda: self.person.post(path, **asked), self.pushed(1))
        self.report()
        return self.task

    def pushed(self, digit):
        return {"head": sha(digit), "number": 7, "url": self.found["url"]}

    def mend(self, attempt, digit):
        """End a run with new work, which passes the check and is pushed."""
        commit(attempt, digit, "a.py", has_check=True)
        self.machine.do_chore("check_branch", PASSED)
        self.machine.do_chore("push_branch", {"head": sha(digit)})

    def report(self, problem=None, refused_replies=None, **changes):
        self.found |= changes
        more = {"problem": problem, "refused_replies": refused_replies or {}}
        self._send(PullSeen(branch_id=self.branch.id, pull=self.found, **more))

    def comment(self, author, text, *, report=True, **more):
        self.found["comments"].append(
            comment := {"id": f"c{next(self._ids)}", "author": author, "text": text, **more}
        )
        if report:
            self.report()
        return comment

    def review(self, author, verdict, text="", commit=None):
        said = {"author": author, "verdict": verdict, "text": text}
        at = {"id": f"r{next(self._ids)}", "commit": commit or self.found["head"]}
        self.report(reviews=[*self.found["reviews"], said | at])

    def issue(self, author=WRITER, **more):
        place = {"number": 3, "url": f"{REPOSITORY}/issues/3"}
        return {**place, "title": "The total", "text": "It is off by one", "author": author, **more}

    def label(self, by=WRITER, **issue):
        found = self.issue(labelled_by=by, **issue)
        self._send(IssueSeen(project_id=self.agent.project_id, agent=None, issue=found))

    @property
    def branch(self):
        return branch_of(self.person, self.task)

    @property
    def pull(self):
        return self.branch.pull

    @property
    def runs(self):
        """The task's live runs."""
        return self.person.reload(self.task).runs

    @property
    def watched(self):
        """What a new socket is told to follow."""
        self.machine.go_offline()
        return self.machine.connect().expect("watch_pulls").pulls

    def _send(self, frame):
        self.machine.send(frame)
        self.machine.heartbeat()
