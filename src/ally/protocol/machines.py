"""Machines, the engines on them, and their projects."""

from pydantic import Field

from ally.protocol.base import Id, Input, Name, OpenEnum, Resource
from ally.protocol.workdirs import CommitId


class Engine(OpenEnum):
    CODEX = "codex"
    OPENCODE = "opencode"
    CLAUDE = "claude"
    ACP = "acp"


class Abilities(Resource):
    """What an engine can do."""

    resumes: bool = False
    forks: bool = False
    lists_sessions: bool = False
    opens_in_terminal: bool = False
    steers: bool = False
    sets_effort: bool = False
    sees_images: bool = False
    has_sandbox: bool = False
    confines_reads: bool = False
    shows_subagents: bool = False
    counts_all_tokens: bool = False


class EngineStatus(Resource):
    """An engine that a machine has."""

    engine: Engine
    version: str
    logged_in: bool | None = Field(description="Null when the engine did not say.")
    abilities: Abilities


class Machine(Resource):
    id: str
    name: str
    owner_id: str
    online: bool
    revoked: bool = Field(description="Whether it has no token, and must sign in again.")
    version: str | None = Field(description="Of its daemon, once that has connected.")
    engines: list[EngineStatus]


class NewMachine(Input):
    name: Name


class RegisteredMachine(Resource):
    machine: Machine
    token: str = Field(description="Opens the daemon link and nothing else. Shown this once.")
    capability_key: str = Field(description="The public key, as PEM, that its workdirs open to.")


class Project(Resource):
    """A folder on a machine. Only that machine knows its path."""

    id: str
    machine_id: str
    name: str
    managed: bool = Field(description="Whether the daemon makes the folder, in the Ally home.")
    repository: str | None = Field(None, description="Its first commit, if it lies in git.")
    writers: int | None = Field(None, description="Runs that may write in it at once, if it says.")
    has_preview: bool = Field(False, description="Whether its settings have a preview command.")


class NewProject(Input):
    machine_id: Id
    name: Name
    repository: CommitId | None = Field(
        None, description="Its first commit, so that a task gets a worktree before its daemon says."
    )


ENGINE_NAMES = {
    Engine.CODEX: "Codex",
    Engine.OPENCODE: "OpenCode",
    Engine.CLAUDE: "Claude Code",
    Engine.ACP: "ACP",
}


class ProjectRemoval(Input):
    leave_unmerged: bool = Field(False, description="Remove it though it has unmerged work.")


class ProjectRestoration(Input):
    machine_id: Id = Field(description="The machine that it was on.")
