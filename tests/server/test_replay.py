"""Old state plus its events equals freshly loaded state, after every kind of change."""

import copy

import pytest

from tests.server.test_branches import commit, snapshot
from tests.server.test_schedules import schedule


def load(person):
    homes = {each.id: each for each in person.list("/conversations")}
    general = person.path(next(each for each in homes.values() if each.name == "general"))
    tasks = {each.id: each for each in person.list("/tasks", q="")}
    assigned = (task.id for task in tasks.values() if task.assignee_id)
    branches = (each for task in assigned for each in person.list(f"/tasks/{task}/branches"))
    agents = {each.id: lasting(each) for each in person.list("/agents")}
    return {
        "member": {each.id: each for each in person.list("/members")},
        "agent": agents,
        "conversation": homes,
        "message": {m.id: m for home in homes.values() for m in person.messages(home)},
        "run": {each.id: each for each in person.list("/runs")},
        "approval": {each.id: each for each in person.list("/approvals")},
        "inbox": {each.id: entry_of(each) for each in person.list("/inbox")},
        "task": tasks,
        "branch": {each.id: without(each, "machine_online") for each in branches},
        "target": {each.agent_id: each for each in person.list(f"{general}/targets")},
        "machine": {each.id: lasting(each) for each in person.list("/machines")},
        "project": {each.id: each for each in person.list("/projects")},
        "session": sessions(person, agents),
        "schedule": {each.id: each for each in person.list("/schedules")},
        "grant": {each.id: each for each in person.list(f"{general}/collaborators")},
    }


def sessions(person, agents):
    own = (key for key, each in agents.items() if each["owner_id"] == person.id)
    listed = (person.list(f"/agents/{agent}/sessions", terminal=False) for agent in own)
    return {each.id: each for page in listed for each in page}


def without(body, *fields):
    return {key: value for key, value in body.items() if key not in fields}


def entry_of(item):
    return without(item, "message", "task_id", "task")  # The list adds what an entry is about.


def lasting(body):
    return without(body, "state", "machine_online", "online")  # These are signalled, not logged.


class Client:
    """What docs/api.md asks of a client that keeps state."""

    def __init__(self, person):
        self.person, self.state = person, copy.deepcopy(load(person))
        self.events = person.events()

    def apply(self, frame):
        noun, _, verb = frame.type.partition(".")
        data = frame.data
        if handler := getattr(self, frame.type.replace(".", "_"), None):
            handler(data)
        elif noun == "conversation":
            self.conversation(data)
        elif verb == "resolved" or data.get("done"):
            self.state[noun].pop(data.id)
        elif noun in self.state:
            self.state[noun][data.id] = lasting(data) if noun in ("agent", "machine") else data
        if frame.type == "run.updated":
            self.state["session"] = sessions(self.person, self.state["agent"])

    def branch_updated(self, branch):
        self.state["branch"][branch.id] = without(branch, "machine_online")

    def target_set(self, target):
        self.state["target"][target.agent_id] = target

    def target_cleared(self, target):
        del self.state["target"][target.agent_id]

    def conversation(self, info, **place):
        if info.kind == "task":
            return
        if info.kind == "thread":
            self.thread(info.root_id, info.id, info.last_seq, info.last_message_at)
            return
        unseen = {"joined": self.person.id in info.member_ids, "following": False, "read_seq": 0}
        known = self.state["conversation"].setdefault(info.id, type(info)(unseen))
        known |= info | place
        known["unread"] = known.last_seq - known.read_seq if known.joined else 0

    def thread(self, root_id, thread_id, count, latest):
        summary = {"id": thread_id, "reply_count": count, "last_reply_at": latest}
        self.state["message"][root_id]["thread"] = summary

    def conversation_member_added(self, data):
        own = {"joined": True, "read_seq": data.conversation.last_seq}
        self.conversation(data.conversation, **own if data.member_id == self.person.id else {})

    def conversation_member_removed(self, data):
        if data.member_id == self.person.id and data.conversation.private:
            del self.state["conversation"][data.conversation.id]
        elif data.member_id == self.person.id:
            self.conversation(data.conversation, joined=False)

    def conversation_read(self, data):
        self.conversation(self.state["conversation"][data.conversation_id], read_seq=data.seq)

    def message_created(self, message):
        if message.root_id:
            self.thread(message.root_id, message.conversation_id, message.seq, message.created_at)
            return
        if message.conversation_id != message.home_id:  # In a task's discussion.
            return
        self.state["message"][message.id] = message
        moved = {"last_seq": message.seq, "last_message_at": message.created_at}
        moved |= {"read_seq": message.seq} if message.author_id == self.person.id else {}
        self.conversation(self.state["conversation"][message.conversation_id], **moved)

    def reaction_added(self, data):
        reaction = {"emoji": data.emoji, "member_ids": [data.member_id]}
        self.state["message"][data.message_id].reactions.append(reaction)

    def reaction_removed(self, data):
        self.state["message"][data.message_id].reactions.pop()

    def catch_up(self, marker):
        """A change of profile is the last event, so that there is one to wait for."""
        self.person.patch("/me", display_name=marker)
        for frame in self.events.through("me.updated", display_name=marker):
            self.apply(frame)


def story(team):
    lin, omar = team.lin, team.omar
    yield (channel := lin.channel("plans"))
    yield (message := lin.send(channel, "hello @omar"))
    yield omar.send(channel, "joins by writing")
    yield lin.patch(lin.path(channel), name="roadmap", topic="soon")
    yield lin.send(lin.thread(message), "reply")
    yield lin.patch(f"/messages/{message.id}", text="edited")
    yield lin.put(f"/messages/{message.id}/reactions/👍")
    yield lin.delete(f"/messages/{message.id}/reactions/👍")
    yield lin.quote(lin.dm(omar), message, note="see")
    yield omar.put(f"{lin.path(lin.dm(omar))}/read", seq=1)
    yield lin.delete(f"/messages/{message.id}")
    yield (agent := omar.add_agent("helper"))
    yield omar.patch(f"/agents/{agent.id}", display_name="Helper", visibility="public")
    yield (mention := lin.send("#general", "@helper please"))
    omar.post(f"/messages/{mention.id}/wakes", agent_id=agent.id)
    yield (attempt := omar.machine.next_attempt())
    yield attempt.ask()
    yield attempt.fail("crashed")
    yield omar.post("/inbox/done")
    yield (secret := lin.channel("secret", omar, private=True))
    yield lin.remove(secret, omar)
    yield omar.remove(channel, omar)
    yield omar.share("#general", lin)
    yield omar.machine.has_repository(agent)
    yield (root := lin.task("#general", assignee=omar))
    yield (part := lin.task(root, assignee=agent, blocked_by=[lin.task(root)]))
    lin.change(part, title="Renamed", blocked_by=[], priority="high")
    omar.machine.do_chore("prepare_branch", snapshot(0))
    yield (attempt := omar.machine.next_attempt())
    yield attempt.call("add_checkpoint", text="halfway")
    yield commit(attempt, 1, "a.py")
    yield omar.command("#general", "/new First")
    yield omar.command("#general", "/new Second")
    for task in (part, root):
        yield omar.put(f"{omar.path('#general')}/targets/{agent.id}", task_id=task.id)
    team.server.clock.advance(1)
    omar.send("#general", "@helper go on")
    yield (attempt := omar.machine.next_attempt())
    yield attempt.finish()
    yield lin.change(root, status="cancelled")
    yield schedule(lin, agent)
    yield omar.unshare("#general", lin)
    yield omar.post(f"/members/{agent.id}/deactivate")
    yield omar.delete(f"/machines/{omar.machine.id}/token")


@pytest.mark.extra("postgres")
def test_events_bring_old_state_up_to_date(team):
    client = Client(team.omar)

    for number, _ in enumerate(story(team)):
        client.catch_up(f"step {number}")
        assert client.state == load(team.omar), f"after step {number}"
