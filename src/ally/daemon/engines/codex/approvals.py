"""Answering the approvals and questions of Codex and its subagents.

One that is not understood is denied.
"""

import json
import re
import shlex
from contextlib import suppress

from ally.daemon.engines.approvals import ask_approval, ask_questions
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.instructions import tell_thread
from ally.daemon.engines.codex.rpc import Message, Rpc
from ally.daemon.engines.codex.steps import changes_of
from ally.daemon.engines.interface import Listener, Turn
from ally.daemon.hosting.unanswered import Unanswered
from ally.protocol.runs import ApprovalKind, ApprovalRequest, FileChange, Question

Reply = dict[str, object]

UNANSWERED = -32001

_DECISIONS = {True: "accept", False: "decline"}
_SYSTEM_SHELL = re.compile(r"(/usr(/local)?|/opt/homebrew)?/bin/(ba|z)?sh")


class Approvals:
    """Answers the requests of one thread. `subagent` is its name, if it is one."""

    def __init__(self, turn: Turn, listener: Listener, subagent: str) -> None:
        self._turn = turn
        self._approver = turn.sandbox.approver
        self._listener = listener
        self._subagent = subagent
        # A request names its item, and only the item holds the diff.
        self._proposed: dict[str, list[FileChange]] = {}
        self._forbidden: set[str] = set()

    def proposed(self, item: wire.FileChangeItem) -> wire.FileChangeItem:
        """Take note of a patch, and return it as it may be shown.

        Codex makes the diff outside any sandbox, so it can hold the text of a hidden file.
        """
        paths = [end for each in item.changes for end in (each.path, each.kind.move_path) if end]
        if self._approver.hides(paths):
            self._forbidden.add(item.id)
            blank = [each.model_copy(update={"diff": ""}) for each in item.changes]
            item = item.model_copy(update={"changes": blank})
        self._proposed[item.id] = changes_of(item, self._turn.workdir.folder)
        return item

    async def reply_to(self, request: Message) -> Reply | None:
        """Decide a request, and return the reply. None for a kind that Ally does not know."""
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

    async def answer_async_questions(self, asked: list[wire.AsyncQuestion]) -> str | None:
        """Ask a person, and return the answers as a message to the model."""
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
            subagent=self._subagent,
        )
        if not (request.command and request.folder):
            return {"decision": await self._decide(request)}
        allowed = await self._approver.may_leave(request, _line_of(request.command))
        return {"decision": _DECISIONS[allowed]}

    async def _changes(self, asked: wire.FileChangeApproval) -> Reply:
        if asked.item_id in self._forbidden:
            return {"decision": _DECISIONS[False]}
        request = ApprovalRequest(
            kind=ApprovalKind.FILE_CHANGE,
            changes=self._proposed.get(asked.item_id, []),
            reason=asked.reason or "",
        )
        return {"decision": await self._decide(request)}

    async def _tool_call(self, asked: wire.Elicitation) -> Reply:
        """Decide a call to one of the owner's own MCP servers.

        Their forms are declined, since Ally has no place to show them.
        """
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
        return _DECISIONS[await ask_approval(self._turn, self._listener, request)]


async def report_unanswered(
    rpc: Rpc, root_id: str, request: Message, why: Unanswered, subagent: str
) -> None:
    """Fail a request, and tell the model why. Codex words any denial as "rejected by user".

    A subagent's thread takes no input from outside, so its parent is told.
    """
    text = f"About your subagent {subagent}: {why}" if subagent else str(why)
    await tell_thread(rpc, root_id, text)
    rpc.reply_with_error(request, UNANSWERED, str(why))


def _line_of(command: str) -> str:
    """What the model wrote, without the system's shell that Codex puts around it."""
    with suppress(ValueError):
        shell, option, line = shlex.split(command)
        if _SYSTEM_SHELL.fullmatch(shell) and option in ("-c", "-lc"):
            return line
    return command
