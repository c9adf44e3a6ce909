"""Checking a commit, and tearing a worktree down. Neither takes the worktree's lock."""

import asyncio

from ally.daemon.commands.approval import read_commands
from ally.daemon.commands.lifecycle import PREPARATION, prepared_shell, run_teardown
from ally.daemon.commands.scratch import scratch_checkout
from ally.daemon.commands.shell import ShellContext, new_log
from ally.daemon.core.folders import FileRefused
from ally.daemon.core.state_files import read_state
from ally.daemon.errands.interface import ErrandContext
from ally.daemon.git.task_branch import WorktreeState
from ally.daemon.git.worktree_files import find_files
from ally.daemon.projects.settings import WorktreeSettings
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.allowances import SettingName
from ally.protocol.errands.branches import CheckBranch, Checked
from ally.protocol.workdirs import CheckState


async def check_branch(context: ErrandContext, request: CheckBranch) -> Checked:
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    try:
        return await check_commit(context, workdir, request.head, request.approve)
    except (FileRefused, OSError) as error:
        raise WorkdirRefused(str(error)) from error


async def check_commit(
    context: ErrandContext, workdir: Workdir, commit: str, approve: str | None
) -> Checked:
    """Run the project's check in a scratch checkout of a commit. `workdir` is the task's."""
    place = shell_context(context, workdir)
    commands = await read_commands(context.home, place.project_id, workdir.project)
    if not (line := commands.settings.check):
        return Checked(state=None)
    if waiting := commands.unapproved(SettingName.CHECK, *PREPARATION, approve=approve):
        return Checked(state=CheckState.UNAPPROVED, command=line, unapproved=waiting)
    log = await new_log(context.redactor, workdir)
    async with (
        context.long_command(),
        scratch_checkout(context.home, workdir, commit) as scratch,
        prepared_shell(place, commands, scratch, log) as shell,
    ):
        # As in CI, any line can fail it, and a test runner such as Vitest waits for no changes.
        script = f"set -e; {line}" if "\n" in line.strip() else line
        passed = await shell.run(script, {"CI": "true"})
    state = CheckState.PASSED if passed else CheckState.FAILED
    return Checked(state=state, command=line, log=log.text)


async def tear_down(context: ErrandContext, workdir: Workdir) -> str:
    """Run the teardown in a worktree that was set up. Return what went wrong, or else nothing."""
    place = shell_context(context, workdir)
    try:
        commands = await read_commands(context.home, place.project_id, workdir.project)
    except FileRefused as error:
        return f"No teardown command was run. {error}"
    if not (commands.settings.teardown and await _was_set_up(workdir, commands.settings)):
        return ""
    return await run_teardown(place, commands, workdir)


async def _was_set_up(workdir: Workdir, settings: WorktreeSettings) -> bool:
    """Whether the worktree is there, and its set-up has at least been begun, if it has any."""
    assert workdir.worktree
    if not (workdir.folder.is_dir() and (files := await find_files(workdir.worktree))):
        return False
    state = read_state(workdir.worktree.record, WorktreeState)
    return state.set_up or files.prepared.read().setup_tried or not settings.setup


def shell_context(context: ErrandContext, workdir: Workdir) -> ShellContext:
    if workdir.worktree is None:
        raise WorkdirRefused("Only a worktree has a branch.")
    project_id = workdir.worktree.record.parent.name
    return ShellContext(context.home, project_id, context.server.url, context.redactor)
