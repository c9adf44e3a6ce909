"""People who act through the API, to set the scene for what a browser shows."""

from functools import cached_property

from ally.client import Client
from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Empty
from ally.protocol.conversations import Conversation, NewChannel, NewMembership
from ally.protocol.machines import NewMachine, RegisteredMachine
from ally.protocol.members import Link
from ally.protocol.sharing import GrantTerms
from ally.protocol.tasks import NewTask, TaskDetail
from tests.journeys.steps import general


class Person(Client):
    def __init__(self, url, token):
        super().__init__(url, token)
        self.token = token

    @cached_property
    def general(self):
        return general(self)

    def say(self, text, conversation=None):
        return self.send((conversation or self.general).id, text)

    def texts(self):
        return [message.text for message in self.messages(self.general.id).items]

    def invite(self):
        return self.request("POST", "/invites", Empty(), returns=Link).url

    def open_thread(self, root):
        return self.request("POST", f"/messages/{root.id}/thread", Empty(), returns=Conversation)

    def share(self, person, conversation):
        route = f"/conversations/{conversation.id}/collaborators/{person.me().id}"
        self.request("PUT", route, GrantTerms())

    def create_channel(self, name, **options):
        new = NewChannel(name=name, **options)
        return self.request("POST", "/channels", new, returns=Conversation)

    def add(self, member, channel):
        membership = NewMembership(member_id=member.id)
        self.request("POST", f"/conversations/{channel.id}/members", membership)

    def create_task(self, title, source=None, **options):
        route = f"/conversations/{(source or self.general).id}/tasks"
        return self.request("POST", route, NewTask(title=title, **options), returns=TaskDetail)

    def task(self, task):
        return self.request("GET", f"/tasks/{task.id}", returns=TaskDetail)

    def create_agent(self, handle, engine="codex", **options):
        """An agent in #general, on a machine that never connects."""
        desk = self.request("POST", "/machines", NewMachine(name="desk"), returns=RegisteredMachine)
        new = NewAgent(handle=handle, machine_id=desk.machine.id, engine=engine, **options)
        agent = self.request("POST", "/agents", new, returns=Agent)
        self.add(agent, self.general)
        return agent
