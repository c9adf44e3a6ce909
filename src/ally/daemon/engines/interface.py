"""What the daemon needs of an engine. A driver speaks the engine's protocol, and does no more.

Leases, time-outs, the outbox, redaction, the sandbox and the ending of processes are the same
for all engines, and are not a driver's concern.
"""

import shlex
import shutil
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable
from urllib.parse import urlsplit

from ally.daemon.engines.slot import EngineSlot
from ally.daemon.engines.startup import Startup
from ally.daemon.hosting.launcher import Isolation, Launcher
from ally.daemon.hosting.policy import OwnerFiles, Policy, Rights
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.engines import (
    ChangeSession,
    FoundSession,
    FoundSubagent,
    FoundSubagents,
    ListSubagents,
)
from ally.protocol.link.orders import Effort
from ally.protocol.link.updates import TokensUsed
from ally.protocol.machines import Abilities
from ally.protocol.reviews import Review, ReviewTarget
from ally.protocol.runs import Answer, ApprovalRequest, Step

# A folder to start an engine in, where no project's configuration applies.
NO_PROJECT = Path("/")
# Time for the relay to give up and say why, before the engine gives up on the relay.
RELAY_MARGIN_SECONDS = 30

FindCommands = Callable[[], Awaitable[Sequence[str]]]


@dataclass(frozen=True)
class Probe:
    """What an engine says of its version and its login.

    `remedy` says how to log in, why the engine could not tell, or what else it lacks.
    """

    version: str
    logged_in: bool | None
    remedy: str = ""
    abilities: Abilities | None = None  # Where they depend on the program.


@dataclass(frozen=True)
class Picture:
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Tools:
    """Ally's MCP server, as an engine reaches it. A call may take `patience_seconds`."""

    url: str
    secret: str = field(repr=False)
    patience_seconds: float

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 80

    @property
    def timeout_seconds(self) -> float:
        return tool_timeout(self.patience_seconds)


def tool_timeout(patience_seconds: float) -> float:
    """The seconds for which an engine is told to wait for a call to one of Ally's tools."""
    return patience_seconds + RELAY_MARGIN_SECONDS


@dataclass(frozen=True)
class Turn:
    sandbox: Sandbox
    slot: EngineSlot
    engine_session_id: str | None
    instructions: str
    prompt: str
    pictures: Sequence[Picture]
    tools: Tools
    model: str | None = None
    effort: Effort | None = None

    @property
    def workdir(self) -> Workdir:
        return self.sandbox.policy.workdir

    @property
    def rights(self) -> Rights:
        return self.sandbox.policy.rights


@dataclass(frozen=True)
class Steering:
    key: str
    prompt: str
    pictures: Sequence[Picture]


class Listener(Protocol):
    def session_opened(self, engine_session_id: str) -> None:
        """The engine has begun or resumed this session, and has not been sent the prompt yet."""

    def turn_started(self, engine_session_id: str) -> None:
        """The engine has taken the prompt, and could resume this session from now on."""

    def text_written(self, text: str) -> None:
        """Show the message that is being written: all so far, or the end of a long one."""

    def post(self, text: str) -> None:
        """Post a message to people now, and not with the reply."""

    def picture_made(self, picture: Picture) -> None:
        """Attach an image that the engine has generated to the reply."""

    async def turn_ended(self, find_left_running: FindCommands) -> None:
        """The model has finished, and the commands that this finds are about to be ended."""

    def step_taken(self, step: Step, subagent_id: str | None = None) -> None:
        """Record a step, or a newer state of one with the same key."""

    def show_error(self, sentence: str) -> None:
        """Add an error to the transcript. The turn goes on."""

    async def ask(self, request: ApprovalRequest) -> Answer:
        """Ask a person, and wait for the answer, which is a `NoAnswer` if none comes in time.

        Cancelling withdraws the request.
        """

    def subagent_seen(self, subagent: FoundSubagent) -> None:
        """Record a new subagent, before its first step, or a new state of one."""

    def tokens_used(self, tokens: TokensUsed) -> None:
        """Record the tokens used so far in this turn, subagents included."""

    def compacted(self) -> None:
        """The engine has replaced the session's history with a summary."""

    async def next_steering(self) -> Steering:
        """Wait for a message to add to the running turn. Answer each with `steered`."""

    def steered(self, steering: Steering, *, taken: bool) -> None: ...


@runtime_checkable
class Sealer(Protocol):
    """A driver whose engine can work in a sealed workdir."""

    def sealing(
        self, outside: Launcher, policy: Policy, turn: Turn | None
    ) -> AbstractAsyncContextManager[Isolation]:
        """Configure the engine for a sealed workdir, and yield its isolation.

        Whatever it needs from outside the sandbox, such as a relay, runs for the length of the
        block.
        """


class Driver(Protocol):
    """The interface to one kind of engine. Its coroutines raise `AttemptEnded` if that fails."""

    program_name: str
    npm_package: str
    pinned_version: str
    abilities: Abilities  # Without Ally's sandbox.
    can_be_sandboxed: bool  # Whether it can be made to run its commands through the shim.

    def login_files(self) -> list[Path]:
        """The files whose change may mean that the login has changed."""

    def owner_files(self) -> OwnerFiles:
        """The engine's files and keys, which every run's policy protects. It may block."""

    async def probe(self, launcher: Launcher) -> Probe:
        """Ask the engine about itself, at no cost in tokens."""

    async def try_sandbox(self, launcher: Launcher) -> None:
        """Run a harmless command in the sandbox, if it has one."""

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float
    ) -> Startup[Any] | None:
        """How `take_turn` would start the engine in this sandbox. It may block.

        None if the engine cannot be started ahead.
        """

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        """Run one turn, and return its final text.

        It is cancelled when the attempt is cut short.
        """

    async def review(
        self, launcher: Launcher, turn: Turn, target: ReviewTarget, listener: Listener
    ) -> Review:
        """Review changes in a new, read-only session. The turn's prompt says what is wanted."""

    async def list_sessions(self, launcher: Launcher, workdir: Workdir) -> list[FoundSession]: ...

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str: ...

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None: ...

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents: ...

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]: ...

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        """The command line that continues a session in the engine's own UI, from the workdir."""


def as_typed(program: Path) -> str:
    """What a person would type in their shell to run this program."""
    return program.name if shutil.which(program.name) == str(program) else shlex.quote(str(program))
