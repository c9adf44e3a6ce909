"""Errands: what the server asks of a daemon outside a run, such as for a person who waits.

Each kind of request names the type of its answer. Like `link`, this is not a public surface.
"""

from datetime import datetime
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from ally.protocol.allowances import Allowed
from ally.protocol.base import Empty, Id, Input, Instant, Name, Output, Page
from ally.protocol.machines import Engine
from ally.protocol.memory import (
    ArchiveRecord,
    Decided,
    EntryText,
    FileId,
    Memory,
    MemoryChange,
    MemoryEdit,
    MemoryText,
    MemoryVersion,
)
from ally.protocol.runs import Step
from ally.protocol.subagents import Integrity, SubagentState
from ally.protocol.tasks import Url
from ally.protocol.terminal import EngineProblem, TerminalSession
from ally.protocol.workdirs import CheckState, CommitId, Diff, Selector, Unapproved

Reply = TypeVar("Reply", bound=BaseModel)
# It cannot begin with a dash, so no program takes it for an option.
EngineId = Annotated[str, Field(max_length=128, pattern=r"^\w[\w.:/@-]*$")]
Cursor = Annotated[str, Field(max_length=2000)]

MOST_TERMINAL_SESSIONS = 1000
MOST_TERMINAL_RECORDS = 1000


class Request(Input, Generic[Reply]):
    workdir: Selector
    # How much longer than the usual time both sides allow for it.
    extra_seconds: ClassVar[float] = 0

    @classmethod
    def reply_type(cls) -> type[Reply]:
        given = (getattr(base, "__pydantic_generic_metadata__", {}) for base in cls.__mro__)
        found: type[Reply] = next(each["args"][0] for each in given if each.get("args"))
        return found


class ToEngine(Request[Reply], Generic[Reply]):
    engine: Engine


class FoundSession(Input):
    engine_session_id: EngineId
    title: Output
    used_at: Instant | None


class FoundSessions(Input):
    items: list[FoundSession] = Field(max_length=200)


class ListSessions(ToEngine[FoundSessions]):
    """List the newest sessions in the workdir that a person began, if the engine can tell."""

    type: Literal["list_sessions"] = "list_sessions"


class Forked(Input):
    engine_session_id: EngineId


class ForkSession(ToEngine[Forked]):
    type: Literal["fork_session"] = "fork_session"
    engine_session_id: EngineId


class ChangeSession(ToEngine[Empty]):
    """Rename, archive or restore a session.

    An engine with no names or no archive does nothing, and Ally's own record is enough.
    """

    type: Literal["change_session"] = "change_session"
    engine_session_id: EngineId
    title: str | None = None
    archived: bool | None = None


class FoundSubagent(Input):
    engine_id: EngineId
    parent_engine_id: EngineId | None = Field(
        description="The session's own id for a direct child. Null if it cannot be confirmed."
    )
    name: Output
    state: SubagentState
    archived: bool = False
    updated_at: Instant | None = None


class StreamPage(Input):
    integrity: Integrity = Field(description="Of this page alone, whether or not more follow.")
    cursor: Cursor | None = Field(None, description="Of the next page, if there is one.")
    detail: Output = Field("", description="Why it failed.")


class FoundSubagents(Input):
    """One page of subagents.

    It includes those named in their parents' activity, and any ancestors that the page lacked.
    """

    items: list[FoundSubagent] = Field(max_length=5000)
    current: StreamPage
    archived: StreamPage


class ListSubagents(ToEngine[FoundSubagents]):
    """Read one page each of a session's current and archived subagents.

    A cursor is empty for the first page. Null leaves that list out, and it counts as `complete`.
    """

    type: Literal["list_subagents"] = "list_subagents"
    engine_session_id: EngineId
    current: Cursor | None
    archived: Cursor | None
    limit: int


class FoundSteps(Input):
    steps: list[Step]


class ReadSubagent(ToEngine[FoundSteps]):
    type: Literal["read_subagent"] = "read_subagent"
    engine_id: EngineId


class FoundTerminalSession(Input):
    session: TerminalSession
    continued: bool = Field(description="Whether the owner went on in it after a turn of Ally's.")


class FoundTerminalSessions(Input):
    items: list[FoundTerminalSession] = Field(max_length=MOST_TERMINAL_SESSIONS)
    problems: list[EngineProblem]


class ListTerminalSessions(Request[FoundTerminalSessions]):
    """List every engine's newest sessions in the project or below it."""

    type: Literal["list_terminal_sessions"] = "list_terminal_sessions"


class FoundTerminalTranscript(Input):
    session: TerminalSession
    subagents: list[FoundSubagent]
    gap: Output
    steps: list[Step]
    earlier: int


class ReadTerminalSession(ToEngine[FoundTerminalTranscript]):
    type: Literal["read_terminal_session"] = "read_terminal_session"
    key: EngineId
    subagent_id: EngineId | None
    before: int | None


class TerminalWork(Input):
    records: list[ArchiveRecord] = Field(max_length=MOST_TERMINAL_RECORDS)
    problems: list[EngineProblem]


class ReadTerminalWork(Request[TerminalWork]):
    """Archive the latest terminal sessions and return their records, if the project wants that."""

    type: Literal["read_terminal_work"] = "read_terminal_work"
    owner: str
    since: datetime


class ToMemory(Request[Reply], Generic[Reply]):
    """A request about memory.

    That lies in the project's own folder, whichever provider the selector names.
    """


class ReadMemory(ToMemory[Memory]):
    type: Literal["read_memory"] = "read_memory"


class ChangeMemory(ToMemory[MemoryChange]):
    """Add or delete an entry. With both `forget` and `remember`, it is a correction."""

    type: Literal["change_memory"] = "change_memory"
    forget: EntryText | None = Field(None, description="An entry's id, number or words.")
    remember: EntryText | None = None
    subject: Name | None = None
    run_id: Id | None = Field(None, description="The run in which the owner asked for it.")
    readable_homes: list[Id] | None = Field(None, description="Of that run, as in its `Start`.")


class ReadMemorySources(ToMemory[Page[ArchiveRecord]]):
    type: Literal["read_memory_sources"] = "read_memory_sources"
    entry_id: Id


class ReadMemoryFile(ToMemory[MemoryText]):
    type: Literal["read_memory_file"] = "read_memory_file"
    file_id: FileId
    number: int | None = Field(None, description="Of an earlier version.")


class ReplaceMemoryFile(ToMemory[MemoryText]):
    type: Literal["replace_memory_file"] = "replace_memory_file"
    file_id: FileId
    edit: MemoryEdit


class ListMemoryVersions(ToMemory[Page[MemoryVersion]]):
    type: Literal["list_memory_versions"] = "list_memory_versions"
    file_id: FileId


class ArchiveDecisions(ToMemory[Empty]):
    """Archive the merges and approvals that the archive lacks. Nobody waits for the answer."""

    type: Literal["archive_decisions"] = "archive_decisions"
    items: list[Decided]


class ListAllowed(Request[Allowed]):
    type: Literal["list_allowed"] = "list_allowed"


class WithdrawAllowance(Request[Empty]):
    type: Literal["withdraw_allowance"] = "withdraw_allowance"
    allowance_id: Id


class PreviewBegun(Input):
    unapproved: Unapproved | None = Field(None, description="If set, nothing was started.")


class StartPreview(Request[PreviewBegun]):
    """Start the workdir's dev server. `PreviewsFound` tells how it goes from there."""

    type: Literal["start_preview"] = "start_preview"
    preview_id: Id
    idle_seconds: float
    most_seconds: float
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")


class Source(Input):
    """Commits to take up: another task's branch, or this task's in another project."""

    branch_id: Id
    head: CommitId
    bundled: bool = Field(description="Whether they are to be fetched from the server.")
    base: CommitId | None = Field(
        None, description="Set if they are this same task's work, which begins after this commit."
    )


class BranchPlan(Input):
    """A worktree's branch. One that does not exist starts at `origin`, or else at the base.

    Its *target* is what it is merged into: its parent's branch for a subtask, and else the base.
    """

    id: Id
    name: str = Field(pattern=r"^ally/[a-z0-9][a-z0-9-]{0,79}$")
    subject: str = Field(max_length=300, description="The task's title.")
    agent: str = Field("", max_length=80, description="The handle that its commits are to name.")
    origin: Source | None = None
    subtask: bool = False
    parent: Source | None = Field(
        None, description="Its parent's branch, once made. It is fetched only to be brought in."
    )
    after: list[Source] = Field(
        [], description="The unmerged work that its task waits for. It is brought in, if need be."
    )
    catch_up: bool = Field(
        False, description="Bring its target in, and leave conflicts in the files."
    )
    merged: CommitId | None = Field(None, description="How far it is known to be in its target.")


class Snapshot(Input):
    """A branch as it stands, beside its target."""

    base: CommitId = Field(description="Where it left, or last caught up with, what it started at.")
    head: CommitId
    diff: Diff = Field(description="What a merge would deliver, less the work in `after`.")
    into: Output = Field("", description="The base branch's name.")
    tip: CommitId | None = Field(None, description="Of the base branch, as in `FoundProject`.")
    merged: bool = Field(False, description="It has had work, and its target holds all of that.")
    conflicts: list[Output] = Field(
        [], description="The files that conflict with its target, or are left unresolved."
    )
    has_check: bool = Field(False, description="Whether the project has a check command.")
    notes: list[Output] = Field([], description="Why an `UpdateBranch` may have missed commits.")


class ToBranch(Request[Reply], Generic[Reply]):
    """A request about a task's branch. It is safe to repeat.

    Unless it says otherwise, it is sent while nothing else uses the worktree.
    """

    branch: BranchPlan


class PrepareBranch(ToBranch[Snapshot]):
    """Make the branch if it is missing, and commit its worktree's changes."""

    type: Literal["prepare_branch"] = "prepare_branch"
    bundle: bool = Field(description="Also put its commits on the server.")
    message: str = Field("", description="For its latest work, if nobody else has that yet.")


class InspectBranch(ToBranch[Snapshot]):
    """Describe the branch again, as its base has moved. Nothing is made or committed."""

    type: Literal["inspect_branch"] = "inspect_branch"


class UpdateBranch(ToBranch[Snapshot]):
    """Bring the branch's target in, and leave conflicts in the files. Its run may be under way."""

    type: Literal["update_branch"] = "update_branch"
    extra_seconds = 120


class Merged(Input):
    snapshot: Snapshot
    conflicts: list[Output] = Field([], description="With any, nothing has changed.")


class MergeIntoBranch(ToBranch[Merged]):
    """Merge in a subtask's work, or this task's newer work from another project."""

    type: Literal["merge_into_branch"] = "merge_into_branch"
    source: Source


class Cleaned(Input):
    kept: Output = Field("", description="Why the worktree or the branch is still there.")


class CleanBranch(ToBranch[Cleaned]):
    type: Literal["clean_branch"] = "clean_branch"
    merged: CommitId | None = Field(description="How far it is known to be merged elsewhere.")
    discarded: CommitId | None = Field(None, description="How far its owner has given it up.")


class Checked(Input):
    """How the project's check went on one commit."""

    state: CheckState | None = Field(description="Null if the project has no check.")
    command: Output = ""
    log: Output = Field("", description="The end of what it printed.")
    unapproved: Unapproved | None = None


class CheckBranch(ToBranch[Checked]):
    """Check a commit in a checkout of its own. The worktree may be in use meanwhile."""

    type: Literal["check_branch"] = "check_branch"
    head: CommitId
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")


class Landed(Input):
    """The base branch has moved, unless there are conflicts or the check did not pass."""

    into: Output
    commit: CommitId | None = Field(None, description="The merged result, if one could be made.")
    conflicts: list[Output] = []
    check: Checked = Checked(state=None)


class LandBranch(ToBranch[Landed]):
    """Merge a task's branch into the base branch, once the result has passed the check.

    It is refused if the branch is no longer at `head`.
    """

    type: Literal["land_branch"] = "land_branch"
    head: CommitId
    squash: bool = False
    skip_check: bool = False
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")


class Pushed(Input):
    url: Url | None = None
    problem: Output = ""
    unapproved: Unapproved | None = None


class PushBranch(ToBranch[Pushed]):
    type: Literal["push_branch"] = "push_branch"
    head: CommitId
    description: str = Field(description="For the pull request.")
    approve: str | None
    extra_seconds = 1800  # A pre-push hook may run the tests.


BranchRequest = (
    PrepareBranch
    | InspectBranch
    | UpdateBranch
    | MergeIntoBranch
    | CleanBranch
    | CheckBranch
    | LandBranch
    | PushBranch
)
MemoryRequest = (
    ReadMemory
    | ChangeMemory
    | ReadMemorySources
    | ReadMemoryFile
    | ReplaceMemoryFile
    | ListMemoryVersions
    | ArchiveDecisions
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
    | StartPreview
    | BranchRequest,
    Field(discriminator="type"),
]
