"""A workspace of its own for each test, with named people who use the public API.

Lin is the admin. Omar and Mei join when a test first names them. `team.scout` is Lin's private
agent in #general.
"""

import copy
import uuid
from functools import cached_property

from tests.kit.api import Api, Events
from tests.kit.machine import Machine

PASSWORD = "correct horse battery"


class Team:
    def __init__(self, server):
        self.server = server
        self.name = uuid.uuid4().hex
        self.stranger = Api(server)
        self.closing = []
        link = Api(server, server.login.token).post("/workspaces", name=self.name)
        self.lin = Person(self, self.stranger.post("/sign-in/link", code=link.code))
        self.lin.patch("/me", handle="lin")

    @cached_property
    def omar(self):
        return self.join("omar")

    @cached_property
    def mei(self):
        return self.join("mei")

    @cached_property
    def scout(self):
        return self.lin.add_agent("scout")

    def join(self, handle, **details):
        code = self.lin.post("/invites").code
        joined = self.stranger.post("/join", code=code, handle=handle, password=PASSWORD, **details)
        return Person(self, joined)

    def close(self):
        for close in self.closing:
            close()


class Person(Api):
    """Where a method takes a conversation, `"#name"` will do."""

    def __init__(self, team, signed_in):
        super().__init__(team.server, signed_in.token)
        self.team, self.id = team, signed_in.member.id

    @cached_property
    def machine(self):
        machine = Machine(self)
        self.team.closing.append(machine.disconnect)
        return machine

    def add_agent(self, handle, to="#general", **settings):
        agent = self.post(
            "/agents", handle=handle, machine_id=self.machine.id, engine="codex", **settings
        )
        if to:
            self.add(to, agent)
        return agent

    def conversation(self, where):
        if not isinstance(where, str):
            return self.get(f"/conversations/{where.id}")
        [found] = [each for each in self.list("/conversations") if f"#{each.name}" == where]
        return found

    def path(self, where):
        return (
            f"/conversations/{(self.conversation(where) if isinstance(where, str) else where).id}"
        )

    def channel(self, name, *members, private=False):
        channel = self.post("/channels", name=name, private=private)
        self.add(channel, *members)
        return channel

    def dm(self, *members):
        return self.post("/dms", member_ids=[member.id for member in members])

    def thread(self, root):
        return self.post(f"/messages/{root.id}/thread")

    def add(self, where, *members):
        for member in members:
            self.post(f"{self.path(where)}/members", member_id=member.id)

    def remove(self, where, member):
        self.delete(f"{self.path(where)}/members/{member.id}")

    def send(self, where, text, **fields):
        return self.post(f"{self.path(where)}/messages", text=text, **fields)

    def messages(self, where, **query):
        return self.list(f"{self.path(where)}/messages", **query)

    def texts(self, where, **query):
        return [message.text for message in self.messages(where, **query)]

    def quote(self, where, *sources, **fields):
        ids = [source.id for source in sources]
        return self.post(f"{self.path(where)}/quotes", message_ids=ids, **fields)["items"]

    def share(self, where, person, **terms):
        return self.put(f"{self.path(where)}/collaborators/{person.id}", **terms)

    def unshare(self, where, person):
        self.delete(f"{self.path(where)}/collaborators/{person.id}")

    def preview(self, where, text, **fields):
        return self.post(f"{self.path(where)}/preview", text=text, **fields)

    def delivery(self, message, agent):
        [found] = [
            each
            for each in self.get(f"/messages/{message.id}/delivery").agents
            if each.agent_id == agent.id
        ]
        return found

    def search(self, q, **filters):
        return [message.text for message in self.list("/search", q=q, **filters)]

    def inbox(self, **query):
        return [entry.kind for entry in self.list("/inbox", **query)]

    def task(self, where, title="Task", assignee=None, parent=None, blocked_by=(), **fields):
        related = {
            "assignee_id": assignee and assignee.id,
            "parent_id": parent and parent.id,
            "blocked_by": [each.id for each in blocked_by],
        }
        return self.post(f"{self.path(where)}/tasks", title=title, **related, **fields)

    def reload(self, task):
        return self.get(f"/tasks/{task.id}")

    def change(self, task, **fields):
        return self.patch(f"/tasks/{task.id}", **fields)

    def actions(self, task):
        return [each.entry.action for each in self.messages(task) if each.entry]

    def upload(self, name, content):
        return self.request("POST", "/files", params={"name": name}, content=content)

    def wake(self, where, text, **fields):
        """Send a message, and return the attempt that one's own machine is then told to start."""
        self.send(where, text, **fields)
        return self.machine.next_attempt()

    def command(self, where, text):
        return self.post(f"{self.path(where)}/commands", text=text)

    def notices(self, where):
        return [message.notice for message in self.messages(where) if message.notice]

    def run(self, attempt):
        return self.get(f"/runs/{attempt.run_id}")

    def with_token(self, scope="full", *places, name="CI", **terms):
        """This person, through a new token that is limited to any `places`."""
        ids = [self.conversation(each).id for each in places] or None
        issued = self.post("/tokens", name=name, scope=scope, conversation_ids=ids, **terms)
        holder = copy.copy(self)
        holder.token, holder.token_id = issued.token, issued.id
        return holder

    def events(self, after=None, signals=False):
        after = self.get("/workspace").position if after is None else after
        socket = self.socket(f"/events?after={after}&signals={signals}")
        self.team.closing.append(socket.close)
        return Events(socket)
