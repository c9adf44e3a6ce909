"""Requests for a person's word, from Codex and its subagents. One not understood is denied."""

import json

from ally.daemon.engines.asking import ask_approval, ask_questions
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.rpc import Message
from ally.daemon.engines.interface import Listener
from ally.protocol.runs import ApprovalKind, ApprovalRequest, FileChange, Question

Reply = dict[str, object]


class Approvals:
    """Those of one thread. `subagent` is its name, if it is one."""

    def __init__(self, listener: Listener, subagent: str) -> None:
        self._listener = listener
        self._subagent = subagent
        # A request names its item, and only the item holds the diff.
        self.proposed_changes: dict[str, list[FileChange]] = {}

    async def reply_to(self, request: Message) -> Reply | None:
        """None for a kind of request that Ally does not know."""
        match request.method:
            case "item/commandExecution/requestApproval":
                return await self._command(wire.CommandApproval.model_validate(request.params))
            case "item/fileChange/requestApproval":
                return await self._changes(wire.FileChangeApproval.model_validate(request.params))
            case "item/tool/requestUserInput":
                return await self._questions(wire.UserInput.model_validate(request.params))
            case "mcpServer/elicitation/request":
                return await self._tool_call(wire.Elicitation.model_validate(request.params))
            case "item/permissions/requestApproval":
                return {"permissions": {}}
        return None

    async def answer_in_passing(self, asked: list[wire.PassingQuestion]) -> str | None:
        """The answers as a message to the model, or None if the questions were dismissed."""
        questions = [
            Question(id=str(number), text=question.title, options=question.options or [])
            for number, question in enumerate(asked, start=1)
        ]
        answers = await ask_questions(self._listener, questions, self._subagent)
        pairs = [f"{q.text}\nAnswer: {answers[q.id]}" for q in questions if q.id in answers]
        return "\n\n".join(pairs) or None

    async def _command(self, asked: wire.CommandApproval) -> Reply:
        request = ApprovalRequest(
            kind=ApprovalKind.COMMAND,
            command=asked.command or "",
            folder=asked.cwd or "",
            reason=asked.reason or "",
        )
        return {"decision": await self._decide(request)}

    async def _changes(self, asked: wire.FileChangeApproval) -> Reply:
        request = ApprovalRequest(
            kind=ApprovalKind.FILE_CHANGE,
            changes=self.proposed_changes.get(asked.item_id, []),
            reason=asked.reason or "",
        )
        return {"decision": await self._decide(request)}

    async def _tool_call(self, asked: wire.Elicitation) -> Reply:
        """A tool of one of the owner's own MCP servers. Their forms have no place to be shown."""
        if not (asked.meta and asked.meta.codex_approval_kind == "mcp_tool_call"):
            return {"action": "decline"}
        arguments = json.dumps(asked.meta.tool_params, ensure_ascii=False)
        command = f"{asked.server_name}.{asked.meta.tool_name} {arguments}"
        request = ApprovalRequest(kind=ApprovalKind.COMMAND, command=command, reason=asked.message)
        return {"action": await self._decide(request), "content": {}}

    async def _questions(self, asked: wire.UserInput) -> Reply:
        questions = [
            Question(id=q.id, text=q.question, options=[option.label for option in q.options or []])
            for q in asked.questions
        ]
        answers = await ask_questions(self._listener, questions, self._subagent)
        return {"answers": {key: {"answers": [text]} for key, text in answers.items()}}

    async def _decide(self, request: ApprovalRequest) -> str:
        request = request.model_copy(update={"subagent": self._subagent})
        return "accept" if await ask_approval(self._listener, request) else "decline"
