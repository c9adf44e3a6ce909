"""The chat commands, and what typing one means."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ally.protocol.members import Language
from ally.protocol.sessions import CommandAnswer, CommandInfo
from ally.server.chat.conversations.access import access_conversation
from ally.server.core.errors import Invalid
from ally.server.core.phrases import Phrase
from ally.server.integrations.commands import memory, projects, reports, schedules, sessions, work
from ally.server.integrations.commands.call import Call
from ally.server.people.callers import Caller

_TYPED = re.compile(r"[/／](?P<name>\w+)(?:\s*[@＠﹫](?P<handle>\S+))?(?P<rest>.*)", re.DOTALL)
_NAMING = Phrase(
    "With several agents here, name one after the command: `/new @ally`.",
    "这里有多个智能体时，在命令后指明一个：`/new @ally`。",
)


@dataclass(frozen=True)
class ChatCommand:
    run: Callable[[Call], Awaitable[CommandAnswer]]
    arguments: str
    purpose: Phrase


async def run_command(caller: Caller, conversation_id: str, text: str) -> CommandAnswer:
    actor, conversation = await caller.read(
        lambda tx, actor: (actor, access_conversation(tx, actor, conversation_id))
    )
    typed = _TYPED.fullmatch(text.strip())
    if typed is None or not is_command(text):
        raise Invalid("unknown_command", "There is no such command. `/help` lists them.")
    call = Call(caller, actor.language, conversation, typed["handle"], typed["rest"].strip())
    return await COMMANDS[typed["name"].lower()].run(call)


def is_command(text: str) -> bool:
    """Whether a text is a chat command. A path such as `/new/file.txt` is not one."""
    typed = _TYPED.fullmatch(text.strip())
    return bool(typed and typed["name"].lower() in COMMANDS and not typed["rest"][:1].strip())


def describe_commands(language: Language) -> list[CommandInfo]:
    return [
        CommandInfo(name=name, arguments=each.arguments, purpose=each.purpose.say(language))
        for name, each in COMMANDS.items()
    ]


async def _help(call: Call) -> CommandAnswer:
    lines = (
        f"- `{f'/{each.name} {each.arguments}'.strip()}` {each.purpose}"
        for each in describe_commands(call.language)
    )
    return CommandAnswer(text="\n".join([*lines, "", call.say(_NAMING)]))


COMMANDS = {
    "new": ChatCommand(sessions.new, "[title]", Phrase("Start a new session", "开始新的会话")),
    "sessions": ChatCommand(
        sessions.sessions, "[archived]", Phrase("List recent sessions", "列出最近的会话")
    ),
    "resume": ChatCommand(
        sessions.resume, "N", Phrase("Continue a session here", "在这里继续会话")
    ),
    "fork": ChatCommand(
        sessions.fork, "[N]", Phrase("Go on in a copy of one", "在会话的副本中继续")
    ),
    "rename": ChatCommand(sessions.rename, "title", Phrase("Name this session", "为当前会话命名")),
    "archive": ChatCommand(sessions.archive, "[N]", Phrase("Put a session away", "归档会话")),
    "restore": ChatCommand(sessions.restore, "N", Phrase("Bring one back", "恢复已归档的会话")),
    "mode": ChatCommand(
        sessions.mode,
        "[fast | balanced | deep | planner | builder | reviewer | default]",
        Phrase("Show or set this session's mode", "查看或设置当前会话的模式"),
    ),
    "review": ChatCommand(
        work.review,
        "[branch NAME | commit SHA | task N]",
        Phrase("Get an independent review", "进行独立评审"),
    ),
    "stop": ChatCommand(
        work.stop,
        "[task N]",
        Phrase("Stop your runs here, or in a task", "停止你在这里或某个任务中的运行"),
    ),
    "status": ChatCommand(work.status, "", Phrase("See what agents are doing", "查看智能体的状态")),
    "projects": ChatCommand(
        projects.projects,
        "",
        Phrase("See what all your projects are doing", "查看你所有项目的状态"),
    ),
    "tasks": ChatCommand(work.tasks, "", Phrase("List open tasks", "列出未完成的任务")),
    "memory": ChatCommand(
        memory.memory, memory.ARGUMENTS, Phrase("See or change its memory", "查看或更改记忆")
    ),
    "schedules": ChatCommand(
        schedules.schedules,
        schedules.ARGUMENTS,
        Phrase("List or manage scheduled tasks", "列出或管理定时任务"),
    ),
    "report": ChatCommand(
        reports.report, "[weekly]", Phrase("Sum up this channel or task", "汇总此频道或任务")
    ),
    "help": ChatCommand(_help, "", Phrase("List the commands", "列出所有命令")),
}
