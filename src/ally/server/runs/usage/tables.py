"""The tables of token use, and of the prices that a workspace sets."""

from sqlalchemy import BigInteger, Boolean, Date, Double, Index, Table, Text

from ally.server.core.schema import metadata, optional, reference, required

COUNTS = ("input", "cached", "cache_write", "output")

usage = Table(
    "usage",
    metadata,
    reference("attempt_id", "attempts", primary_key=True),
    required("day", Date, primary_key=True),  # In the time zone of the agent's owner.
    required("model", Text, primary_key=True),
    reference("run_id", "runs", index=True),
    reference("agent_id", "agents"),
    reference("asker_id", "members"),
    reference("task_id", "conversations", nullable=True, index=True),
    *(required(name, BigInteger) for name in COUNTS),  # `input` includes the next two.
    required("partial", Boolean),
    optional("list_usd", Double),  # At the list price of that day, if one was known.
    Index(None, "agent_id", "day"),
    Index(None, "asker_id", "day"),
)

# In US dollars for a million tokens. They apply to past use too.
prices = Table(
    "prices",
    metadata,
    reference("workspace_id", "workspaces", primary_key=True),
    required("model", Text, primary_key=True),
    *(required(name, Double) for name in COUNTS),
)
