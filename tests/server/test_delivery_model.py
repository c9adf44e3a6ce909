"""Random acts on tasks in two clones: nothing waits unseen, and delivery follows the branches."""

import random
from contextlib import suppress

import pytest

from tests.kit.api import Refusal
from tests.kit.clones import Clone

STEPS = 40
STATUSES = ["todo", "in_progress", "in_review", "done", "done", "cancelled"]


@pytest.fixture
def team(team_with):
    return team_with(planner_delay_seconds=0)


class Story:
    def __init__(self, team, agents, seed):
        self.lin, self.agents, self.random = team.lin, agents, random.Random(seed)
        self.clones = [Clone(person, self.random) for person in (team.lin, team.omar)]
        self.tasks, self.made = [], {}
        self.create(None)

    def step(self):
        acts = [self.create, self.move, self.assign, self.review, self.comment, self.reconnect]
        act = self.random.choice([*acts, *[self.deliver] * 4, *[self.work] * 12])
        task = self.random.choice(self.tasks)
        with suppress(Refusal):
            act(task)

    def create(self, other):
        how = self.random.choice([{}, {"parent": other}, {"blocked_by": [other]}]) if other else {}
        self.tasks.append(
            self.lin.task("#general", assignee=self.random.choice(self.agents), **how)
        )

    def move(self, task):
        self.lin.change(task, status=self.random.choice(STATUSES))

    def assign(self, task):
        self.lin.change(task, assignee_id=self.random.choice(self.agents).id)

    def review(self, task):
        verdict = self.random.choice(["approve", "request_changes"])
        self.lin.post(f"/tasks/{task.id}/reviews", verdict=verdict, text="Well.")

    def comment(self, task):
        self.lin.send(task, "One more thing.")

    def reconnect(self, _):
        self.random.choice(self.clones).reconnect()

    def deliver(self, task):
        owner = self.random.choice(self.clones).owner
        verb = self.random.choice(["merge", "merge", "merge", "check", "discard"])
        for branch in owner.list(f"/tasks/{task.id}/branches"):
            if branch.owner_id == owner.id:
                owner.post(
                    f"/branches/{branch.id}/{verb}", **{"wait": False} if verb == "merge" else {}
                )

    def work(self, _):
        self.random.choice(self.clones).do_one(self.made)

    def settle(self):
        for _ in range(300):
            if not any(clone.do_one(self.made, at_ease=True) for clone in self.clones * 2):
                return
        raise AssertionError("The work never ends.")

    def check(self, task):
        reminded = {
            entry.conversation_id
            for clone in self.clones
            for entry in clone.owner.list("/inbox", limit=100)
            if entry.kind == "unmerged"
        }
        branches = self.lin.list(f"/tasks/{task.id}/branches")
        assert (task.delivery not in ("checking", "merging"), task.runs) == (True, [])
        if task.status == "in_progress" and not (task.descendants or task.blocked_by):
            assert task.stalled
        if task.status in ("done", "cancelled") and task.delivery in ("unmerged", "check_failed"):
            assert task.id in reminded
        in_main = set().union(*(clone.main for clone in self.clones))
        if task.delivery == "merged" and all(each.state != "discarded" for each in branches):
            assert self.made.get(task.id, set()) <= in_main
        if task.delivery is None:
            assert not self.made.get(task.id)


@pytest.mark.extra
@pytest.mark.parametrize("seed", range(25, 45))
def test_no_work_is_lost_from_view(team, scout, far, seed):
    story = Story(team, [scout, far], seed)
    for _ in range(STEPS):
        story.step()

    story.settle()

    for task in story.tasks:
        story.check(team.lin.reload(task))
