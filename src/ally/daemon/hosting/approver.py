"""Deciding a run's requests to read, write, reach a host or leave its sandbox.

The policy decides, or else an earlier answer, or else a person. If no person answers, a request
raises `Unanswered`.
"""

import asyncio
import os
import re
import shlex
from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile
from pathlib import Path

from ally.concurrency import cancel_all, until_first_ends
from ally.daemon.core.hosts import Host
from ally.daemon.hosting import autorun
from ally.daemon.hosting.file_view import Access, follow_symlinks, real
from ally.daemon.hosting.instruction_symlinks import unsafe_symlinks_down_to
from ally.daemon.hosting.policy import Confinement, Policy
from ally.daemon.hosting.unanswered import Unanswered
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.asking import approval_elsewhere
from ally.protocol.agents import Permission
from ally.protocol.runs import Answer, ApprovalKind, ApprovalRequest, Decision, FileChange, NoAnswer

MOST_HOSTS_ASKED = 20
# A connection that waits this long for its approval is needed. Telemetry gives up sooner.
NEEDED_SECONDS = 5
PREFIX_WORDS = 3

# One program and its arguments, with nothing that a shell would expand, redirect or chain.
_SIMPLE = re.compile(r"""(?:[\w@%+=:,./ \t-]|'[^']*'|"[^"$`\\]*")+""")
_SUBCOMMAND = re.compile(r"[a-z][a-z-]*")
_RUNS_ANYTHING = re.compile(
    r"(.*/)?(python[\d.]*|node|ruby|perl|(ba|z|da|s)?sh|env|sudo|xargs|npx|run|exec)"
)
# Git's options that take a program to run, however they are shortened.
_NAMES_A_PROGRAM = re.compile(r"(?s)--(rece[\w-]*|upl[\w-]*|e|ex|exe|exec)(=.*)?")

Ask = Callable[[ApprovalRequest], Awaitable[Answer]]


class Approver:
    def __init__(self, policy: Policy, allowances: AllowanceStore, ask: Ask) -> None:
        self.policy = policy
        self._rights = policy.rights
        self._folder = real(policy.workdir.folder)
        self._allowances = allowances
        self._ask = ask
        self._hosts: dict[Host, asyncio.Task[bool]] = {}
        self._unanswered: dict[Host, Unanswered] = {}
        self._missed: set[Host] = set()

    def hides(self, paths: Sequence[str]) -> bool:
        """Whether any of these files is hidden, and so may not even be shown in a diff."""
        lifted = self.policy.confinement is Confinement.OFF
        return not lifted and Access.HIDDEN in map(self._access, self._places(paths))

    def may_read(self, paths: Sequence[str]) -> bool | None:
        """Whether a file tool may read these paths. None leaves it to a person."""
        if self._rights.asks_nobody and self.policy.confinement is Confinement.OFF:
            return True
        places = self._places(paths)
        access = min(map(self._access, places), default=Access.HIDDEN)
        for place in filter(None, places):
            if self._loads_a_secret(place):
                access = Access.HIDDEN
            elif self._holds_something_hidden(place):
                in_workdir = place.is_relative_to(self._folder) and not self._rights.guest
                access = min(access, Access.ABSENT if in_workdir else Access.HIDDEN)
        return True if access >= Access.READ else self._beyond(access)

    def may_write(self, paths: Sequence[str]) -> bool | None:
        """Whether a file tool may write these paths. None leaves it to a person."""
        if self._rights.asks_nobody and self.policy.confinement is Confinement.OFF:
            return True
        places = self._places(paths)
        access = min(map(self._access, places), default=Access.READ)
        ordinary = access is Access.WRITE and not any(map(self._is_autorun, places))
        return True if ordinary and self._rights.writes else self._beyond(access)

    async def approves(self, request: ApprovalRequest) -> bool:
        """Whether a request is approved, by the permission level or else by a person."""
        if self._rights.asks_nobody or self._rights.permission is Permission.READ_ONLY:
            return self._rights.asks_nobody
        if request.changes:
            ordinary = await asyncio.to_thread(self._are_ordinary, request.changes)
            request = request.model_copy(update={"in_workdir": ordinary})
        answer = await self._ask(request)
        if isinstance(answer, NoAnswer):
            raise Unanswered(answer)
        if answer.decision is Decision.ALLOW_PROJECT and not self._rights.guest:
            remember = self._allowances.remember
            await asyncio.to_thread(remember, host=request.host, prefix=request.prefix)
        return answer.decision is not Decision.DENY

    async def may_leave(
        self, request: ApprovalRequest, line: str, *, owners_rule: bool = False
    ) -> bool:
        """Whether a command line may run outside the sandbox.

        A prefix or a rule counts only for a simple command in the workdir's own folder. Below
        it, the agent could have made a repository whose hooks `git push` would run.
        """
        words = simple_words(line)
        plain = words and not any(map(_NAMES_A_PROGRAM.fullmatch, words))
        if not (plain and self._rights.writes and real(Path(request.folder)) == self._folder):
            return await self.approves(request)
        prefixes = map(shlex.split, (await asyncio.to_thread(self._allowances.read)).prefixes)
        if owners_rule or any(words[: len(prefix)] == prefix for prefix in prefixes):
            return True
        return await self.approves(request.model_copy(update={"prefix": prefix_of(words)}))

    async def may_reach(self, host: Host, has_left: Callable[[], bool] = lambda: False) -> bool:
        """Whether commands may connect to a host.

        It is asked about once in an attempt, however many callers wait for it.
        """
        if not self._rights.writes:
            return False
        if await asyncio.to_thread(self._is_allowed, host):
            self._missed.discard(host)
            return True
        if host not in self._hosts:
            if len(self._hosts) >= MOST_HOSTS_ASKED:
                return False
            self._hosts[host] = asyncio.create_task(self._ask_about(host))
        needed = asyncio.get_running_loop().call_later(NEEDED_SECONDS, self._missed.add, host)
        try:
            allowed = await asyncio.shield(self._hosts[host])
        finally:
            needed.cancel()
        if not has_left():
            self._missed.discard(host)
        if host in self._unanswered:
            raise self._unanswered[host]
        return allowed

    async def allowed_too_late(self) -> list[Host]:
        """Wait for the answers that commands gave up on, and return the hosts that were allowed."""
        missed, self._missed = self._missed, set()
        return [host for host in sorted(missed, key=str) if await self._hosts[host]]

    def allowed_hosts(self) -> list[Host]:
        """The hosts that a person has allowed in answer to this attempt."""
        answered = {host: task for host, task in self._hosts.items() if task.done()}
        return [host for host, task in answered.items() if not task.cancelled() and task.result()]

    async def close(self) -> None:
        """Withdraw the requests for hosts that are still open."""
        await cancel_all(*self._hosts.values())

    def _is_allowed(self, host: Host) -> bool:
        remembered = map(Host.parse, self._allowances.read().hosts)
        return any(each.covers(host) for each in [*self.policy.hosts, *remembered])

    async def _ask_about(self, host: Host) -> bool:
        """Ask a person, unless they allow it for the project in answer to another run meanwhile.

        The server answers the requests that it has by then. This is for one still on its way.
        """
        request = ApprovalRequest(kind=ApprovalKind.NETWORK, host=str(host))
        elsewhere = approval_elsewhere(lambda: self._is_allowed(host))
        try:
            return bool(await until_first_ends(self.approves(request), elsewhere))
        except Unanswered as unanswered:
            self._unanswered[host] = unanswered
            return False

    def _are_ordinary(self, changes: Sequence[FileChange]) -> bool:
        """Whether all of these files are in the workdir, and none is hidden or run unasked."""
        paths = [end for each in changes for end in (each.path, *each.path.split(" → "))]
        later = autorun.autorun_paths(self.policy.workdir)
        return all(
            place
            and place.is_relative_to(self._folder)
            and self._access(place) >= Access.READ
            and not self._is_autorun(place)
            and not any(map(place.is_relative_to, [*later.guarded, *later.agreed]))
            for place in self._places(paths)
        )

    def _places(self, paths: Sequence[str]) -> list[Path | None]:
        """All the real paths that an engine may take these for.

        It may expand `~`, and drop `..` without following symlinks.
        """
        forms = {self._folder / form for each in paths for form in (each, os.path.expanduser(each))}  # noqa: PTH111
        return [
            follow_symlinks(Path(each)) for form in forms for each in (form, os.path.normpath(form))
        ]

    def _access(self, place: Path | None) -> Access:
        if place is None:
            return Access.WRITE if self._rights.asks_nobody else Access.HIDDEN
        return self.policy.commands.access(place)

    def _loads_a_secret(self, place: Path) -> bool:
        return not self._rights.asks_nobody and bool(unsafe_symlinks_down_to(self.policy, place))

    def _holds_something_hidden(self, place: Path) -> bool:
        """Whether a search of this folder would find what is hidden."""
        policy = self.policy
        return any(
            place in path.parents
            and os.path.lexists(path)
            and not (policy.sandboxed and policy.engine.access(path) is Access.HIDDEN)
            for path in policy.commands.paths(Access.HIDDEN)
        )

    def _is_autorun(self, place: Path | None) -> bool:
        top = self.policy.workdir.top
        if self._rights.asks_nobody or not (place and place.is_relative_to(top)):
            return False
        return not autorun.NAMES.isdisjoint(each.lower() for each in place.relative_to(top).parts)

    def _beyond(self, access: Access) -> bool | None:
        """Decide access that the policy does not give: False to refuse, or None to ask a person.

        What is hidden is not even asked about, unless the owner has lifted the sandbox.
        """
        if self._rights.permission is Permission.READ_ONLY:
            return False
        lifted = self.policy.confinement is Confinement.OFF
        return False if access is Access.HIDDEN and not lifted else None


def simple_words(line: str) -> list[str]:
    """The words of a simple command. Empty for any other line."""
    return shlex.split(line) if _SIMPLE.fullmatch(line.strip()) else []


def prefix_of(words: Sequence[str]) -> str:
    """The prefix to offer for "always allow": the program and its subcommands.

    With no subcommands it is the whole command. It is empty if it would allow running anything.
    """
    subcommands = list(takewhile(_SUBCOMMAND.fullmatch, words[1:PREFIX_WORDS]))
    choices = [[words[0], *subcommands], words] if subcommands else [words]
    return next(
        (shlex.join(each) for each in choices if not _RUNS_ANYTHING.fullmatch(each[-1])), ""
    )
