"""Setting up a worktree for an attempt: it is checked out first, and committed afterwards."""

import asyncio

from ally.daemon.commands.approval import WorktreeCommands, read_commands
from ally.daemon.commands.task_hosts import remember_permission
from ally.daemon.core.errors import AttemptEnded
from ally.daemon.git.worktree import Worktree, locked_worktree
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.runs.preparation import (
    ask_for_commands,
    copy_approved,
    fill_checkout,
    hidden_from_guests,
)
from ally.daemon.runs.setup_command import set_up
from ally.daemon.runs.workdir_setup import PromptAddition, SetupContext
from ally.daemon.runs.worktree_prompt import describe_conflicts, describe_worktree
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.agents import Permission
from ally.protocol.link.updates import Committed, Completed, Ending, NotCommitted


class WorktreeSetup:
    def __init__(self, context: SetupContext) -> None:
        self._context = context
        self._writes = (
            not context.start.review and context.start.permission is not Permission.READ_ONLY
        )
        self._prepared = False

    async def prepare(self) -> PromptAddition:
        context, guest = self._context, self._context.rights.guest
        if (plan := context.start.branch) is None:
            raise WorkdirRefused("The server named no branch for this worktree.")
        async with locked_worktree(context.workdir) as worktree:
            await worktree.begin(plan, context.as_machine)
            self._prepared = True
            files, project = await worktree.check_out(), worktree.paths.project
            conflicts = await worktree.bring_in(plan, context.as_machine)
            for note in worktree.notes:
                context.publisher.show_error(note)
            instructions = await fill_checkout(context, worktree.paths, files)
            commands = await read_commands(context.home, context.start.workdir.project_id, project)
            target = "the parent task's branch" if plan.subtask else (await worktree.base()).name
        if self._writes:
            full = context.rights.asks_nobody
            await asyncio.to_thread(remember_permission, worktree.paths, is_full=full)
        # A guest's run gets no copies, without which the set-up may not work.
        if self._writes and not (guest and commands.settings.copies):
            await self._set_up(worktree, files, commands)
        check, left_out = commands.settings.check, await files.left_out()
        about = describe_worktree(plan.name, target, check, left_out, None if guest else project)
        return PromptAddition(
            f"{about}\n\n{instructions}".strip(),
            describe_conflicts(conflicts),
            hidden_from_guests(context.workdir.folder, files) if guest else [],
        )

    async def finish(self, ending: Ending) -> None:
        finished = self._writes and isinstance(ending, Completed)
        if self._prepared and (saved := await save_work(self._context.workdir, finished=finished)):
            if isinstance(saved, NotCommitted):
                sentence = f"Its work is not committed, and stays in its worktree. {saved.detail}"
                self._context.publisher.show_error(sentence)
            self._context.publisher.workdir_changed(saved)

    async def _set_up(
        self, worktree: Worktree, files: WorktreeFiles, commands: WorktreeCommands
    ) -> None:
        """Have the commands approved, with no lock held meanwhile. Then copy, and set up."""
        context, due = self._context, bool(commands.settings.setup) and not worktree.state.set_up
        await ask_for_commands(context, commands, files, needed=due)
        async with locked_worktree(context.workdir) as worktree:
            await copy_approved(context, commands, worktree.paths, files)
            if due:
                await files.begin_setup()
                await set_up(context, commands)
                await files.end_setup()
                with worktree.editing_state() as state:
                    state.set_up = True


async def save_work(workdir: Workdir, *, finished: bool = False) -> Committed | NotCommitted | None:
    """Commit a worktree's changes, and describe its branch. None if it has no branch yet."""
    try:
        async with locked_worktree(workdir) as worktree:
            if not worktree.state.base:
                return None
            await worktree.save(may_end_merge=finished)
            return Committed(snapshot=await worktree.snapshot())
    except AttemptEnded as ended:
        return NotCommitted(detail=ended.ending.detail)
