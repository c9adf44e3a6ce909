"""Setting up a scratch checkout for a review, so that the reviewer can run the tests."""

from ally.daemon.commands.approval import WorktreeCommands, read_commands
from ally.daemon.commands.lifecycle import run_teardown
from ally.daemon.commands.scratch import Scratch
from ally.daemon.commands.shell import ShellContext
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.redaction import Redactor
from ally.daemon.git.bundles import fetch_commits
from ally.daemon.git.worktree import Worktree
from ally.daemon.runs.preparation import ask_for_commands, copy_approved, fill_checkout
from ally.daemon.runs.setup_command import set_up
from ally.daemon.runs.workdir_setup import PromptAddition, SetupContext
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.errors import AllyError
from ally.protocol.errands.branches import Source
from ally.protocol.link.updates import Ending

# This goes in the prompt, since Codex's own reviewer is given no instructions of Ally's.
_CHECKOUT = "Your workdir is a scratch checkout of the commit under review."
_WRITING = "You can build it and run its tests. Nothing that you write there is kept."
_CHECK = "Run tests with CI=true. The project's check is: {check}"
_NOT_SET_UP = "Its set-up did not succeed, so a test may fail for that alone."


class ReviewSetup:
    def __init__(self, context: SetupContext, scratch: Scratch, reviewed: Source) -> None:
        self._context = context
        self._scratch = scratch
        self._reviewed = reviewed
        self._to_tear_down: WorktreeCommands | None = None

    async def prepare(self) -> PromptAddition:
        context, scratch, said = self._context, self._scratch, [_CHECKOUT]
        try:
            base = await Worktree(scratch.workdir, scratch.paths).base()
            await scratch.check_out(await fetch_commits(context.as_machine, base, self._reviewed))
            instructions = await fill_checkout(context, scratch.paths, scratch.files)
            said += await self._set_up() if context.rights.writes else []
        except (AllyError, OSError) as error:
            raise WorkdirRefused(str(error)) from error
        return PromptAddition(instructions, " ".join(filter(None, said)))

    async def finish(self, ending: Ending) -> None:
        """Tear the checkout down and remove it. Trouble with that does not undo the review."""
        context = self._context
        place = context.home, context.start.workdir.project_id, context.as_machine.url
        try:
            if commands := self._to_tear_down:
                shell = ShellContext(*place, Redactor([]))
                if problem := await run_teardown(shell, commands, context.workdir):
                    context.publisher.show_error(problem)
        finally:
            await self._scratch.remove()

    async def _set_up(self) -> list[str]:
        """Copy and set up, and return what to tell the reviewer. It can read without either."""
        context, paths, files = self._context, self._scratch.paths, self._scratch.files
        commands = await read_commands(
            context.home, context.start.workdir.project_id, paths.project
        )
        settings = commands.settings
        if settings.setup or settings.copies:
            await ask_for_commands(context, commands, files, needed=True)
        await copy_approved(context, commands, paths, files)
        self._to_tear_down = commands
        try:
            if settings.setup:
                await set_up(context, commands)
        except AttemptFailed:  # The transcript has the step, or the denial.
            return [_WRITING, _NOT_SET_UP]
        return [_WRITING, settings.check and _CHECK.format(check=settings.check)]
