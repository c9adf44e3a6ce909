"""Which function serves each kind of request."""

from typing import get_args

from pydantic import BaseModel

from ally.daemon.errands import (
    allowances,
    branches,
    checks,
    cleaning,
    engines,
    extensions,
    forges,
    memory,
    merge,
    previews,
    push,
    terminal,
)
from ally.daemon.errands.interface import Handler
from ally.protocol.errands.branches import (
    CheckBranch,
    CleanBranch,
    InspectBranch,
    LandBranch,
    MergeIntoBranch,
    PrepareBranch,
    PushBranch,
    UpdateBranch,
)
from ally.protocol.errands.engines import (
    ChangeSession,
    ForkSession,
    ListSessions,
    ListSubagents,
    ListTerminalSessions,
    ReadSubagent,
    ReadTerminalSession,
    ReadTerminalWork,
)
from ally.protocol.errands.forges import ReadFromForge, ReviseForge
from ally.protocol.errands.memory import MemoryRequest
from ally.protocol.errands.projects import (
    ListAllowed,
    ListExtensions,
    StartPreview,
    WithdrawAllowance,
)

HANDLERS: dict[type[BaseModel], Handler] = {
    ListSessions: engines.list_sessions,
    ForkSession: engines.fork_session,
    ChangeSession: engines.change_session,
    ListSubagents: engines.list_subagents,
    ReadSubagent: engines.read_subagent,
    ListTerminalSessions: terminal.list_sessions,
    ReadTerminalSession: terminal.read_session,
    ReadTerminalWork: terminal.read_work,
    PrepareBranch: branches.prepare_branch,
    InspectBranch: branches.inspect_branch,
    UpdateBranch: branches.update_branch,
    MergeIntoBranch: branches.merge_into_branch,
    CleanBranch: cleaning.clean_branch,
    CheckBranch: checks.check_branch,
    LandBranch: merge.land_branch,
    PushBranch: push.push_branch,
    ReviseForge: forges.revise_forge,
    ReadFromForge: forges.read_from_forge,
    ListAllowed: allowances.list_allowed,
    WithdrawAllowance: allowances.withdraw_allowance,
    ListExtensions: extensions.list_extensions,
    StartPreview: previews.start_preview,
    **dict.fromkeys(get_args(MemoryRequest), memory.serve),
}
