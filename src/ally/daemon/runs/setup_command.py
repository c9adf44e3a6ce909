"""Running a project's set-up command in a new worktree.

It runs scripts that an agent may have changed, so it gets no more than that agent's commands.
"""

import re

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.commands.shell import new_log, shell_in
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.redaction import Redactor
from ally.daemon.hosting.policy import Confinement, Rights
from ally.daemon.runs.workdir_setup import SetupContext
from ally.protocol.agents import Permission
from ally.protocol.runs import (
    ApprovalKind,
    ApprovalRequest,
    Decision,
    Failure,
    Step,
    StepKind,
    StepState,
)

_NEW = "ally.toml has a new set-up command. It runs in each worktree, {how}."
_LEAVING = "The set-up command has failed in the sandbox, which seems to have been in its way."
_PREVENTED = re.compile(
    "(?i)read-only file|EROFS|permission denied|could not (create|lock|resolve)"
)
_UNCONFINED = "The sandbox does not work on this machine, so this would run as you, unconfined."


async def set_up(context: SetupContext, command: ProjectCommand) -> None:
    rights = Rights(Permission.FULL if context.rights.asks_nobody else Permission.ASK)
    await _have_approved(context, command, rights)
    step = Step(key="setup", kind=StepKind.COMMAND, state=StepState.RUNNING, input=command.line)
    context.publisher.step_taken(step)
    succeeded, output = await _run(context, command, rights)
    state = StepState.DONE if succeeded else StepState.FAILED
    context.publisher.step_taken(Step(**step.model_dump() | {"state": state, "output": output}))
    if not succeeded:
        raise AttemptFailed(Failure.SETUP_FAILED, f"The set-up command failed. {output}")


async def _run(context: SetupContext, command: ProjectCommand, rights: Rights) -> tuple[bool, str]:
    """Run the command in the sandbox. If that got in its way, retry with what a person allows."""
    folder = context.workdir.folder
    async with context.builder.sandbox(rights) as sandbox:

        async def run() -> tuple[bool, str]:
            log = await new_log(Redactor([]), context.workdir)
            shell = await shell_in(context.builder, sandbox, log)
            return await shell.run(command.line), log.text

        succeeded, output = await run()
        while not succeeded and await sandbox.approver.allowed_too_late():
            succeeded, output = await run()
        if succeeded or not (sandbox.commands and _PREVENTED.search(output)):
            return succeeded, output
        asking = {"command": command.line, "folder": str(folder), "reason": _LEAVING}
        request = ApprovalRequest.model_validate({"kind": ApprovalKind.COMMAND, **asking})
        if not await sandbox.approver.may_leave(request, command.line):
            return succeeded, output
        sandbox.shims.permit(command.line, str(folder))
        return await run()


async def _have_approved(context: SetupContext, command: ProjectCommand, rights: Rights) -> None:
    """Have the owner approve the command, or raise. With no sandbox, they are asked each time."""
    confinement = context.builder.confinement(rights)
    each_time = confinement is Confinement.ENGINE and not rights.asks_nobody
    if command.approved and not each_time:
        return
    held = confinement is Confinement.SANDBOX
    how = "with the rights of the agent's own commands" if held else "with no sandbox"
    reason = _UNCONFINED if each_time else _NEW.format(how=how)
    request = ApprovalRequest(kind=ApprovalKind.SETUP, command=command.line, reason=reason)
    if (await context.publisher.ask(request)).decision is Decision.DENY:
        detail = "The set-up command was not approved. Approve it, or take it out of ally.toml."
        raise AttemptFailed(Failure.SETUP_FAILED, detail)
    command.approve()
