"""The chat command that says what each of a person's projects is doing.

Like every command's answer, it goes to whoever typed it and is posted nowhere.
"""

from ally.protocol.reports import ProjectState, ProjectStatus
from ally.protocol.sessions import CommandAnswer
from ally.server.core.errors import Invalid
from ally.server.core.phrases import Phrase, as_text
from ally.server.integrations.commands.call import Call
from ally.server.tasks.reports.overview import get_overview

_NONE = Phrase(
    "You have no project. Run `ally setup` in a project's folder.",
    "你还没有项目。请在项目文件夹中运行 `ally setup`。",
)
_PROJECT = Phrase("- **{name}** on {machine}: {state}.", "- **{name}**（{machine}）：{state}。")
_RUNS = Phrase(" Runs: {count}.", "运行：{count}。")
_BLOCKED = Phrase(" Blocked or stalled tasks: {count}.", "受阻或停滞的任务：{count}。")
_UNMERGED = Phrase(" Unmerged tasks: {count}.", "未合并的任务：{count}。")
_STATES = {
    ProjectState.OFFLINE: Phrase("offline", "离线"),
    ProjectState.WAITING_FOR_APPROVAL: Phrase("waiting for approval", "等待批准"),
    ProjectState.BUSY: Phrase("busy", "忙碌"),
    ProjectState.BLOCKED: Phrase("blocked", "受阻"),
    ProjectState.IDLE: Phrase("idle", "空闲"),
}


async def projects(call: Call) -> CommandAnswer:
    if call.rest:
        raise Invalid("bad_command", "Write it as `/projects`.")
    found = (await call.caller.read(get_overview)).items
    return CommandAnswer(text="\n".join(_line(call, each) for each in found) or call.say(_NONE))


def _line(call: Call, status: ProjectStatus) -> str:
    name, machine = as_text(status.project.name), as_text(status.machine_name)
    line = call.say(_PROJECT, name=name, machine=machine, state=call.say(_STATES[status.state]))
    lists = (
        (_RUNS, status.runs),
        (_BLOCKED, status.blocked_tasks),
        (_UNMERGED, status.unmerged_tasks),
    )
    return line + "".join(call.say(phrase, count=len(each)) for phrase, each in lists if each)
