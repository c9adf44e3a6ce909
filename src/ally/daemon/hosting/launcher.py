"""Starting a program inside the sandbox that its policy gives it."""

import asyncio
from asyncio.subprocess import Process
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.hosting import bubblewrap
from ally.daemon.hosting.file_view import FileView
from ally.daemon.hosting.processes import ProcessGroup
from ally.protocol.runs import Failure


@dataclass(frozen=True)
class Isolation:
    """How a process is sandboxed: its view of the files, and bubblewrap's options.

    With no view, there is no sandbox. `inner` runs first inside, and then starts the program.
    """

    view: FileView | None = None
    options: Sequence[str] = tuple(bubblewrap.SHARED_NAMESPACES)
    inner: Sequence[str] = ()
    environment: Mapping[str, str] | None = field(default=None, repr=False)  # For the daemon's.
    port: int | None = None  # The one on which the program can be reached, if it has no network.

    def around(self, command: Sequence[str]) -> list[str]:
        outer = bubblewrap.command_line(self.view, list(self.options)) if self.view else []
        return [*outer, *self.inner, *command]


@dataclass(frozen=True)
class Launcher:
    """Starts the engine's program. Whoever made the launcher ends the processes."""

    program: Path
    processes: ProcessGroup
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)  # Added to the usual.
    isolation: Isolation = field(default_factory=Isolation)

    def setting(self, variables: Mapping[str, str]) -> "Launcher":
        return replace(self, environment={**self.environment, **variables})

    def hiding(self, paths: Iterable[Path]) -> "Launcher":
        view = self.isolation.view
        return replace(self, isolation=replace(self.isolation, view=view and view.hiding(paths)))

    def swapping(self, swaps: Mapping[Path, Path]) -> "Launcher":
        view = self.isolation.view
        return replace(self, isolation=replace(self.isolation, view=view and view.swapping(swaps)))

    async def launch(self, *arguments: str, folder: Path) -> Process:
        first, *rest = await asyncio.to_thread(
            self.isolation.around, [str(self.program), *arguments]
        )
        more, instead = self.environment, self.isolation.environment
        try:
            return await self.processes.start(
                Path(first), *rest, folder=folder, more=more, instead=instead
            )
        except OSError as error:
            detail = f"{self.program} cannot be started: {error.strerror}."
            raise AttemptFailed(Failure.ENGINE_MISSING, detail) from error
