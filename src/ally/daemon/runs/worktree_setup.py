"""An attempt in a worktree: it is checked out and set up first, and committed afterwards."""

import json

from ally.daemon.git.bundles import obtain
from ally.daemon.git.worktree import holding
from ally.daemon.hosting.project_commands import Command
from ally.daemon.runs.setup_command import set_up
from ally.daemon.runs.workdir_setup import Briefing, Visit, missing_instructions
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.agents import Permission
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


class WorktreeStay:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._writes = not visit.start.review and visit.start.permission is not Permission.READ_ONLY
        self._entered = False

    async def enter(self) -> Briefing:
        visit, conflicts = self._visit, []
        if (plan := visit.start.branch) is None:
            raise WorkdirRefused("The server named no branch for this worktree.")
        async with holding(visit.workdir) as worktree:
            await worktree.begin(plan, visit.as_machine)
            self._entered = True
            files = await worktree.check_out()
            if plan.catch_up and plan.origin:
                theirs = await obtain(visit.as_machine, await worktree.base(), plan.origin)
                conflicts = await worktree.catch_up(files, theirs)
            setup = Command(
                visit.home, worktree.tree.project, worktree.settings.setup, sets_up=True
            )
            if self._writes and setup.line and not worktree.notes.set_up:
                await set_up(visit, setup)
                worktree.note(set_up=True)
        project = worktree.tree.project
        about = _WORKTREE if visit.rights.guest else _WORKTREE + _PROJECT
        standing = [
            about.format(name=plan.name, project=project),
            missing_instructions(visit, project),
        ]
        named = json.dumps(conflicts[:MOST_CONFLICTS], ensure_ascii=False)
        return Briefing("\n\n".join(standing), _CONFLICTS.format(files=named) if conflicts else "")

    async def leave(self, ending: Ending) -> None:
        finished = self._writes and isinstance(ending, Completed)
        if self._entered and (saved := await save_work(self._visit.workdir, finished=finished)):
            self._visit.reporter.worked(saved)


async def save_work(workdir: Workdir, *, finished: bool = False) -> Committed | None:
    """None if the worktree has no branch yet."""
    async with holding(workdir) as worktree:
        if not worktree.notes.base:
            return None
        await worktree.save(may_end_merge=finished)
        return Committed(snapshot=await worktree.snapshot())
