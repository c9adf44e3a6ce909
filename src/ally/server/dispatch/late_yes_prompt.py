"""The part of a prompt that says what a person has allowed, after the run stopped waiting."""

from ally.json_lines import json_line
from ally.protocol.runs import ApprovalRequest
from ally.server.core.transaction import Transaction
from ally.server.runs.approvals import UNUSED, approvals_where
from ally.server.runs.tables import ApprovalRecord, AttemptRecord, RunRecord, approvals, attempts

_ACTIONS = """\
An earlier attempt at this asked for approval, and nobody answered in time. A person has now \
allowed what follows, once. If it is still needed, repeat that call exactly as you made it then, \
without any shell that is shown around it, and it goes through. Anything else asks anew. Then \
finish the work that waited for it."""
_PREPARATION = """\
An earlier attempt at this lacked an approval for the project's settings or set-up, which a person \
has now allowed. Ally applies that for you. Do the work that is left."""


def describe_late_yeses(tx: Transaction, run: RunRecord) -> str:
    allowed = approvals_where(tx, approvals.c.run_id == run.id, UNUSED)
    if actions := [_line(each.request) for each in allowed if _is_the_models(tx, each)]:
        return "\n".join([_ACTIONS, *actions])
    return _PREPARATION if allowed else ""


def _is_the_models(tx: Transaction, approval: ApprovalRecord) -> bool:
    """Whether the model asked for it. Before its turn, Ally asks in order to set the workdir up."""
    had_turn = tx.load(AttemptRecord, attempts, approval.attempt_id).turn_started
    return had_turn and not approval.request.is_about_settings


def _line(request: ApprovalRequest) -> str:
    details = request.model_dump(include={"command", "folder", "host", "subagent"})
    details["change_to"] = [change.path for change in request.changes]
    return json_line({"allowed": {name: value for name, value in details.items() if value}})
