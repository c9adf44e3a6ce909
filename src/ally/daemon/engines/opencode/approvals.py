"""Permissions and questions, answered over HTTP, since a subagent's never come over ACP."""

from contextlib import suppress

from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.gate import Access, Wish, is_allowed
from ally.daemon.engines.acp.requests import command_request
from ally.daemon.engines.asking import ask_questions
from ally.daemon.engines.interface import Listener, Turn
from ally.daemon.engines.opencode import wire
from ally.daemon.engines.opencode.api import Api, Missing
from ally.daemon.engines.opencode.parts import WRITING_TOOLS, changes_in, patches_in
from ally.daemon.engines.opencode.rules import Rules
from ally.daemon.engines.opencode.shell import GuardedShell
from ally.protocol.agents import Permission
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Question

_READING_TOOLS = ("glob", "grep", "list", "lsp", "read", "skill")


class Approvals:
    def __init__(
        self, api: Api, rules: Rules, shell: GuardedShell | None, turn: Turn, listener: Listener
    ) -> None:
        self._shell = shell
        self._api = api
        self._rules = rules
        self._turn = turn
        self._listener = listener
        self._folder = turn.workdir.folder
        # A command that reaches outside the workdir is asked about twice, and shown once.
        self._allowed_commands: set[tuple[str, str]] = set()

    def wish_of(self, asked: wire.PermissionAsked, call: Call, subagent: str) -> Wish:
        if asked.permission == "edit":
            changes = changes_in(asked.metadata, self._folder)
            paths = [path for ends, _ in patches_in(asked.metadata) for path in ends]
            kind = ApprovalKind.FILE_CHANGE
            request = ApprovalRequest(kind=kind, changes=changes, subagent=subagent)
            return Wish(Access.WRITE, request, paths)
        request = command_request(call, self._folder, subagent)
        if asked.permission == "doom_loop":
            request = request.model_copy(update={"reason": "The model keeps making this call."})
        elif call.name in _READING_TOOLS:
            path = call.input.get("filePath") or call.input.get("path") or "."
            return Wish(Access.READ, request, [str(path)])
        return Wish(Access.OTHER, request)

    async def allows(self, asked: wire.PermissionAsked, call: Call, agent: str, wish: Wish) -> bool:
        """Ally's rules ask for what the owner's deny, so the denial is made good here."""
        owners_word = self._rules.owners_word(agent, asked)
        if owners_word == "deny":
            return False
        if asked.permission == "external_directory" and call.name in WRITING_TOOLS:
            return True  # It asks again, with the diff.
        asks = self._turn.permission is Permission.ASK and not self._turn.guest
        if asks and wish.access is Access.READ and owners_word == "allow":
            return True  # Such as the files of a skill.
        command = (call.id, call.command)
        if asked.permission == "bash" and command in self._allowed_commands:
            self._allowed_commands.remove(command)
            return True
        allowed = await is_allowed(self._turn, self._listener, wish)
        if allowed and self._shell and call.kind == "execute":
            self._shell.permit(call.command)
            if asked.permission == "external_directory":
                self._allowed_commands.add(command)
        return allowed

    async def reply(self, asked: wire.PermissionAsked, *, allowed: bool) -> None:
        body = {"reply": "once" if allowed else "reject"}
        with suppress(Missing):  # OpenCode has withdrawn it.
            await self._api.call("POST", "permission", asked.id, "reply", body=body)

    async def answer(self, asked: wire.QuestionAsked, subagent: str) -> None:
        questions = [
            Question(id=str(number), text=q.question, options=[each.label for each in q.options])
            for number, q in enumerate(asked.questions, start=1)
        ]
        answers = await ask_questions(self._listener, questions, subagent)
        body = {"answers": [[answers[q.id]] if q.id in answers else [] for q in questions]}
        with suppress(Missing):
            await self._api.call("POST", "question", asked.id, "reply", body=body)
