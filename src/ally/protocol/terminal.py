"""The sessions that an owner runs in an engine's own terminal UI. They can only be read."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Output, Page, Resource
from ally.protocol.machines import Engine
from ally.protocol.runs import Step
from ally.protocol.subagents import Subagent


class TerminalSession(Resource):
    engine: Engine
    key: str = Field(description="The engine's own id for it.")
    title: Output
    folder: Output = Field(description="Within the project. Empty for the project's own.")
    used_at: datetime


class EngineProblem(Resource):
    engine: Engine
    message: Output


class TerminalSessions(Page[TerminalSession]):
    problems: list[EngineProblem] = Field(description="The engines that could not be read.")


class TerminalTranscript(Resource):
    """The latest steps of a terminal session, or of one of its subagents."""

    session: TerminalSession
    subagents: list[Subagent] = Field(description="All of the session's, each after its parent.")
    subagents_problem: Output = Field(description="Why some may be missing, if so.")
    steps: list[Step]
    earlier: int = Field(description="How many steps come before these. Send it as `before`.")
