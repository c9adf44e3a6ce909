"""The steps that tell what happened around the model, in the same form for all engines."""

from uuid import uuid4

from ally.protocol.runs import Notice, Step, StepKind, StepState


def notice(
    name: Notice,
    words: str = "",
    *,
    subject: str = "",
    key: str = "",
    state: StepState = StepState.DONE,
) -> Step:
    key = key[-200:] or uuid4().hex
    return Step(key=key, kind=StepKind.NOTICE, state=state, name=name, input=subject, output=words)


def mcp_failed(server: str, words: str) -> Step:
    """One step for each server, however many subagents find it broken."""
    return notice(Notice.MCP_FAILED, words, subject=server, key=f"mcp-{server}")
