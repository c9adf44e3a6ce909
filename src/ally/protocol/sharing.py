"""Sharing a conversation with one's agents, and what follows from it."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Input, Instant, OpenEnum, Resource
from ally.protocol.members import Member


class Grant(Resource):
    """A person's consent that an owner's agents read what they write, and may be woken by them.

    It counts while it is active. It covers its conversation and those below it. An ended grant is
    kept as history.
    """

    id: str
    owner_id: str
    person_id: str
    conversation_id: str
    active: bool
    created_at: datetime
    expires_at: datetime | None
    ended_at: datetime | None
    ended_by_id: str | None


class GrantTerms(Input):
    expires_at: Instant | None = None


class Basis(OpenEnum):
    """Why an agent may read something."""

    OWNER = "owner"
    PUBLIC = "public"
    GRANT = "grant"


class Eligibility(Resource):
    agent_id: str
    handle: str
    basis: Basis | None = Field(description="Null if it is withheld from this agent.")


class MentionCandidate(Resource):
    member: Member
    present: bool = Field(description="Whether they are a member of the channel or DM.")
