"""Permissions and questions, answered over HTTP, since a subagent's never come over ACP."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.actions import (
    ActionKind,
    ToolAction,
    command_action,
    fetch_action,
    is_allowed,
)
from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.requests import command_request
from ally.daemon.engines.approvals import ask_questions
from ally.daemon.engines.interface import Listener, Turn
from ally.daemon.engines.opencode import wire
from ally.daemon.engines.opencode.api import Api, Missing
from ally.daemon.engines.opencode.files import long_outputs
from ally.daemon.engines.opencode.parts import WRITING_TOOLS, changes_in, patches_in
from ally.daemon.engines.opencode.rules import Rules
from ally.daemon.hosting.unanswered import Unanswered
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Question

_READING_TOOLS = ("glob", "grep", "list", "lsp", "read", "skill")


class Approvals:
    def __init__(self, api: Api, rules: Rules, turn: Turn, listener: Listener) -> None:
        self._api = api
        self._rules = rules
        self._turn = turn
        self._listener = listener
        self._approver = turn.sandbox.approver
        self._folder = turn.workdir.folder
        # A call that reaches outside the workdir is asked about twice, and shown once.
        self._allowed_calls: set[tuple[str, str]] = set()

    def action_of(
        self, asked: wire.PermissionAsked, call: Call, agent: str, subagent: str
    ) -> ToolAction:
        if asked.permission == "edit":
            paths = [path for ends, _ in patches_in(asked.metadata) for path in ends]
            changes = (
                [] if self._approver.hides(paths) else changes_in(asked.metadata, self._folder)
            )
            kind = ApprovalKind.FILE_CHANGE
            request = ApprovalRequest(kind=kind, changes=changes, subagent=subagent)
            return ToolAction(ActionKind.WRITE, request, paths)
        request = command_request(call, self._folder, subagent)
        if asked.permission == "doom_loop":
            reason = {"reason": "The model keeps making this call."}
            return ToolAction(ActionKind.OTHER, request.model_copy(update=reason))
        if call.name in _READING_TOOLS:
            given = [call.input[key] for key in ("filePath", "path") if call.input.get(key)]
            named = [self._as_it_lies(Path(str(each))) for each in given]
            return (
                ToolAction(ActionKind.READ, request, named or ["."])
                if call.input
                else ToolAction(ActionKind.OTHER, request)
            )
        if call.name == "webfetch":
            return fetch_action(request, str(call.input.get("url")))
        if call.kind != "execute":
            return ToolAction(ActionKind.OTHER, request)
        confined = self._turn.sandbox.commands is not None
        return command_action(
            request, confined=confined, owners_rule=self._rules.owner_names(agent, asked)
        )

    async def allows(
        self, asked: wire.PermissionAsked, call: Call, agent: str, action: ToolAction
    ) -> bool:
        """Whether a request is allowed.

        Ally's rules turn the owner's denials into requests, so those are denied again here.
        """
        if self._rules.owners_word(agent, asked) == "deny":
            return False
        first_of_two = asked.permission == "external_directory"
        if first_of_two and call.name in WRITING_TOOLS:  # It asks again, with the diff.
            return not self._approver.hides([str(asked.metadata.get("filepath", "."))])
        if first_of_two and action.kind is ActionKind.UNCONFINED and self._turn.sandbox.commands:
            return True  # If it does not ask again, the command stays in the sandbox.
        if (key := (call.id, call.command)) in self._allowed_calls and not first_of_two:
            self._allowed_calls.remove(key)
            return True
        allowed = await is_allowed(self._turn, self._listener, action)
        if allowed and first_of_two:
            self._allowed_calls.add(key)
        return allowed

    def _as_it_lies(self, path: Path) -> str:
        """Where a path that OpenCode names really is.

        In the sandbox, the run's own folder takes the place of the one with all sessions' long
        outputs.
        """
        sandbox, shared = self._turn.sandbox, long_outputs()
        if not path.is_relative_to(shared) or ".." in path.parts or not sandbox.policy.sandboxed:
            return str(path)
        return str(sandbox.outputs / path.relative_to(shared))

    async def reply(self, asked: wire.PermissionAsked, *, allowed: bool) -> None:
        body = {"reply": "once" if allowed else "reject"}
        with suppress(Missing):  # OpenCode has withdrawn it.
            await self._api.call("POST", "permission", asked.id, "reply", body=body)

    async def report_unanswered(self, session_id: str, why: Unanswered) -> None:
        """Give the session's waiting calls their result, since one denial rejects them all.

        OpenCode would say that the user rejected them, but does so only for a call that is still
        running. Of one that it then takes for interrupted, it shows the model `metadata.output`.
        """
        with suppress(Missing):
            for asked in map(
                wire.PermissionAsked.model_validate, await self._api.call("GET", "permission")
            ):
                if asked.session_id == session_id and asked.tool:
                    message = ("session", session_id, "message", asked.tool.message_id)
                    for part in (await self._api.call("GET", *message))["parts"]:
                        if part.get("callID") == asked.tool.call_id:
                            failed = part | {"state": _failed(part["state"], str(why))}
                            await self._api.call("PATCH", *message, "part", part["id"], body=failed)

    async def answer(self, asked: wire.QuestionAsked, subagent: str) -> None:
        questions = [
            Question(id=str(number), text=q.question, options=[each.label for each in q.options])
            for number, q in enumerate(asked.questions, start=1)
        ]
        answers = await ask_questions(self._listener, questions, subagent)
        body = {"answers": [[answers[q.id]] if q.id in answers else [] for q in questions]}
        with suppress(Missing):
            await self._api.call("POST", "question", asked.id, "reply", body=body)


def _failed(state: dict[str, Any], why: str) -> dict[str, Any]:
    now = int(time.time() * 1000)
    took = {"start": state.get("time", {}).get("start", now), "end": now}
    outcome = {"status": "error", "error": why, "metadata": {"output": why}}
    return {"input": state["input"], "time": took, **outcome}
