"""Verbs refuse in English. These are the refusals that a chat can meet, in Chinese."""

from ally.protocol.members import Language
from ally.server.core.errors import Refused
from ally.server.people.actors import Actor

# What a bridge refuses by itself is worded already, and has a code that is not here.
_CHINESE = {
    "already_firing": "该定时任务正在运行，或正在排队。",
    "already_resolved": "该请求已被处理，或已过期。",
    "archived": "此频道已归档，恢复后才能发言。",
    "bad_command": "命令的写法不对。发送 `/help` 查看用法。",
    "bad_mode": "可选模式：fast、balanced、deep、planner、builder、reviewer、default。",
    "broadcast_not_allowed": "@all 和 @online 只能在频道主线中使用。请点名提及智能体。",
    "engine_unsupported": "该引擎不支持此操作。",
    "holds_credential": "其中似乎含有密钥或密码，记忆不会保存它们。请改为说明它存放在哪里。",
    "machine_busy": "机器正忙，请稍后重试。",
    "machine_offline": "机器已离线。请在那台机器上运行 `ally start`。",
    "machine_silent": "机器没有及时响应，请重试。",
    "memory_full": "记忆已满。请先删除一些条目。",
    "message_too_long": "消息过长，请将其余内容作为文件发送。",
    "no_such_entry": "记忆中没有这一条，它可能已被修改。",
    "not_found": "内容不存在，或你无权查看。",
    "not_in_conversation": "该智能体不在此对话中。",
    "not_in_review": "此任务已不在评审中。",
    "not_yours": "只有发起人或智能体的所有者可以执行此操作。",
    "other_engine": "该会话属于另一个引擎。请先把智能体的引擎改回去。",
    "nothing_to_remember": "项目只能记住主机或命令前缀，且不能来自未受信任的访客运行。",
    "owner_only": "只有该智能体的所有者可以执行此操作。",
    "rate_limited": "请求过于频繁，请稍后重试。",
    "schedule_cancelled": "该定时任务已取消，请新建一个。",
    "session_archived": "该会话已归档，请先恢复。",
    "session_busy": "该会话正在别处打开。请先在那里关闭，或创建副本。",
    "session_empty": "该会话尚未开始。请先给智能体发条消息。",
    "session_public": "该会话读过其他人的消息，而智能体现在是私有的，因此不能继续。",
    "session_running": "该会话正在工作。请停止它的运行，或等它结束。",
    "too_many_agents": "一条消息提及的智能体过多，请减少一些。",
    "unknown_agent": "没有叫这个名字的智能体。",
    "which_agent": "请在命令后指明智能体，例如 `/new @ally`。",
    "workdir_mismatch": "该会话属于另一个工作目录，不能在这里继续。",
}


def word_refusal(refused: Refused, person: Actor | None) -> str:
    chinese = person is not None and person.language is Language.CHINESE
    return _CHINESE.get(refused.code, refused.message) if chinese else refused.message
