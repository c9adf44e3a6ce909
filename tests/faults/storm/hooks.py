"""A sender repeats each delivery until it is acknowledged. The hook's agent is given each once."""

import re
from collections import defaultdict

from tests.faults.storm.load import Load, check_endings
from tests.kit.api import Refusal, parse
from tests.kit.hooks import BRIEF
from tests.kit.model import say

BURST, PAUSE_SECONDS = 6, 3


def name_the_alerts(request):
    return [say(" ".join(dict.fromkeys(re.findall(r"alert-\d+", request.text))))]


class Hooks(Load):
    def __init__(self, storm):
        super().__init__(storm)
        self.agent = storm.hire("watchman", name_the_alerts, laptop=0)
        self.channel = storm.channel("alerts", self.agent)
        place = {"agent_id": self.agent.id, "conversation_id": self.channel.id}
        hook = storm.api.post("/hooks", **place, brief=BRIEF)
        self.path = f"/hooks/{hook.id}/deliveries"
        self.url = f"{storm.url}/api{hook.url.partition('/api')[2]}"
        self.receipts = defaultdict(list)

    def workers(self):
        return [self.raise_alerts]

    def raise_alerts(self):
        """In bursts, so that some deliveries start a run, some join it and some wait."""
        for burst in self.until_calm(PAUSE_SECONDS):
            keys = [f"alert-{BURST * burst + number}" for number in range(BURST)]
            for key in [*keys, keys[0]]:  # A sender may also repeat what was acknowledged.
                self.receipts[key].append(self.storm.insist(self.deliver, key))
                self.storm.calm.wait(0.3)
            self.storm.wait(self.is_idle, "the hook's runs to end")

    def deliver(self, key):
        answer = self.storm.http.post(self.url, content=key, headers={"Idempotency-Key": key})
        if answer.is_error:
            raise Refusal(answer.status_code, **answer.json()["error"])
        return parse(answer.text)

    def is_idle(self):
        return not self.storm.list("/runs", agent_id=self.agent.id, live=True)

    def progress(self):
        return {"hook runs": self.storm.count_completed(agent_id=self.agent.id)}

    def check(self):
        deliveries = self.storm.everything(self.path, "id", "before")[::-1]
        kept = {(each.id, each.key) for each in deliveries}
        assert {(each.id, key) for key, some in self.receipts.items() for each in some} <= kept
        fired = [each for each in deliveries if each.outcome != "duplicate"]
        assert [each.key for each in fired] == list(self.receipts)
        assert {each.outcome for each in fired} == {"started"}

        given = defaultdict(list)
        for each in fired:
            given[each.run.id].append(each.key)
        runs = self.storm.runs(agent_id=self.agent.id)[::-1]
        assert [run.id for run in runs] == list(given)
        check_endings(runs)
        # Each run has posted one thing: its result, or the notice that it crashed.
        posted = [each for each in self.storm.messages(self.channel.id) if each.run_id]
        assert [each.run_id for each in posted] == list(given)
        results = [each.text for each in posted if each.kind == "text"]
        assert results == [" ".join(given[run.id]) for run in runs if run.state == "completed"]
