"""An agent works on tasks, the project's check runs, and a person merges. Git agrees with Ally."""

import itertools
import json
import re
from collections import Counter
from dataclasses import dataclass

from tests.faults.storm.load import Load, check_endings
from tests.kit.api import Refusal, parse
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.worktrees import put

# It lasts long enough for faults to meet it, and leaves a process behind.
CHECK = "(sleep 600 &); sleep 0.5; ! grep --recursive poison dishes"
# What a person is told while a fault or a run is in the way. They try again.
PASSING = {"machine_offline", "branch_busy"}


@dataclass
class Dish:
    """A task, whose work is the file `dishes/NAME`."""

    name: str
    squash: bool = False
    skip_check: bool = False  # On the merge.
    special: bool = False  # It also rewrites the file `special`, and so conflicts with others.
    poisoned: bool = False  # It fails its check.
    mendable: bool = True  # The agent takes the poison out once it has seen the check's log.
    task_id: str = ""
    head: str = ""  # Of its branch, when it was merged, discarded or left.
    fate: str = ""

    @property
    def file(self):
        return f"dishes/{self.name}"


# The first two start together, so that the shortest storm has a conflict and a failed check.
KINDS = [
    {"special": True},
    {"special": True, "squash": True, "poisoned": True},
    {"poisoned": True, "mendable": False},
    {"squash": True},
    {"skip_check": True},
    {"poisoned": True},
    {"special": True, "squash": True},
]


class Tasks(Load):
    def __init__(self, storm):
        super().__init__(storm)
        self.laptop = storm.laptops[1]
        self.shop = self.laptop.folder / "shop"
        put(self.shop, special="none\n", **{"dishes/tea": "tea\n"})
        put(self.shop, **{"ally.toml": f"worktrees.check = '{CHECK}'\n"})
        commit_all(self.shop)
        made = self.ally("setup", "--handle", "cook", "--engine", "codex", "--json")
        self.ally("project", "trust", "--yes")
        self.agent = storm.direct(parse(made).agent, self.cook)
        self.channel = storm.channel("kitchen", self.agent)
        self.status = git(self.shop, "status", "--porcelain")
        self.dishes, self.numbers = {}, itertools.count()

    def ally(self, *arguments):
        ended = self.laptop.run(*arguments, cwd=self.shop)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    # The agent

    def cook(self, request):
        """Each turn writes the same files anew, which also resolves any conflict."""
        prompts = "\n".join(request.texts("user"))
        active = re.findall(r'^\{"active_task".*$', prompts, re.MULTILINE)[-1]
        dish = self.dishes[json.loads(active)["active_task"]["title"]]
        mended = dish.mendable and f"{dish.file}:poison" in prompts
        command = f"echo {'poison' if dish.poisoned and not mended else dish.name} > {dish.file}"
        steps = [shell(f"{command}; echo {dish.name} > special" if dish.special else command)]
        steps += [ally_tool("request_review")] * dish.mendable
        return steps[len(request.outputs) :][:1] or [say("[silent]")]

    # The person

    def workers(self):
        return [self.order_dishes, self.order_dishes, self.leave_one_unmerged]

    def order_dishes(self):
        for _ in self.until_calm(0):
            number = next(self.numbers)
            dish = self.order(Dish(f"dish-{number}", **KINDS[number % len(KINDS)]))
            if dish.mendable:
                self.see_merged(dish)
            else:
                self.see_refused_and_discard(dish)

    def leave_one_unmerged(self):
        """It waits for its review while main moves on."""
        dish = self.order(Dish("leftover"))
        dish.head, dish.fate = self.once_ready(dish).head, "left"

    def order(self, dish):
        self.dishes[dish.name] = dish
        new = {"title": dish.name, "assignee_id": self.agent.id, "client_id": dish.name}
        dish.task_id = self.storm.post(f"/conversations/{self.channel.id}/tasks", **new).id
        return dish

    def see_merged(self, dish):
        while (branch := self.merge(dish)).state != "merged":
            assert branch.conflicts or branch.head != dish.head, branch
        dish.fate = "squashed" if dish.squash else "merged"

    def see_refused_and_discard(self, dish):
        branch = self.merge(dish)
        assert (branch.refusal or {}).get("code") == "check_failed", branch
        self.storm.wait(lambda: self.discard(dish), f"{dish.name} to be discarded")
        dish.fate = "discarded"

    def merge(self, dish):
        """Ask until that is acknowledged, and never again. Return the branch once it is decided."""

        def asked():
            branch = self.once_ready(dish)
            dish.head = branch.head
            how = {"squash": dish.squash, "skip_check": dish.skip_check, "wait": False}
            return self.press(f"/branches/{branch.id}/merge", head=branch.head, **how)

        self.storm.wait(asked, f"the merge of {dish.name} to be taken")
        return self.storm.wait(
            lambda: (branch := self.branch(dish)).state != "merging" and branch,
            f"the merge of {dish.name} to end",
        )

    def discard(self, dish):
        """If the answer is lost, the repeat finds nothing left to give up."""
        try:
            self.press(f"/branches/{self.branch(dish).id}/discard")
        except Refusal as refusal:
            if refusal.code != "nothing_to_deliver":
                raise
        return self.branch(dish).state == "discarded"

    def once_ready(self, dish):
        """Wait for a branch that can be merged, and meanwhile do what the task asks of a person."""

        def ready():
            self.storm.over.wait(0.2)
            task = self.storm.get(f"/tasks/{dish.task_id}")
            if task.runs:
                return None
            if self.has_given_up(task):
                self.storm.send(task.id, f"Go on from {task.last_seq}")
            elif task.status in ("in_review", "done") or (task.stalled and not dish.mendable):
                if not (branch := self.branch(dish)).conflicts:
                    return branch
                self.press(f"/branches/{branch.id}/resolve")
            else:
                assert task.status in ("todo", "in_progress"), task
            return None

        return self.storm.wait(ready, f"{dish.name} to be ready")

    def has_given_up(self, task):
        """Ally leaves a task to a person after three crashes, or three rounds of mending."""
        if task.status == "blocked":
            actions = self.actions(task.id)
            return actions["merge_conflict"] + actions["check_failed"] > 3
        return task.stalled and self.storm.runs(conversation_id=task.id)[0].state == "failed"

    def press(self, path, **body):
        try:
            return self.storm.post(path, **body)
        except Refusal as refusal:
            if refusal.code not in PASSING:
                raise
            return None

    def branch(self, dish):
        [branch] = self.storm.list(f"/tasks/{dish.task_id}/branches")
        return branch

    def actions(self, task_id):
        return Counter(each.entry.action for each in self.storm.messages(task_id) if each.entry)

    def progress(self):
        fates = Counter(dish.fate for dish in list(self.dishes.values()))
        return {"merges": fates["merged"] + fates["squashed"]}

    # What must be true

    def check(self):
        discarded = {each.task_id for each in self.dishes.values() if each.fate == "discarded"}
        runs = self.storm.runs(agent_id=self.agent.id)
        check_endings(r for r in runs if not (r.state == "cancelled" and r.task_id in discarded))
        self.check_clean_up()
        self.check_main()
        for dish in self.dishes.values():
            self.check_task(dish)
        assert git(self.shop, "status", "--porcelain") == self.status
        assert not list(self.shop.glob(".git/index.lock"))
        git(self.shop, "fsck", "--strict", "--no-dangling")

    def check_clean_up(self):
        """Only the open task keeps its branch and its worktree."""
        kept = self.branch(self.dishes["leftover"]).name

        def branches():
            return git(self.shop, "branch", "--format=%(refname:short)").split()

        self.storm.wait(lambda: branches() == [kept, "main"], "closed tasks' branches to go")
        assert len(git(self.shop, "worktree", "list").splitlines()) == 2

    def check_main(self):
        """Each move of main has brought one merged task's work, and no poison."""
        tips, brought = git(self.shop, "log", "-g", "--format=%H", "main").split()[::-1], []
        for old, new in itertools.pairwise(tips):
            changed = git(self.shop, "diff", "--name-only", old, new).split()
            [dish] = [each for each in self.dishes.values() if each.file in changed]
            assert changed == [dish.file, *["special"] * dish.special]
            assert {git(self.shop, "show", f"{new}:{file}") for file in changed} == {dish.name}
            commits = git(self.shop, "rev-list", f"{old}..{new}").split()
            assert git(self.shop, "merge-base", old, new) == old
            assert len(commits) == 1 if dish.squash else dish.head in commits
            brought.append(dish.name)
        merged = [each.name for each in self.dishes.values() if each.fate in ("merged", "squashed")]
        assert sorted(brought) == sorted(merged)

    def check_task(self, dish):
        task, branch = self.storm.get(f"/tasks/{dish.task_id}"), self.branch(dish)
        actions = self.actions(task.id)
        expected = {"left": ("in_review", "unmerged"), "discarded": ("cancelled", "discarded")}
        assert (task.status, task.delivery) == expected.get(dish.fate, ("done", "merged")), dish
        assert actions["merged"] == (task.delivery == "merged"), dish
        assert bool(actions["check_failed"]) == dish.poisoned, dish
        assert actions["check_skipped"] == dish.skip_check, dish
        last_check = "skipped" if dish.skip_check else "passed" if dish.mendable else "failed"
        assert branch.check.state == last_check, dish
        assert (branch.kept, branch.not_committed) == ("", ""), dish
        # Its commits are kept, whether it was merged, squashed, discarded or left.
        assert git(self.shop, "show", f"{branch.head}:{dish.file}")
        assert git(self.shop, "for-each-ref", "--contains", branch.head, "refs/heads", "refs/ally")
