"""One use of a chat command: who typed it, where, and which agent it is about."""

import re
from dataclasses import dataclass

from sqlalchemy import select

from ally.protocol.members import Language
from ally.protocol.sessions import CommandAnswer
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import top_level_of
from ally.server.chat.conversations.queries import is_in
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.core.errors import Invalid
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.people.queries import find_by_handle
from ally.server.people.tables import members
from ally.server.runs.tables import runs


@dataclass(frozen=True)
class Call:
    """A command as it was typed: `/name [@handle] rest`."""

    caller: Caller
    language: Language
    conversation: ConversationRecord
    handle: str | None
    rest: str

    async def agent(self) -> AgentRecord:
        return await self.caller.read(self.find_agent)

    def find_agent(self, tx: Transaction, actor: Actor) -> AgentRecord:
        """Find the agent that the command is about.

        It is the one named, or else the caller's only one here, or else the one that last ran here.
        """
        if self.handle:
            member = find_by_handle(tx, self.handle)
            if member is None or member.owner_id is None:
                raise Invalid("unknown_agent", f"No agent is called @{self.handle[:40]}.")
            return access_agent(tx, member.id)
        here = agents_where(tx, is_in(top_level_of(tx, self.conversation)), members.c.active)
        choice = [each for each in here if each.owner_id == actor.member_id] or here
        if len(choice) == 1:
            return choice[0]
        ran = select(runs.c.agent_id).filter_by(conversation_id=self.conversation.id)
        ran = ran.where(runs.c.agent_id.in_([each.id for each in choice]))
        if latest := tx.scalar(ran.order_by(runs.c.position.desc()).limit(1)):
            return access_agent(tx, latest)
        raise Invalid("which_agent", "Name the agent after the command, as in `/new @ally`.")

    def say(self, phrase: Phrase, **blanks: object) -> str:
        return phrase.say(self.language, **blanks)

    def answer(self, phrase: Phrase, **blanks: object) -> CommandAnswer:
        return CommandAnswer(text=self.say(phrase, **blanks))


def number_in(word: str, usage: str) -> int:
    if not re.fullmatch(r"#?[0-9]{1,9}", word):
        raise Invalid("bad_command", f"Write it as `{usage}`.")
    return int(word.removeprefix("#"))
