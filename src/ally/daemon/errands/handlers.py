"""Which function serves each kind of request."""

from typing import get_args

from pydantic import BaseModel

from ally.daemon.errands import (
    allowances,
    branches,
    checks,
    cleaning,
    engines,
    memory,
    merge,
    previews,
    push,
    terminal,
)
from ally.daemon.errands.interface import Handler
from ally.protocol import errands

HANDLERS: dict[type[BaseModel], Handler] = {
    errands.ListSessions: engines.list_sessions,
    errands.ForkSession: engines.fork_session,
    errands.ChangeSession: engines.change_session,
    errands.ListSubagents: engines.list_subagents,
    errands.ReadSubagent: engines.read_subagent,
    errands.ListTerminalSessions: terminal.list_sessions,
    errands.ReadTerminalSession: terminal.read_session,
    errands.ReadTerminalWork: terminal.read_work,
    errands.PrepareBranch: branches.prepare_branch,
    errands.InspectBranch: branches.inspect_branch,
    errands.UpdateBranch: branches.update_branch,
    errands.MergeIntoBranch: branches.merge_into_branch,
    errands.CleanBranch: cleaning.clean_branch,
    errands.CheckBranch: checks.check_branch,
    errands.LandBranch: merge.land_branch,
    errands.PushBranch: push.push_branch,
    errands.ListAllowed: allowances.list_allowed,
    errands.WithdrawAllowance: allowances.withdraw_allowance,
    errands.StartPreview: previews.start_preview,
    **dict.fromkeys(get_args(errands.MemoryRequest), memory.serve),
}
