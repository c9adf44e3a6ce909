"""What an approval's card says of its request."""

from collections.abc import Iterator

from ally.protocol.allowances import SettingName, lines_by_setting
from ally.protocol.base import spelled_out
from ally.protocol.members import Language
from ally.protocol.runs import ApprovalKind, ApprovalRequest
from ally.server.core.phrases import Phrase

_IN_FOLDER = Phrase("In {folder}", "目录：{folder}")
_SUBAGENT = Phrase("Asked by its subagent {name}", "由其子智能体 {name} 发起")
_OUTSIDE = Phrase(
    "This would run outside the sandbox, with its owner's rights.",
    "该命令将在沙箱之外、以智能体所有者的权限运行。",
)
_HOST = Phrase(
    "It wants to reach {host}\nAllowing it once lasts until this run ends.",
    "它请求访问 {host}\n允许一次后，在本次运行结束前都有效。",
)
_PREFIX = Phrase(
    "If always allowed, any command that starts like this leaves the sandbox unasked:\n{prefix}",
    "如果始终允许，以下列内容开头的命令都无需询问即可在沙箱之外运行：\n{prefix}",
)
_INTRODUCTIONS = {
    ApprovalKind.SETUP: Phrase(
        "This is the set-up command in ally.toml. Where no sandbox holds it, it has your rights.",
        "这是 ally.toml 中的初始化命令。没有沙箱时，它会以你的权限运行。",
    ),
    ApprovalKind.SETTINGS: Phrase(
        "ally.toml needs your approval. An agent can edit that file, so allow only what you want. "
        "Your approval lasts while the setting stays there.",
        "ally.toml 需要你的批准。智能体也能修改该文件，请只允许你需要的设置。"
        "只要设置仍在文件中，批准就一直有效。",
    ),
}
_MEANINGS: dict[str, Phrase] = {
    SettingName.CONFINE: Phrase(
        "Runs go without Ally's sandbox, and can read your keys and Ally's data. "
        "Sealed runs and untrusted guests' stay in it.",
        "运行将不受 Ally 沙箱的限制，可以读取你的密钥和 Ally 的数据。"
        "密封运行和未受信任的访客运行仍在沙箱中。",
    ),
    SettingName.NETWORK: Phrase(
        "Commands can reach these hosts without asking.", "命令无需询问即可访问这些主机。"
    ),
    SettingName.SANDBOX: Phrase(
        "Sealed runs go without a sandbox, and can reach the machine's files.",
        "密封运行将没有沙箱保护，可以访问机器上的文件。",
    ),
    SettingName.INPUTS: Phrase(
        "Sealed runs can read these folders.", "密封运行可以读取这些文件夹。"
    ),
    SettingName.SETUP: Phrase(
        "This runs in each new worktree, with the rights of the agent's commands.",
        "该命令会在每个新的工作树中运行，权限与智能体的命令相同。",
    ),
    SettingName.COPY: Phrase(
        "These are copied into each worktree, where agents can read them.",
        "这些文件会复制到每个工作树中，智能体可以读取。",
    ),
    SettingName.CHECK: Phrase(
        "This checks each task's work, in the sandbox.", "该命令会在沙箱中检查每个任务的成果。"
    ),
    SettingName.PREVIEW: Phrase(
        "This serves a task's preview, from the sandbox.", "该命令会在沙箱中提供任务的预览。"
    ),
    SettingName.TEARDOWN: Phrase(
        "This runs in the sandbox before a worktree is removed.",
        "删除工作树之前，该命令会在沙箱中运行。",
    ),
    SettingName.UNCONFINED: Phrase(
        "The sandbox does not work here, so these commands, and the code of agents that they "
        "start, run as you.",
        "沙箱在这台机器上不可用，因此这些命令以及它们启动的智能体代码都会以你的身份运行。",
    ),
}


def describe_request(language: Language, request: ApprovalRequest, *, always: bool) -> str:
    """Describe an approval request. `always` is whether the reader may allow it for the project."""
    parts = list(_parts(language, request))
    if always and request.prefix:
        parts.append(_PREFIX.say(language, prefix=request.prefix))
    return spelled_out("\n\n".join(filter(None, parts)))


def _parts(language: Language, request: ApprovalRequest) -> Iterator[str]:
    yield request.subagent and _SUBAGENT.say(language, name=request.subagent)
    if request.kind in _INTRODUCTIONS:
        yield _INTRODUCTIONS[request.kind].say(language)
    elif request.kind is ApprovalKind.COMMAND and request.folder:
        yield _OUTSIDE.say(language)
    yield request.reason
    yield request.host and _HOST.say(language, host=request.host)
    if request.kind is ApprovalKind.SETTINGS:
        for name, lines in lines_by_setting(request.command).items():
            meaning = [_MEANINGS[name].say(language)] if name in _MEANINGS else []
            yield "\n".join([*meaning, *lines])
    else:
        yield request.command
    yield request.folder and _IN_FOLDER.say(language, folder=request.folder)
    yield from (f"{change.path}\n{change.diff}" for change in request.changes)
    yield from ("\n· ".join([each.text, *each.options]) for each in request.questions)
