"""Putting an attempt's requests to people, with what it takes to answer them late."""

from contextlib import suppress

from ally.daemon.git.command import Git, GitFailed, readable
from ally.daemon.runs.publisher import UpdatePublisher
from ally.daemon.runs.workdir_setup import PromptAddition
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.runs import Answer, ApprovalRequest, NoAnswer

_WITHOUT = "Nobody answered the request to approve ally.toml, so what is new in it does not apply."
_LATER = " If the owner approves it later, you are woken in this session."


class Asker:
    def __init__(self, publisher: UpdatePublisher, workdir: Workdir) -> None:
        self._publisher = publisher
        self._workdir = workdir
        self._note = ""

    async def ask(self, request: ApprovalRequest) -> Answer:
        if not request.is_about_settings:
            return await self._publisher.ask(request, await self._branch())
        answer = await self._publisher.ask(request)
        if isinstance(answer, NoAnswer):
            self._note = _WITHOUT + (_LATER if answer.overdue else "")
        return answer

    @property
    def unanswered(self) -> PromptAddition:
        """What the model is told of the settings that nobody approved before its turn."""
        return PromptAddition(prompt=self._note)

    async def _branch(self) -> str:
        """Where git stands. A late yes holds only while this is the same.

        In the project's own folder that is the branch's name, since its owner commits there too.
        """
        asked = ["rev-parse", "--verify"] if self._workdir.worktree else ["symbolic-ref"]
        with suppress(GitFailed):
            if not self._workdir.sealed:
                return readable(await Git(self._workdir.folder)(*asked, "--quiet", "HEAD"))
        return ""
