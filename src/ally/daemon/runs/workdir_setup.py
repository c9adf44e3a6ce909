"""Setting up an attempt's workdir: what is prepared before the turn, and saved after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.server_client import ServerClient
from ally.daemon.engines.sandbox_builder import SandboxBuilder
from ally.daemon.hosting.policy import Rights
from ally.daemon.runs.publisher import UpdatePublisher
from ally.daemon.workdirs.interface import Workdir
from ally.home import Home
from ally.protocol.link.orders import Start
from ally.protocol.link.updates import Ending

MAX_INSTRUCTIONS_BYTES = 2**16
_INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md")


@dataclass(frozen=True)
class SetupContext:
    """What a workdir's set-up is given.

    `as_run` and `as_machine` call the server, with the run's token and with the machine's.
    """

    home: Home
    start: Start
    workdir: Workdir
    builder: SandboxBuilder
    rights: Rights
    publisher: UpdatePublisher
    as_run: ServerClient
    as_machine: ServerClient


@dataclass(frozen=True)
class PromptAddition:
    """What the daemon adds to the instructions, puts before the prompt, and keeps from the run."""

    instructions: str = ""
    prompt: str = ""
    hidden: Sequence[Path] = ()


class WorkdirSetup(Protocol):
    async def prepare(self) -> PromptAddition: ...

    async def finish(self, ending: Ending) -> None:
        """Commit or collect the attempt's work, once its processes are gone.

        It is called even if `prepare` was cut short.
        """


def missing_instructions(context: SetupContext, project: Path) -> str:
    """The text of the project's `AGENTS.md` or `CLAUDE.md`, if the workdir has no such file."""
    fault = None
    for name in _INSTRUCTION_FILES:
        if Folder(context.workdir.folder).has(name):
            break
        try:
            if text := Folder(project).read_text(name, MAX_INSTRUCTIONS_BYTES):
                return f"# The project's {name}\n\n{text}"
        except (FileRefused, OSError) as error:  # One is often a symlink to the other.
            fault = error
    if fault:
        context.publisher.show_error(f"This run lacks the project's instructions. {fault}")
    return ""
