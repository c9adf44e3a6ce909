"""Setting up a worktree for an attempt: it is checked out first, and committed afterwards."""

import json

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.git.worktree import locked_worktree
from ally.daemon.runs.setup_command import set_up
from ally.daemon.runs.workdir_setup import PromptAddition, SetupContext, missing_instructions
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.agents import Permission
from ally.protocol.allowances import SettingName
from ally.protocol.link import Committed, Completed, Ending

MOST_CONFLICTS = 100

_WORKTREE = """\
# Your workdir
You work in a git worktree of this task's own, on the branch {name}. Ally commits your changes when
your turn ends, so do not commit, merge, push or switch branches yourself."""
_PROJECT = """
What git does not track is only in the project's own folder, {project}.
You may read there, but change nothing."""
_CONFLICTS = """\
Ally has merged the parent task's branch into your files, and these conflict: {files}
Between the markers, your side comes first and the parent's second. Edit each file so that it keeps
what both meant, and remove every marker. A file with no markers was deleted on one side, or is
binary: decide what it should be. Until no marker is left, your work cannot be merged."""


class WorktreeSetup:
    def __init__(self, context: SetupContext) -> None:
        self._context = context
        self._writes = (
            not context.start.review and context.start.permission is not Permission.READ_ONLY
        )
        self._prepared = False

    async def prepare(self) -> PromptAddition:
        context = self._context
        if (plan := context.start.branch) is None:
            raise WorkdirRefused("The server named no branch for this worktree.")
        async with locked_worktree(context.workdir) as worktree:
            await worktree.begin(plan, context.as_machine)
            self._prepared = True
            await worktree.check_out()
            conflicts = await worktree.bring_in(plan, context.as_machine)
            for note in worktree.notes:
                context.publisher.show_error(note)
            setup = ProjectCommand(
                context.home, worktree.paths.project, SettingName.SETUP, worktree.settings.setup
            )
            if self._writes and setup.line and not worktree.state.set_up:
                await set_up(context, setup)
                with worktree.editing_state() as state:
                    state.set_up = True
        project = worktree.paths.project
        about = _WORKTREE if context.rights.guest else _WORKTREE + _PROJECT
        instructions = [
            about.format(name=plan.name, project=project),
            missing_instructions(context, project),
        ]
        named = json.dumps(conflicts[:MOST_CONFLICTS], ensure_ascii=False)
        return PromptAddition(
            "\n\n".join(instructions), _CONFLICTS.format(files=named) if conflicts else ""
        )

    async def finish(self, ending: Ending) -> None:
        finished = self._writes and isinstance(ending, Completed)
        if self._prepared and (saved := await save_work(self._context.workdir, finished=finished)):
            self._context.publisher.workdir_changed(saved)


async def save_work(workdir: Workdir, *, finished: bool = False) -> Committed | None:
    """Commit a worktree's changes, and describe its branch. None if it has no branch yet."""
    async with locked_worktree(workdir) as worktree:
        if not worktree.state.base:
            return None
        await worktree.save(may_end_merge=finished)
        return Committed(snapshot=await worktree.snapshot())
