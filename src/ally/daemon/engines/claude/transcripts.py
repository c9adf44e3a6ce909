"""Parsing a transcript that Claude Code has stored: one JSON object to a line."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.changes import change_of
from ally.daemon.engines.stored import StoredStep, prompt_step
from ally.protocol.runs import Step, StepKind, StepState

RESPONSE_SECONDS = 600

# The adapter's, through which Ally and editors drive Claude Code.
_ADAPTER = "sdk-ts"
# What Claude Code itself puts in a user's message.
_INJECTED = re.compile(
    r"(?s)<(system-reminder|task-notification|command-message|local-command-\w+|bash-std\w+)>"
    r".*?</\1>|\[Request interrupted by user[^\]]*\]|</?(command-name|command-args|bash-input)>"
)


class Block(BaseModel):
    type: str
    text: str = ""
    thinking: str = ""
    id: str = ""
    name: str = ""
    input: dict[str, Any] = {}
    tool_use_id: str = ""
    content: Any = ""
    is_error: bool | None = None


class _Message(BaseModel):
    content: str | list[Block] = ""
    stop_reason: str | None = None


class _Attachment(BaseModel):
    type: str = ""
    command_mode: str = Field("", alias="commandMode")
    prompt: str | list[Block] = ""


class Line(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)

    type: str
    uuid: str
    timestamp: datetime
    cwd: str = ""
    entrypoint: str = ""
    forked_from: object = None
    is_meta: bool = False
    is_compact_summary: bool = False
    is_api_error_message: bool = False
    message: _Message = Field(default_factory=_Message)
    attachment: _Attachment = Field(default_factory=_Attachment)

    @property
    def may_go_on(self) -> bool:
        """Whether a tool call follows, or still could. A line may be stored before its end."""
        if self.message.stop_reason:
            return self.message.stop_reason == "tool_use"
        return abs(time.time() - self.timestamp.timestamp()) < RESPONSE_SECONDS

    @property
    def prompt(self) -> str:
        """What a person typed, also while the model worked. Empty for any other line."""
        if (self.attachment.type, self.attachment.command_mode) == ("queued_command", "prompt"):
            blocks = _blocks(self.attachment.prompt)
        elif self.type == "user" and not (self.is_meta or self.is_compact_summary):
            blocks = _blocks(self.message.content)
        else:
            return ""
        typed = _text_of(each for each in blocks if each.type != "tool_result")
        return _INJECTED.sub("", typed).strip()


def lines_in(path: Path) -> Iterator[Line]:
    """Yield a transcript's messages. Other lines, and one that is half written, are passed over."""
    with path.open("rb") as file:
        for raw in file:
            if b'"uuid"' in raw:
                # Pydantic's own parser refuses the lone surrogates that a cut output can leave.
                with suppress(ValueError):
                    whole = json.dumps(json.loads(raw), ensure_ascii=False)
                    yield Line.model_validate_json(whole.encode(errors="replace"))


def steps_in(path: Path, folder: Path) -> list[StoredStep]:
    lines = list(lines_in(path))
    blocks = (block for line in lines for block in _blocks(line.message.content))
    results = {block.tool_use_id: block for block in blocks if block.type == "tool_result"}
    return [
        StoredStep(
            step,
            line.timestamp,
            foreign=bool(line.forked_from) or line.entrypoint == _ADAPTER,
            ends_turn=line.message.stop_reason == "end_turn",
            is_narration=line.may_go_on,
        )
        for line in lines
        for step in _steps_of(line, results, folder)
    ]


def _steps_of(line: Line, results: dict[str, Block], folder: Path) -> Iterator[Step]:
    if prompt := line.prompt:
        yield prompt_step(line.uuid, prompt)
    if line.type != "assistant":
        return
    said = StepKind.ERROR if line.is_api_error_message else StepKind.MESSAGE
    for number, block in enumerate(_blocks(line.message.content)):
        if block.type == "tool_use":
            yield _call_of(block, results.get(block.id), folder).step(folder)
        elif text := (block.text or block.thinking).strip():
            kind = said if block.text else StepKind.REASONING
            yield Step(key=f"{line.uuid}-{number}", kind=kind, state=StepState.DONE, output=text)


def _call_of(use: Block, result: Block | None, folder: Path) -> Call:
    call = Call(use.id, use.name, kind="execute" if use.name == "Bash" else "other")
    call.input = use.input
    if result:
        call.status = "failed" if result.is_error else "completed"
        call.output = _output_of(result)
    match use.input:
        case {"file_path": str(path), "old_string": str(old), "new_string": str(new)}:
            call.proposed = [change_of(path, old, new, folder)]
        case {"file_path": str(path), "content": str(new)}:
            call.proposed = [change_of(path, "", new, folder)]
    return call


def _output_of(result: Block) -> str:
    try:
        return _text_of(_blocks(_Message(content=result.content or "").content))
    except ValueError:
        return json.dumps(result.content, ensure_ascii=False)


def _blocks(content: str | list[Block]) -> list[Block]:
    return [Block(type="text", text=content)] if isinstance(content, str) else content


def _text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(each.text if each.type == "text" else f"[{each.type}]" for each in blocks)
