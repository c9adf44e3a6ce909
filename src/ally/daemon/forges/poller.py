"""Polling one project's forge: reading what the server follows, and doing what it wants there."""

from collections import Counter
from collections.abc import Awaitable, Callable

from ally.daemon.core.redaction import Redactor
from ally.daemon.forges.conflicts import with_conflicts
from ally.daemon.forges.connections import Connection
from ally.daemon.forges.interface import Fault, ForgeFailed
from ally.daemon.forges.locating import number_in
from ally.daemon.forges.merges import with_merged_part
from ally.daemon.forges.strangers import trimmed
from ally.daemon.forges.wording import reply_text
from ally.protocol.base import Problem
from ally.protocol.forge_items import FoundPull, mark_in
from ally.protocol.forges import ForgeStatus, PullState
from ally.protocol.link.forges import ForgeNews, ForgeSeen, IssueSeen, PullSeen, WatchedPull

# A forge refuses a merge while it is still checking, so the first refusals mean nothing.
PATIENT_MERGES = 3

Send = Callable[[ForgeNews], Awaitable[None]]

_GONE = Problem(
    code="pull_gone",
    message="Its pull request is not found in the project's repository. Push it to open another.",
)


class Poller:
    """It lasts as long as one socket. All that must outlast that is on the forge or the server."""

    def __init__(self, project_id: str, redactor: Redactor, send: Send) -> None:
        self.changes = 0  # How often it has seen something new.
        self.is_unfinished = False  # Its last poll has begun something, so another is due soon.
        self._project_id, self.redactor, self._send = project_id, redactor, send
        self._status = ForgeStatus()
        self._sent: dict[object, ForgeNews] = {}
        self._posted: set[str] = set()
        self._refused_replies: dict[str, str] = {}
        self._merged: set[str] = set()  # With a merge queue, it stays open for a while.
        self._refused_merges: Counter[str] = Counter()

    async def report(self, status: ForgeStatus) -> None:
        self._status = status
        await self._tell("forge", ForgeSeen(project_id=self._project_id, status=status))

    async def report_problem(self, problem: Problem, connection: Connection | None) -> None:
        known = connection.status(self._status.login) if connection else self._status
        await self.report(known.model_copy(update={"problem": problem}))

    async def poll(self, connection: Connection, watched: list[WatchedPull], label: str) -> None:
        """Read first, and report only then, so that a fault leaves the last report standing."""
        forge, before, self.is_unfinished = connection.forge, self._status, False
        is_known = before.login and not before.problem and before.url == str(forge.repository)
        login = before.login if is_known and (watched or label) else await forge.login()
        numbers = {each.branch_id: _number_of(each, connection) for each in watched}
        wanted = [number for number in numbers.values() if number]
        pulls = (
            await with_conflicts(connection.base, await forge.read_pulls(wanted)) if wanted else []
        )
        issues = await forge.labelled_issues(label) if label else []
        await self.report(connection.status(login))
        for issue in issues:
            agent = connection.setup.settings.agent
            news = IssueSeen(
                project_id=self._project_id, agent=agent, issue=trimmed(issue, self._status)
            )
            await self._tell(issue.url, news)
        found = {each.number: trimmed(each, self._status) for each in pulls}
        for each in watched:
            await self._follow(connection, each, found.get(numbers[each.branch_id] or 0))

    async def _follow(
        self, connection: Connection, watched: WatchedPull, pull: FoundPull | None
    ) -> None:
        problem = _GONE if watched.url and not pull else None
        if pull and pull.state is PullState.MERGED:
            pull = await with_merged_part(connection, pull, watched.pushed)
        if pull:
            await self._reply(connection, watched, pull)
            problem = await self._merge(connection, watched, pull)
        refused = {x.id: why for x in watched.replies if (why := self._refused_replies.get(x.id))}
        news = PullSeen(
            branch_id=watched.branch_id, pull=pull, problem=problem, refused_replies=refused
        )
        await self._tell(watched.branch_id, news, always=watched.retry)

    async def _reply(self, connection: Connection, watched: WatchedPull, pull: FoundPull) -> None:
        own = (each for each in pull.comments if each.author.login == self._status.login)
        done = {*self._posted, *self._refused_replies, *(mark_in(each.text) for each in own)}
        for reply in (each for each in watched.replies if each.id not in done):
            answered = next((each for each in pull.comments if each.id == reply.comment_id), None)
            try:
                text = self.redactor.text(reply_text(reply))
                await connection.forge.comment(pull.number, text, answered)
            except ForgeFailed as failed:
                self._refused_replies[reply.id] = _if_refused(failed)
            else:
                self._posted.add(reply.id)
                self.is_unfinished = True

    async def _merge(
        self, connection: Connection, watched: WatchedPull, pull: FoundPull
    ) -> Problem | None:
        """Merge if the server asks for that, and it holds here too, for what has just been read."""
        is_wanted = watched.merge_at == pull.head and connection.setup.policy.auto_merge
        is_due = is_wanted and pull.is_green_and_approved and pull.head not in self._merged
        if not (is_due and self._has_told(watched, pull)):
            return None
        try:
            await connection.forge.merge(pull.number, pull.head)
            self._merged.add(pull.head)
        except ForgeFailed as failed:
            why = _if_refused(failed)
            self._refused_merges[pull.head] += 1
            if self._refused_merges[pull.head] >= PATIENT_MERGES:
                sentence = f"It is green and approved, but the forge does not merge it. {why}"
                return Problem(code="forge_merge_refused", message=sentence)
        self.is_unfinished = True
        return None

    def _has_told(self, watched: WatchedPull, pull: FoundPull) -> bool:
        """Whether the server knew all that has been said on a pull request when it asked."""
        told = self._sent.get(watched.branch_id)
        before, now = told.pull if isinstance(told, PullSeen) else None, self.redactor.model(pull)
        if before and (before.comments, before.reviews) == (now.comments, now.reviews):
            return True
        self.is_unfinished = True
        return False

    async def _tell(self, key: object, news: ForgeNews, *, always: bool = False) -> None:
        news = self.redactor.model(news)
        is_new = self._sent.get(key) != news
        if is_new or always:
            await self._send(news)
        self._sent[key] = news
        self.changes += is_new


def _number_of(watched: WatchedPull, connection: Connection) -> int | None:
    found = number_in(watched.url or "", connection.forge.repository)
    return found[1] if found else None


def _if_refused(failed: ForgeFailed) -> str:
    """The reason for a refusal of one request. Any other fault ends the poll."""
    if failed.fault not in (Fault.REFUSED, Fault.NOT_FOUND):
        raise failed
    return str(failed)
