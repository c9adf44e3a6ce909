"""A played daemon with a model of git, in which a commit is the set of changes that it holds."""

import hashlib
import itertools
from contextlib import suppress

from ally.protocol.link import updates
from tests.kit.api import Refusal

_changes = itertools.count()
_commits = {}


def commit_of(changes):
    name = hashlib.sha1(repr(sorted(changes)).encode()).hexdigest()
    _commits[name] = frozenset(changes)
    return name


def work_in(source):
    return _commits[source.head] if source else frozenset()


class Clone:
    def __init__(self, owner, random):
        self.owner, self.machine, self.random = owner, owner.machine, random
        self.main, self.branches, self.bases, self.running = set(), {}, {}, []

    def reconnect(self):
        self._take_starts()
        self.machine.go_offline()
        self.machine.connect(running=self.running)

    def do_one(self, made, at_ease=False):
        """Answer an errand or end a turn, and say whether there was one. `made` is by task."""
        self._take_starts()
        if self.machine.has_unread("errand") and (not self.running or self.random.random() < 0.7):
            errand = self.machine.expect("errand")
            self.machine.answer(errand, self._reply(errand.request, at_ease))
        elif self.running:
            self._end_turn(
                self.running.pop(self.random.randrange(len(self.running))), made, at_ease
            )
        else:
            return False
        self._take_starts()
        return True

    def _take_starts(self):
        self.machine.heartbeat(*self.running)
        self.machine.heartbeat(*self.running)
        while self.machine.has_unread("start"):
            self.running.append(self.machine.next_attempt())

    def _end_turn(self, attempt, made, at_ease):
        plan = attempt.start.branch
        if plan:
            own = self._open(plan)
            if not at_ease or own == self.bases[plan.id]:
                own.add(change := next(_changes))
                made.setdefault(attempt.start.workdir.key, set()).add(change)
            if self.random.random() < 0.8:
                with suppress(Refusal):
                    attempt.call("update_task", status="done")
            attempt.report(updates.Committed(snapshot=self._snapshot(plan)))
        attempt.finish("[silent]")

    def _reply(self, request, at_ease):
        plan, kind = request.branch, request.type
        own = self._open(plan)
        check = {"state": "passed" if at_ease or self.random.random() < 0.7 else "failed"}
        if kind == "check_branch":
            return check
        if kind == "land_branch":
            self.main |= own if check["state"] == "passed" else set()
            return {"into": "main", "commit": commit_of(self.main | own), "check": check}
        if kind == "merge_into_branch":
            own |= work_in(request.source)
            return {"snapshot": self._snapshot(plan)}
        if request.get("bundle"):
            path, head = f"/link/bundles/{plan.id}", commit_of(own)
            self.machine.api.request("PUT", path, params={"head": head}, content=head)
        return {} if kind == "clean_branch" else self._snapshot(plan)

    def _open(self, plan):
        if plan.id not in self.branches:
            origin = plan.origin
            start = work_in(origin) if origin else self.main
            self.bases[plan.id] = set(_commits[origin.base] if origin and origin.base else start)
            self.branches[plan.id] = set(start)
        return self.branches[plan.id]

    def _snapshot(self, plan):
        own, base = self.branches[plan.id], self.bases[plan.id]
        new = own - (work_in(plan.parent) | base if plan.subtask else self.main)
        files = [{"path": str(each), "additions": 1, "deletions": 0, "diff": ""} for each in new]
        found = {"base": commit_of(base), "head": commit_of(own), "diff": {"files": files}}
        return found | {"into": "main", "has_check": True, "merged": own != base and not new}
