"""A scheduled task repeats. Each time that it is due fires once."""

from collections import Counter
from datetime import datetime
from itertools import pairwise

from tests.faults.storm.chat import answer
from tests.faults.storm.load import Load, check_endings
from tests.kit.furnish import BRIEF

EVERY_SECONDS = 8


class Schedules(Load):
    def __init__(self, storm):
        super().__init__(storm)
        self.agent = storm.hire("timekeeper", answer, laptop=0)
        self.channel = storm.channel("schedules", self.agent)
        place = {"agent_id": self.agent.id, "conversation_id": self.channel.id}
        when = {"every_seconds": EVERY_SECONDS}
        self.path = f"/schedules/{storm.api.post('/schedules', **place, when=when, brief=BRIEF).id}"
        self.firings = {}

    def workers(self):
        return [self.repeat]

    def repeat(self):
        """Only the newest firings are listed, so they are gathered as they come."""
        for _ in self.until_calm(10):
            self.gather()
        self.storm.insist(self.storm.api.patch, self.path, paused=True)

    def gather(self):
        listed = self.storm.list(f"{self.path}/firings", limit=200)
        self.firings |= {each.id: each for each in reversed(listed)}

    def progress(self):
        return {"firings": self.storm.count_completed(agent_id=self.agent.id)}

    def check(self):
        self.gather()
        firings, runs = self.firings.values(), self.storm.runs(agent_id=self.agent.id)[::-1]
        assert [each.run.id for each in firings if each.run] == [run.id for run in runs]
        for old, new in pairwise(firings):
            gap = datetime.fromisoformat(new.due_at) - datetime.fromisoformat(old.due_at)
            assert gap.total_seconds() == EVERY_SECONDS * old["count"]
        check_endings(run for run in runs if run.started_at)
        messages = self.storm.messages(self.channel.id)
        said = Counter((each.run_id, each.text) for each in messages if each.run_id)
        assert set(said.values()) == {1}
        assert all(said[run.id, "reply"] for run in runs if run.state == "completed")
