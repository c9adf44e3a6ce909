"""The union of all errands."""

from typing import Annotated

from pydantic import Field

from ally.protocol.errands.branches import BranchRequest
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

AnyRequest = Annotated[
    ListSessions
    | ForkSession
    | ChangeSession
    | ListSubagents
    | ReadSubagent
    | ListTerminalSessions
    | ReadTerminalSession
    | ReadTerminalWork
    | MemoryRequest
    | ListAllowed
    | WithdrawAllowance
    | ListExtensions
    | StartPreview
    | ReviseForge
    | ReadFromForge
    | BranchRequest,
    Field(discriminator="type"),
]
