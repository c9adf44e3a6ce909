"""The tools for reading conversations."""

from pydantic import Field
from sqlalchemy import select

from ally.json_lines import json_line
from ally.protocol.base import Input, Ordinal
from ally.protocol.messages import MessageSearch
from ally.server.agents.machines.tables import projects
from ally.server.agents.queries import agents_where
from ally.server.chat.conversations.access import top_level_of
from ally.server.chat.conversations.queries import is_in
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.for_agents import located_lines, message_lines
from ally.server.chat.messages.queries import count_withheld, read_page
from ally.server.chat.search.queries import find_messages
from ally.server.core.transaction import Transaction
from ally.server.dispatch.sizes import MOST_MESSAGES, count_fitting
from ally.server.integrations.tools.tool import Target, conversation_for
from ally.server.people.actors import Actor
from ally.server.people.queries import members_by_id, select_members
from ally.server.people.tables import MemberRecord, members
from ally.server.runs.routing.unanswered import request_marks

MOST_MEMBERS = 200
MOST_RESULTS = 20


class ReadHistoryArgs(Input):
    target: Target = None
    before: Ordinal | None = None


def read_history(tx: Transaction, actor: Actor, args: ReadHistoryArgs) -> str:
    """Read messages, up to the seq `before`."""
    conversation = conversation_for(tx, actor, args.target)
    page, has_more = read_page(tx, actor, conversation, args.before, None, MOST_MESSAGES)
    lines = message_lines(tx, actor, page, request_marks(tx, actor.member_id, page))
    fit = count_fitting(lines[::-1])
    first = page[-fit].seq if has_more or fit < len(page) else 0
    through = conversation.last_seq if args.before is None else args.before - 1
    notes = [f"Messages in {name_target(tx, actor, conversation)}:" if page else "No messages."]
    if withheld := count_withheld(
        tx, actor, conversation, first, min(through, conversation.last_seq)
    ):
        notes.append(f"Withheld from you: {withheld} more in this stretch.")
    if first:
        notes.append(f"For earlier ones, pass before={first}.")
    return "\n".join([*notes, *lines[-fit:]])


class SearchArgs(Input):
    query: str = Field(max_length=200)


def search_messages(tx: Transaction, actor: Actor, args: SearchArgs) -> str:
    """Search messages for words."""
    page, has_more = find_messages(tx, actor, MessageSearch(q=args.query, limit=MOST_RESULTS))
    lines = located_lines(tx, actor, page, request_marks(tx, actor.member_id, page))
    fit = count_fitting(lines)
    more = ["There are more. Add a word to narrow it."] if has_more or fit < len(lines) else []
    return "\n".join([*lines[:fit], *more]) or "Nothing that you can read matches."


class ListMembersArgs(Input):
    target: Target = None


def list_members(tx: Transaction, actor: Actor, args: ListMembersArgs) -> str:
    """List people, and what each agent is for."""
    here = is_in(top_level_of(tx, conversation_for(tx, actor, args.target)))
    query = select_members(tx).where(here, members.c.active, members.c.owner_id.is_(None))
    people = tx.all(MemberRecord, query.limit(MOST_MEMBERS))
    agents = agents_where(tx, here, members.c.active, limit=MOST_MEMBERS)
    owners = members_by_id(tx, (agent.owner_id for agent in agents))
    worked_in = projects.c.id.in_([agent.project_id for agent in agents])
    names = dict(tx.rows(select(projects.c.id, projects.c.name).where(worked_in)))
    listed: list[dict[str, object]] = [
        {"person": f"@{each.handle}", "name": each.display_name, "timezone": each.timezone}
        for each in people
    ]
    listed += [
        {
            "agent": f"@{each.handle}",
            "owner": f"@{owners[each.owner_id].handle}",
            "description": each.description,
            "project": names[each.project_id],
            "engine": each.engine,
            "state": each.state if each.online else "offline",
        }
        for each in agents
    ]
    cut = MOST_MEMBERS in (len(people), len(agents))
    note = [f"Only the first {MOST_MEMBERS} of each kind are listed."] if cut else []
    return "\n".join([*map(json_line, listed), *note])
