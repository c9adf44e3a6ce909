"""As much of Codex's messages as Ally reads. Hidden reasoning has no field here."""

from datetime import UTC, datetime
from pathlib import PurePath

from pydantic import BaseModel, ConfigDict, Field, JsonValue
from pydantic.alias_generators import to_camel


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True, hide_input_in_errors=True)


class Named(Wire):
    id: str


class Initialized(Wire):
    user_agent: str


class Account(Wire):
    account: JsonValue = None
    requires_openai_auth: bool


class Provider(BaseModel):
    env_key: str | None = None


class ShellPolicy(BaseModel):
    inherit: str | None = None
    exclude: list[str] | None = None
    set: dict[str, str] | None = None


class Config(BaseModel):
    """The owner's configuration, whose keys are spelled as in config.toml."""

    model_config = ConfigDict(protected_namespaces=())

    model_provider: str | None = None
    model_providers: dict[str, Provider] | None = None
    mcp_servers: dict[str, JsonValue] | None = None
    model_reasoning_summary: str | None = None
    model_instructions_file: str | None = None
    shell_environment_policy: ShellPolicy | None = None


class ConfigRead(Wire):
    config: Config


class Skill(Wire):
    path: PurePath
    enabled: bool = True


class SkillsIn(Wire):
    skills: list[Skill]


class SkillsListed(Wire):
    data: list[SkillsIn]


class CommandResult(Wire):
    exit_code: int
    stderr: str = ""


class Spawn(BaseModel):
    parent_thread_id: str
    agent_path: str | None = None
    agent_nickname: str | None = None


class Thread(Named):
    name: str | None = None
    preview: str = ""
    path: str | None = None
    originator: str | None = None
    thread_source: str | None = None
    parent_thread_id: str | None = None
    cwd: str = ""
    created_at: int = 0
    updated_at: int | None = None
    source: JsonValue = None
    model: str | None = None

    @property
    def spawn(self) -> Spawn | None:
        """Its parent and its name, if it is a subagent."""
        match self.source:
            case {"subAgent": {"thread_spawn": dict(spawn)}}:
                return Spawn.model_validate(spawn)
        return None

    @property
    def archived(self) -> bool:
        """Whether it is archived, which shows only in the path of its file."""
        return "archived_sessions" in PurePath(self.path or "").parts[-2:]

    @property
    def used_at(self) -> datetime | None:
        return datetime.fromtimestamp(self.updated_at, UTC) if self.updated_at else None


class ThreadOpened(Wire):
    thread: Thread
    model: str | None = None
    active_permission_profile: Named | None = None


class ThreadRead(Wire):
    thread: Thread


class Listing(Wire):
    data: list[dict[str, JsonValue]]
    next_cursor: str | None = None


class TurnOpened(Wire):
    turn: Named


class Problem(Wire):
    message: str
    additional_details: str | None = None
    codex_error_info: JsonValue = None


class TurnResult(Wire):
    id: str
    status: str
    error: Problem | None = None


class ChangeKind(BaseModel):
    type: str
    move_path: str | None = None


class Change(Wire):
    path: str
    kind: ChangeKind
    diff: str


class Block(Wire):
    type: str = ""
    text: str | None = None


class ToolResult(Wire):
    content: list[Block] = Field(default_factory=list)


class AsyncQuestion(Wire):
    """A question that the model asks without waiting for the answer."""

    title: str
    options: list[str] | None = None


class InputItem(Named):
    """A message to the model, at the moment when the turn takes it in."""

    client_id: str | None = None


class MessageItem(Named):
    text: str
    phase: str | None = None
    delivery: str | None = None
    questions: list[AsyncQuestion] | None = None

    @property
    def asks_async(self) -> bool:
        return self.delivery == "async" and bool(self.questions)


class ReasoningItem(Named):
    summary: list[str] = Field(default_factory=list)


class CommandItem(Named):
    status: str
    command: str
    aggregated_output: str | None = None


class FileChangeItem(Named):
    status: str
    changes: list[Change]


class ToolItem(Named):
    status: str
    server: str
    tool: str
    arguments: JsonValue = None
    result: ToolResult | None = None
    error: Problem | None = None


class BuiltInItem(Named):
    """A use of one of Codex's own small tools, each of which fills in one of these fields."""

    type: str
    query: str | None = None
    path: str | None = None


class SleepItem(Named):
    """A pause, which new input ends."""


class ImageItem(Named):
    """A generated image. Its `result` is a PNG in Base64."""

    status: str
    revised_prompt: str | None = None
    result: str = ""


class DelegationItem(Named):
    """A call of a tool for subagents. In Codex's second version of them, it names none."""

    status: str
    tool: str
    prompt: str | None = None
    receiver_thread_ids: list[str] = Field(default_factory=list)


class ActivityItem(Named):
    """An event about a subagent, in Codex's second version of them."""

    kind: str
    agent_thread_id: str
    agent_path: str


Item = (
    MessageItem
    | ReasoningItem
    | CommandItem
    | FileChangeItem
    | ToolItem
    | BuiltInItem
    | SleepItem
    | ImageItem
    | DelegationItem
    | ActivityItem
)

_ITEMS: dict[object, type[Item]] = {
    "agentMessage": MessageItem,
    "reasoning": ReasoningItem,
    "commandExecution": CommandItem,
    "fileChange": FileChangeItem,
    "mcpToolCall": ToolItem,
    "webSearch": BuiltInItem,
    "imageView": BuiltInItem,
    "sleep": SleepItem,
    "imageGeneration": ImageItem,
    "collabAgentToolCall": DelegationItem,
    "subAgentActivity": ActivityItem,
}


def known_item(raw: dict[str, JsonValue]) -> Item | None:
    kind = _ITEMS.get(raw.get("type"))
    return kind.model_validate(raw) if kind else None


class AnyEvent(Wire):
    thread_id: str | None = None


class ItemEvent(Wire):
    item: dict[str, JsonValue]


class Status(Wire):
    type: str
    active_flags: list[str] = Field(default_factory=list)


class StatusEvent(Wire):
    status: Status


class Usage(Wire):
    input_tokens: int = 0
    cached_input_tokens: int = 0
    cache_write_input_tokens: int = 0
    output_tokens: int = 0


class ThreadUsage(Wire):
    total: Usage
    last: Usage


class UsageEvent(Wire):
    thread_id: str
    turn_id: str
    token_usage: ThreadUsage


class Window(Wire):
    used_percent: float
    resets_at: int | None = None


class Limits(Wire):
    primary: Window | None = None
    secondary: Window | None = None


class LimitsEvent(Wire):
    rate_limits: Limits


class TextDelta(Wire):
    delta: str


class ErrorEvent(Wire):
    error: Problem
    will_retry: bool = False


class Rerouted(Wire):
    turn_id: str = ""
    from_model: str
    to_model: str


class McpStatus(Wire):
    name: str
    status: str
    error: str | None = None


class TurnEvent(Wire):
    thread_id: str
    turn: TurnResult


class RequestResolved(Wire):
    request_id: int | str


class CommandApproval(Wire):
    command: str | None = None
    cwd: str | None = None
    reason: str | None = None


class FileChangeApproval(Wire):
    item_id: str
    reason: str | None = None


class Option(Wire):
    label: str


class BlockingQuestion(Named):
    question: str
    options: list[Option] | None = None


class UserInput(Wire):
    questions: list[BlockingQuestion]


class ElicitationMeta(BaseModel):
    codex_approval_kind: str | None = None
    tool_name: str = ""
    tool_params: JsonValue = None


class Elicitation(Wire):
    server_name: str
    message: str = ""
    meta: ElicitationMeta | None = Field(None, alias="_meta")
