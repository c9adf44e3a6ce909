"""Sessions, and the chat commands that act on them."""

from datetime import datetime

from pydantic import Field

from ally.protocol.agents import Mode
from ally.protocol.base import Change, Id, Input, Name, OpenEnum, Page, Problem, Resource
from ally.protocol.machines import Engine
from ally.protocol.workdirs import Selector


class Origin(OpenEnum):
    CHAT = "chat"
    TERMINAL = "terminal"
    FORK = "fork"
    SUMMARY = "summary"  # It stands in for one that was lost, or that another engine has.
    JOB = "job"  # It served one review, firing or digest, and is never listed.


class SessionState(OpenEnum):
    IDLE = "idle"
    RUNNING = "running"
    WAITING = "waiting"  # For a person.


class Session(Resource):
    id: str
    number: int = Field(description="Among its agent's, for `/resume N`. It never changes.")
    agent_id: str
    conversation_id: str | None = Field(description="Null until a terminal's is resumed in chat.")
    home_id: str | None
    engine: Engine
    origin: Origin
    title: str
    last_result: str = Field(description="The start of its latest reply.")
    mode: Mode | None = Field(description="Null: its agent's default.")
    current: bool
    archived: bool
    begun: bool = Field(description="Whether the engine has it, to be forked or opened.")
    state: SessionState
    created_at: datetime
    used_at: datetime


class Sessions(Page[Session]):
    terminal_problem: Problem | None = Field(
        None, description="Why sessions begun in the terminal may be missing."
    )


class SessionFilter(Input):
    number: int | None = Field(None, ge=1, lt=2**31, description="Only this one, even if archived.")
    archived: bool = False
    terminal: bool = Field(True, description="First ask the machine for those of its terminal.")
    before: Id | None = Field(None, description="The last session of the page before.")
    limit: int | None = None


class NewSession(Input):
    agent_id: Id
    title: Name | None = None
    mode: Mode | None = None


class Placement(Input):
    """Where a session, or its fork, becomes the current one."""

    conversation_id: Id | None = Field(None, description="Default: its own, or the agent's DM.")
    confirm: bool = Field(False, description="Needed to take it into another conversation.")


class SessionChange(Change):
    """A change to a session.

    What is left out stays. `mode: null` goes back to the agent's default.
    """

    title: Name | None = None
    archived: bool | None = None
    mode: Mode | None = None


class Handover(Resource):
    """What `ally session open` needs to continue a session in the engine's own terminal UI."""

    machine_id: str
    machine_name: str
    engine: Engine
    workdir: Selector
    engine_session_id: str


class Command(Input):
    text: str = Field(min_length=1, max_length=10_000)


class CommandInfo(Resource):
    name: str = Field(description="Without the slash.")
    arguments: str
    purpose: str


class CommandAnswer(Resource):
    text: str = Field(description="Markdown, for the caller alone.")
    sessions: list[Session] = Field([], description="Those that the text lists.")
    run_id: str | None = Field(None, description="The run that the command started.")
