"""Running a project's set-up command in a new checkout, as a step of a run.

It runs scripts that an agent may have changed, so it gets no more than that agent's commands.
"""

import asyncio
import re
from contextlib import suppress

from ally.daemon.commands.approval import WorktreeCommands
from ally.daemon.commands.shell import new_log, shell_in
from ally.daemon.commands.task_hosts import remember_setup_hosts
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.redaction import Redactor
from ally.daemon.hosting.policy import Rights
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.hosting.unanswered import Unanswered
from ally.daemon.runs.workdir_setup import SetupContext
from ally.protocol.agents import Permission
from ally.protocol.allowances import SettingName
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Failure, Step, StepKind, StepState

_LEAVING = "The set-up command has failed in the sandbox, which seems to have been in its way."
_PREVENTED = re.compile(
    "(?i)read-only file|EROFS|permission denied|could not (create|lock|resolve)"
)


async def set_up(context: SetupContext, commands: WorktreeCommands) -> None:
    """Run the set-up command, or raise `AttemptFailed` if it is not approved or fails."""
    needed = {SettingName.SETUP, *([] if context.rights.asks_nobody else [SettingName.UNCONFINED])}
    if any(each.name in needed for each in commands.waiting()):
        detail = "The set-up command was not approved. Approve it, or take it out of ally.toml."
        raise AttemptFailed(Failure.SETUP_FAILED, detail)
    line = commands.settings.setup
    step = Step(key="setup", kind=StepKind.COMMAND, state=StepState.RUNNING, input=line)
    context.publisher.step_taken(step)
    succeeded, output = await _run_in_sandbox(context, line)
    state = StepState.DONE if succeeded else StepState.FAILED
    context.publisher.step_taken(Step(**step.model_dump() | {"state": state, "output": output}))
    if not succeeded:
        raise AttemptFailed(Failure.SETUP_FAILED, f"The set-up command failed. {output}")


async def _run_in_sandbox(context: SetupContext, line: str) -> tuple[bool, str]:
    paths = context.workdir.worktree
    assert paths
    rights = Rights(Permission.FULL if context.rights.asks_nobody else Permission.ASK)
    async with context.builder.sandbox(rights) as sandbox:
        try:
            return await _run_until_allowed(context, sandbox, line)
        finally:
            if hosts := sandbox.approver.allowed_hosts():
                await asyncio.to_thread(remember_setup_hosts, paths, map(str, hosts))


async def _run_until_allowed(
    context: SetupContext, sandbox: Sandbox, line: str
) -> tuple[bool, str]:
    """Run the command. If the sandbox got in its way, retry with what a person allows."""

    async def run() -> tuple[bool, str]:
        log = await new_log(Redactor([]), context.workdir)  # The publisher hides the run's secrets.
        return await (await shell_in(context.builder, sandbox, log)).run(line), log.text

    succeeded, output = await run()
    while not succeeded and await sandbox.approver.allowed_too_late():
        succeeded, output = await run()
    if succeeded or not (sandbox.commands and _PREVENTED.search(output)):
        return succeeded, output
    folder = str(context.workdir.folder)
    request = ApprovalRequest(
        kind=ApprovalKind.COMMAND, command=line, folder=folder, reason=_LEAVING
    )
    with suppress(Unanswered):
        if await sandbox.approver.may_leave(request, line):
            sandbox.shims.permit(line, folder)
            return await run()
    return succeeded, output
