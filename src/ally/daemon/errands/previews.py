"""Starting a preview, if its project has an approved command and its workdir is ready."""

import asyncio

from ally.daemon.commands.approval import WorktreeCommands, read_commands
from ally.daemon.commands.shell import ShellContext, new_log
from ally.daemon.core.folders import FileRefused
from ally.daemon.core.state_files import read_state
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.task_branch import WorktreeState
from ally.daemon.git.worktree_files import find_files
from ally.daemon.previews.dev_server import Launch
from ally.daemon.previews.supervisor import MOST_PREVIEWS
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.allowances import SettingName
from ally.protocol.errands.projects import PreviewBegun, StartPreview


async def start_preview(context: ErrandContext, request: StartPreview) -> PreviewBegun:
    project_id = request.workdir.project_id
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    try:
        commands = await read_commands(context.home, project_id, workdir.project)
    except FileRefused as error:
        raise WorkdirRefused(str(error)) from error
    await _check_ready(workdir, commands)
    if waiting := commands.unapproved(SettingName.PREVIEW, approve=request.approve):
        return PreviewBegun(unapproved=waiting)
    place = ShellContext(context.home, project_id, context.server.url, context.redactor)
    log = await new_log(context.redactor, workdir)
    await context.previews.stop_in(request.workdir)
    if context.previews.is_full:
        sentence = f"This machine runs {MOST_PREVIEWS} previews already. Stop one of them."
        raise ErrandRefused("too_many_previews", sentence)
    context.previews.start(Launch(request, place, workdir, commands.settings.preview, log))
    return PreviewBegun()


async def _check_ready(workdir: Workdir, commands: WorktreeCommands) -> None:
    if workdir.sealed:
        raise WorkdirRefused("A sealed workdir has no preview.")
    if not commands.settings.preview:
        raise ErrandRefused(
            "no_preview_command",
            "This project has no preview command. Its owner can set `worktrees.preview` in "
            "ally.toml, such as to `npm run dev -- --port $PORT`.",
        )
    if workdir.worktree is None:
        return
    state = read_state(workdir.worktree.record, WorktreeState)
    if state.in_flux or not (workdir.folder.is_dir() and await find_files(workdir.worktree)):
        raise ErrandRefused(
            "no_worktree", "This task's worktree is not on its machine. Its next run makes it."
        )
    if commands.settings.setup and not state.set_up:
        raise ErrandRefused(
            "not_set_up", "This task's worktree is not set up yet. Its next run does that."
        )
