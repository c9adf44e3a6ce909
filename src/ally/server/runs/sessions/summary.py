"""Summaries of a session, made from its records with no engine and no tokens."""

import json
from collections.abc import Collection

from sqlalchemy import func, select

from ally.json_lines import json_line
from ally.protocol.runs import StepKind
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.runs.sessions.tables import SessionRecord
from ally.server.runs.steps import latest_of_session
from ally.server.runs.tables import runs

RESULT_CHARACTERS = 2000
MOST_FILES = 50
MOST_COMMANDS = 10
COMMAND_CHARACTERS = 200


def summarise_session(tx: Transaction, session: SessionRecord) -> str:
    """Sum up what a session did that the conversation's messages do not show."""
    edits = latest_of_session(tx, session.id, StepKind.FILE_CHANGE)
    files = dict.fromkeys(change.path for step in edits for change in step.changes)
    commands = latest_of_session(tx, session.id, StepKind.COMMAND, MOST_COMMANDS)
    summary = {
        "last_result": last_results(tx, [session.id], RESULT_CHARACTERS).get(session.id, ""),
        "changed_files": list(files)[-MOST_FILES:],
        "last_commands": [step.input[:COMMAND_CHARACTERS] for step in commands],
    }
    return json_line({"earlier_session": summary})


def reword_summary(summary: str, old_result: str, new_result: str) -> str:
    """Replace the last result in a summary, if the one that it holds is the old one."""
    record = json.loads(summary)
    if record["earlier_session"]["last_result"] == old_result[:RESULT_CHARACTERS]:
        record["earlier_session"]["last_result"] = new_result[:RESULT_CHARACTERS]
    return json_line(record)


def last_results(tx: Transaction, session_ids: Collection[str], characters: int) -> dict[str, str]:
    latest = (
        select(func.max(runs.c.position))
        .where(runs.c.session_id.in_(session_ids), runs.c.reply_id.is_not(None))
        .group_by(runs.c.session_id)
    )
    query = (
        select(runs.c.session_id, func.substr(messages.c.text, 1, characters))
        .join(messages, messages.c.id == runs.c.reply_id)
        .where(runs.c.session_id.in_(session_ids), runs.c.position.in_(latest.correlate(None)))
    )
    return dict(tx.rows(query))
