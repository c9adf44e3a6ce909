"""Codex's items as the steps of a transcript."""

import json
from functools import partial
from pathlib import Path

from pydantic.alias_generators import to_snake

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.failures import words_of
from ally.protocol.runs import FileChange, Step, StepKind, StepState

_STATES = {
    "inProgress": StepState.RUNNING,
    "completed": StepState.DONE,
    "declined": StepState.DECLINED,
}


def step_of(item: wire.Item, folder: Path) -> Step:
    state = _STATES.get(getattr(item, "status", "completed"), StepState.FAILED)
    step = partial(Step, key=item.id[-200:], state=state)
    match item:
        case wire.MessageItem():
            return step(kind=StepKind.MESSAGE, output=item.text)
        case wire.ReasoningItem():
            return step(kind=StepKind.REASONING, output="\n\n".join(item.summary))
        case wire.CommandItem():
            output = item.aggregated_output or ""
            return step(kind=StepKind.COMMAND, input=item.command, output=output)
        case wire.FileChangeItem():
            return step(kind=StepKind.FILE_CHANGE, changes=changes_of(item, folder))
        case wire.ToolItem():
            name = item.tool if item.server == "ally" else f"{item.server}.{item.tool}"
            arguments = json.dumps(item.arguments, ensure_ascii=False)
            return step(kind=StepKind.TOOL, name=name, input=arguments, output=_result(item))
        case wire.BuiltInItem():
            given = item.model_dump(exclude={"id", "type"}, exclude_none=True)
            arguments = json.dumps(given, ensure_ascii=False)
            return step(kind=StepKind.TOOL, name=to_snake(item.type), input=arguments)
        case wire.DelegationItem():
            return step(kind=StepKind.TOOL, name=to_snake(item.tool), input=item.prompt or "")
        case wire.ActivityItem():
            return step(kind=StepKind.TOOL, name=f"subagent_{item.kind}", input=item.agent_path)


def is_blank(step: Step) -> bool:
    return step.kind in (StepKind.MESSAGE, StepKind.REASONING) and not step.output


def error_step(key: str, problem: wire.Problem) -> Step:
    words = words_of(problem)
    return Step(key=f"error-{key}", kind=StepKind.ERROR, state=StepState.FAILED, output=words)


def changes_of(item: wire.FileChangeItem, folder: Path) -> list[FileChange]:
    return [FileChange(path=_path(change, folder), diff=_hunks(change)) for change in item.changes]


def relative_path(path: str, folder: Path) -> str:
    """A path to show: relative inside the workdir, so that one outside it stands out."""
    return str(Path(path).relative_to(folder)) if folder in Path(path).parents else path


def _result(item: wire.ToolItem) -> str:
    if item.error:
        return item.error.message
    blocks = item.result.content if item.result else []
    return "\n".join(f"[{block.type}]" if block.text is None else block.text for block in blocks)


def _path(change: wire.Change, folder: Path) -> str:
    """A change's path to show. A move names both ends."""
    ends = [end for end in (change.path, change.kind.move_path) if end]
    return " → ".join(relative_path(end, folder) for end in ends)


def _hunks(change: wire.Change) -> str:
    """A change as unified hunks. For a new or a deleted file, Codex gives the bare content."""
    if change.kind.type == "update":
        return change.diff.removesuffix(f"\n\nMoved to: {change.kind.move_path}")
    if not change.diff:
        return ""
    lines = change.diff.removesuffix("\n").split("\n")
    added = change.kind.type == "add"
    header = f"@@ -0,0 +1,{len(lines)} @@" if added else f"@@ -1,{len(lines)} +0,0 @@"
    body = [("+" if added else "-") + line for line in lines]
    footer = [] if change.diff.endswith("\n") else ["\\ No newline at end of file"]
    return "\n".join([header, *body, *footer, ""])
