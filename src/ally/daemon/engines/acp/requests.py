"""Turning an ACP engine's permission requests and forms into approvals and questions."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ally.daemon.engines.acp.actions import ActionKind, ToolAction, command_action
from ally.daemon.engines.acp.calls import WRITING_KINDS, Call
from ally.daemon.engines.acp.changes import proposed_change
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.approvals import WhyUnanswered
from ally.daemon.hosting.approver import Approver
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Question

_ACTION_KINDS = {
    "read": ActionKind.READ,
    "search": ActionKind.READ,
    **dict.fromkeys(WRITING_KINDS, ActionKind.WRITE),
}


def action_of(call: Call, approver: Approver, subagent: str) -> ToolAction:
    """Classify a tool call. It blocks, since it reads the files that would change."""
    folder, kind = approver.policy.workdir.folder, _ACTION_KINDS.get(call.kind, ActionKind.OTHER)
    paths = [*call.paths, *(diff.path for diff in call.diffs)]
    if kind is ActionKind.WRITE and call.diffs and not approver.hides(paths):
        everywhere = bool(call.input.get("replace_all"))
        changes = [
            proposed_change(diff.path, diff.old_text, diff.new_text, folder, everywhere=everywhere)
            for diff in call.diffs
        ]
        request = ApprovalRequest(kind=ApprovalKind.FILE_CHANGE, changes=changes, subagent=subagent)
        return ToolAction(kind, request, paths)
    request = command_request(call, folder, subagent)
    if call.kind == "execute" and "command" in call.input:
        return command_action(request, confined=False)
    return ToolAction(kind if paths else ActionKind.OTHER, request, paths)


def command_request(call: Call, folder: Path, subagent: str) -> ApprovalRequest:
    runs = call.kind == "execute"
    return ApprovalRequest(
        kind=ApprovalKind.COMMAND,
        command=call.command,
        folder=str(folder / str(call.input.get("workdir") or "")) if runs else "",
        reason=str(call.input.get("description") or "") if runs else "",
        subagent=subagent,
    )


def questions_in(message: str, form: acp.ElicitationSchema) -> list[Question]:
    """A form's fields as questions. Empty for a form that text answers cannot fill in."""
    # Claude Code adds a field for a free answer to each question. Ally's questions all take one.
    given = form.properties or {}
    free_answers = {f"{key}_custom" for key in given}
    fields = {key: given[key] for key in given if key not in free_answers}
    questions = []
    for key, field in fields.items():
        match field:
            case acp.ElicitationStringPropertySchema():
                options = field.enum or [option.const for option in field.one_of or []]
            case acp.ElicitationMultiSelectPropertySchema():
                options = getattr(field.items, "enum", [])
                options = options or [each.const for each in getattr(field.items, "any_of", [])]
            case _:
                return []
        text = message if len(fields) == 1 else field.description or field.title or key
        questions.append(Question(id=key, text=text, options=options))
    return questions


def filled_in(form: acp.ElicitationSchema, answers: Mapping[str, str]) -> dict[str, object]:
    """A form's content. With no answers, only fields for free answers can say why."""
    if isinstance(answers, WhyUnanswered):
        free = {f"{key}_custom": why for key, why in answers.items()}
        return {key: why for key, why in free.items() if key in (form.properties or {})}
    return {
        key: [answers[key]] if field.type == "array" else answers[key]
        for key, field in (form.properties or {}).items()
        if key in answers
    }
