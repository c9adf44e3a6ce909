"""Preparing a checkout with `copy` and `setup`, and cleaning up with `teardown`, unattended."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.commands.approval import WorktreeCommands
from ally.daemon.commands.copies import bring_copies
from ally.daemon.commands.log import Log
from ally.daemon.commands.scratch import Scratch
from ally.daemon.commands.shell import Shell, ShellContext, open_shell
from ally.daemon.core.redaction import output_tail
from ally.daemon.git.submodules import fill_submodules
from ally.daemon.projects.settings import WorktreeSettings
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.errors import AllyError
from ally.protocol.allowances import SettingName

TEARDOWN_SECONDS = 300
# What has to be approved before a scratch checkout is prepared.
PREPARATION = (SettingName.COPY, SettingName.SETUP, SettingName.TEARDOWN)


@dataclass(frozen=True)
class PreparedShell:
    """A shell in a scratch checkout, in which each command has the time limit of a check."""

    shell: Shell
    settings: WorktreeSettings

    async def run(self, line: str, variables: Mapping[str, str] | None = None) -> bool:
        """Run the set-up and, if that succeeds, this command."""
        seconds = self.settings.check_minutes * 60
        if self.settings.setup and not await self.shell.run(self.settings.setup, None, seconds):
            self.shell.log.note("The set-up command failed, so nothing else was run.")
            return False
        return await self.shell.run(line, variables, seconds)


@asynccontextmanager
async def prepared_shell(
    context: ShellContext,
    commands: WorktreeCommands,
    scratch: Scratch,
    log: Log,
    read_only: Sequence[Path] = (),
) -> AsyncIterator[PreparedShell]:
    """Fill a scratch checkout and open a shell in it. After the block, the teardown is run."""
    files, wanted = scratch.files, commands.settings.copies
    notes = await fill_submodules(files)
    for sentence in notes + await bring_copies(context.home, scratch.paths, files, wanted):
        log.note(sentence)
    async with open_shell(context, scratch.workdir, log, read_only) as shell:
        yield PreparedShell(shell, commands.settings)
    if problem := await run_teardown(context, commands, scratch.workdir):
        log.note(problem)


async def run_teardown(context: ShellContext, commands: WorktreeCommands, workdir: Workdir) -> str:
    """Run the project's teardown, if it has one. Return what went wrong, or else nothing."""
    if not (line := commands.settings.teardown):
        return ""
    if not commands.allows(SettingName.TEARDOWN):
        return "The teardown command did not run, since it is not approved."
    try:
        async with open_shell(context, workdir) as shell:
            succeeded = await shell.run(line, seconds=TEARDOWN_SECONDS)
    except (WorkdirRefused, AllyError, OSError) as refused:
        return f"The teardown command did not run. {refused}"
    printed = output_tail(shell.log.text.encode())
    return "" if succeeded else f"The teardown command failed. {printed}".strip()
