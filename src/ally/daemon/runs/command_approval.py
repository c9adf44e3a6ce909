"""Having the owner approve a project's `[worktrees]` commands, in one request from a run."""

from ally.daemon.commands.approval import ProjectCommand, WorktreeCommands
from ally.daemon.hosting.policy import Confinement
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.asking import ask_once
from ally.daemon.runs.workdir_setup import SetupContext
from ally.protocol.allowances import SettingName
from ally.protocol.runs import ApprovalKind, ApprovalRequest

_NEW = "ally.toml has a new set-up command. It runs in each worktree, {how}."
_UNCONFINED = (
    "The sandbox does not work on this machine, so this would run as you, unconfined, as would "
    "the commands that you approve for this project later."
)


def waiting_for(context: SetupContext, commands: WorktreeCommands) -> list[ProjectCommand]:
    """What this run would ask about. Under `full`, its set-up is no less confined than itself."""
    waiting = commands.waiting()
    if context.rights.asks_nobody and not commands.settings.runs_unattended:
        return [each for each in waiting if each.name is not SettingName.UNCONFINED]
    return waiting


async def have_approved(context: SetupContext, commands: WorktreeCommands) -> bool:
    """Ask for all that waits, or wait for the run that is asking already."""
    if not (waiting := waiting_for(context, commands)):
        return True

    def approve() -> None:
        for each in waiting:
            each.approve()

    return await ask_once(
        AllowanceStore(context.home, context.start.workdir.project_id),
        _request_for(context, commands, waiting),
        context.builder.ask,
        context.publisher.waiting,
        lambda: all(each.approved for each in waiting),
        approve,
    )


def _request_for(
    context: SetupContext, commands: WorktreeCommands, waiting: list[ProjectCommand]
) -> ApprovalRequest:
    names = {each.name for each in waiting}
    if commands.settings.runs_unattended and SettingName.UNCONFINED in names:
        # It covers the commands that are approved already too, so they are shown again.
        waiting = commands.listed()
    elif names <= {SettingName.SETUP, SettingName.UNCONFINED}:
        held = context.builder.confinement(context.rights) is Confinement.SANDBOX
        how = "with the rights of the agent's own commands" if held else "with no sandbox"
        reason = _UNCONFINED if SettingName.UNCONFINED in names else _NEW.format(how=how)
        line = commands.settings.setup
        return ApprovalRequest(kind=ApprovalKind.SETUP, command=line, reason=reason)
    return ApprovalRequest(kind=ApprovalKind.SETTINGS, command="\n".join(map(str, waiting)))
