"""A person types to an agent, and often changes its permission before they send.

A warm engine answers when nothing has changed, and never with the permission that it began with.
"""

import re

from tests.faults.storm.load import Load, check_endings
from tests.kit.daemon import processes_in
from tests.kit.model import say, shell

SEEN = {"ask": "sandbox:1", "full": "sandbox:0"}


class WarmEngines(Load):
    def __init__(self, storm):
        super().__init__(storm)
        self.agent = storm.hire("sprinter", self.answer, laptop=0)
        self.folder = storm.laptops[0].home.projects / self.agent.project_id
        self.dm = storm.api.post("/dms", member_ids=[self.agent.id]).id
        self.permission, self.expected = "ask", {}
        self.waiting, self.was_warm, self.changed = set(), set(), set()

    def answer(self, request):
        """Say whether a command runs in the sandbox, which depends on how Codex was started."""
        if self.waiting.intersection(processes_in(self.folder)):
            self.was_warm.add(len(self.expected))
        if request.outputs:
            return [say(re.search(r"sandbox:\d", request.last_output)[0])]
        return [shell('echo "sandbox:${AGENT_SANDBOX:-0}"')]

    def workers(self):
        return [self.converse]

    def converse(self):
        storm = self.storm
        for number in self.until_calm(0.5):
            storm.post(f"/conversations/{self.dm}/typing", text="")
            storm.calm.wait(number % 3 / 2)
            self.waiting = set(processes_in(self.folder))
            if changes := number % 2:
                self.permission = "full" if self.permission == "ask" else "ask"
                storm.insist(
                    storm.api.patch, f"/agents/{self.agent.id}", permission=self.permission
                )
            self.expected[text := f"question {number}"] = SEEN[self.permission]
            if changes:
                self.changed.add(len(self.expected))
            storm.send(self.dm, text)
            storm.wait(self.is_idle, "the answer")

    def is_idle(self):
        self.storm.over.wait(0.2)
        return not self.storm.list("/runs", agent_id=self.agent.id, live=True)

    def progress(self):
        return {"warm starts": len(self.was_warm)}

    def check(self):
        check_endings(runs := self.storm.runs(agent_id=self.agent.id))
        assert len(runs) == len(self.expected)
        assert self.was_warm.isdisjoint(self.changed)
        replies = {}
        for message in self.storm.messages(self.dm):
            if message.text in self.expected:
                question = message.text
            elif message.text.startswith("sandbox:"):
                assert replies.setdefault(question, message) is message
                assert message.text == self.expected[question], question
        assert len(replies) == sum(run.state == "completed" for run in runs)
