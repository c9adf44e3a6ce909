"""The part of a prompt that says what a person has allowed, after the run stopped waiting."""

from ally.protocol.runs import ApprovalRequest
from ally.json_lines import json_line
from ally.server.core.transaction import Transaction
from ally.server.runs.approvals import UNUSED, approvals_where
from ally.server.runs.tables import RunRecord, approvals

_ACTIONS = """\
An earlier attempt at this asked for approval, and nobody answered in time. A person has now \
allowed what follows, once. If it is still needed, make the same call again with exactly the same \
arguments, and it goes through. Anything else asks anew. Then finish the work that waited for it."""
_SETTINGS = """\
An earlier attempt at this had to do without part of ally.toml, which its owner has now approved. \
Do the work that is left."""


def describe_late_yeses(tx: Transaction, run: RunRecord) -> str:
    allowed = [each.request for each in approvals_where(tx, approvals.c.run_id == run.id, UNUSED)]
    if actions := [_line(each) for each in allowed if not each.is_about_settings]:
        return "\n".join([_ACTIONS, *actions])
    return _SETTINGS if allowed else ""


def _line(request: ApprovalRequest) -> str:
    details = request.model_dump(include={"command", "folder", "host", "subagent"})
    details["change_to"] = [change.path for change in request.changes]
    return json_line({"allowed": {name: value for name, value in details.items() if value}})
