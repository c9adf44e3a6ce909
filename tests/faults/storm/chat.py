"""People write in a channel and to two agents. Each message is kept once, and answered once."""

from collections import Counter
from functools import partial

from tests.faults.storm.load import Load, check_endings
from tests.kit.model import ally_tool, say


def answer(request):
    """A tool call, then a reply. Each attempt words them the same."""
    resumed = "already sent these" in request.prompt
    return (
        [say("reply")] if request.outputs or resumed else [ally_tool("send_message", text="tool")]
    )


class Chat(Load):
    def __init__(self, storm):
        super().__init__(storm)
        agents = [storm.hire(f"talker{laptop}", answer, laptop) for laptop in (0, 1)]
        self.channel = storm.channel("chat").id
        self.dms = [storm.api.post("/dms", member_ids=[agent.id]).id for agent in agents]
        self.acknowledged = {place: [] for place in (self.channel, *self.dms)}

    def workers(self):
        in_dms = [partial(self.talk, dm, pause=1) for dm in self.dms]
        return [partial(self.talk, self.channel, pause=0.1), *in_dms]

    def talk(self, place, pause):
        for number in self.until_calm(pause):
            self.acknowledged[place].append(self.storm.send(place, f"message {number}").id)

    def progress(self):
        replies = {
            f"replies on laptop {laptop}": self.storm.count_completed(conversation_id=dm)
            for laptop, dm in enumerate(self.dms)
        }
        return {"messages": len(self.acknowledged[self.channel]), **replies}

    def check(self):
        for place, ids in self.acknowledged.items():
            messages = self.storm.messages(place)
            written = [each for each in messages if each.text.startswith("message")]
            assert [each.id for each in written] == ids
            assert [each.seq for each in messages] == list(range(1, len(messages) + 1))
            if place in self.dms:
                check_answers(written, messages, self.storm.runs(conversation_id=place))


def check_answers(written, messages, runs):
    check_endings(runs)
    said = Counter((each.run_id, each.text) for each in messages if each.run_id)
    assert set(said.values()) == {1}
    assert all(said[run.id, "reply"] for run in runs if run.state == "completed")
    taken = Counter(seq for run in runs for seq in range(run.first_seq, run.last_seq + 1))
    assert {taken[each.seq] for each in written} == {1}
