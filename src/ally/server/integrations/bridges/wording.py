"""What a bridge says in a chat, and the addresses in the web app that it points to."""

from dataclasses import dataclass

from ally.protocol.members import Language
from ally.protocol.messages import Outsider, OutsideSource
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.tables import BridgeRecord

NOTICE = "bridge_"  # The start of the code of a bridge's own notices, which never cross it.
_NOTHING = Phrase("", "")


@dataclass(frozen=True)
class Terms:
    """What a service's users call things, which fills the blanks of those names in any phrase."""

    group: Phrase
    topic: Phrase
    languages: tuple[Language, Language]  # The likelier one first.
    command_hint: Phrase = _NOTHING


_TERMS = {
    "Feishu": Terms(
        Phrase("group", "群"), Phrase("topic", "话题"), (Language.CHINESE, Language.ENGLISH)
    ),
    "Slack": Terms(
        Phrase("Slack channel", " Slack 频道"),
        Phrase("thread", "消息列"),
        (Language.ENGLISH, Language.CHINESE),
        Phrase(
            " Slack keeps a leading `/` for itself, so mention me first, in a DM too.",
            "以 `/` 开头的消息会被 Slack 拦下，所以请先提及我，私聊中也一样。",
        ),
    ),
}
_THROUGH = {
    OutsideSource.TOKEN: Phrase("{name} (through a token)", "{name}（通过令牌）"),
    OutsideSource.HOOK: Phrase("{name} (through a hook)", "{name}（通过钩子）"),
    OutsideSource.FORGE: Phrase("{name} (through the forge)", "{name}（通过代码托管平台）"),
}
HOW_TO_LINK = Phrase(
    "I act only for people who have linked their Ally account. Get a code at {url} , "
    "or from `ally {name} link`, and send it to me in a private chat.",
    "我只为已关联 Ally 账号的人工作。请在 {url} 或用 `ally {name} link` 获取关联码，再私聊发给我。",
)
BAD_CODE = Phrase(
    "That code has expired or been used. Get a new one at {url}",
    "这个关联码已过期或已被使用。请重新获取：{url}",
)
CODE_IN_GROUP = Phrase(
    "Others can read that code here, so it is now void. Send me a new one in a private chat.",
    "这里的其他人能看到这个关联码，它已作废。请私聊发给我一个新的。",
)
LINKED = Phrase(
    "You are linked as @{person}. `/help` lists the commands.{command_hint}",
    "已关联为 @{person}。发送 `/help` 查看命令。{command_hint}",
)
USING = Phrase("This chat now talks to @{agent}.", "这个聊天现在由 @{agent} 接待。")
CHOICE = Phrase(
    "Choose an agent with `/use @handle`: {agents}", "用 `/use @名称` 选择智能体：{agents}"
)
NO_AGENT = Phrase(
    "There is no agent to talk to here yet. Add one in Ally, then choose it with `/use @handle`.",
    "这里还没有可对话的智能体。请先在 Ally 中添加，再用 `/use @名称` 选择它。",
)
NOT_BOUND = Phrase(
    "This {group} is not bound to a channel in Ally. Mention me with `/bind #channel` to bind it.",
    "这个{group}还没有绑定 Ally 的频道。请提及我并发送 `/bind #频道名` 来绑定。",
)
FOR_GROUPS = Phrase(
    "`/{name}` is for a {group}. Add me to one, and say it there.",
    "`/{name}` 不用于私聊。请把我加入一个{group}，在那里发送。",
)
HOW_TO_BIND = Phrase(
    "A {group} mirrors a channel in Ally. Write `/bind #channel`, or `/bind #channel @agent`.",
    "一个{group}只能与 Ally 的频道互为镜像。请写成 `/bind #频道名` 或 `/bind #频道名 @智能体`。",
)
GROUP_TAKEN = Phrase(
    "This {group} is bound already. `/unbind` it first.",
    "这个{group}已绑定频道。请先发送 `/unbind`。",
)
CHANNEL_TAKEN = Phrase(
    "#{channel} is mirrored in another {group} already.", "#{channel} 已镜像到另一个{group}。"
)
BOUND = Phrase(
    "This {group} now mirrors #{channel}. From now on, **everyone in this {group} sees what is "
    "said in that channel and its threads**, and what linked people say here appears there. "
    "`/unbind` ends it.",
    "这个{group}现在与 #{channel} 互为镜像。"
    "从现在起，**这里的所有人都能看到该频道及其话题中的消息**，"
    "已关联的人在这里说的话也会出现在那里。发送 `/unbind` 可解除。",
)
BOUND_NOTICE = Phrase(
    "@{person} bound this channel to {service}. Everyone in that {group} sees what is said here.",
    "@{person} 把此频道绑定到了 {service}。那个{group}里的所有人都能看到这里的消息。",
)
CONFIRM_SHARED = Phrase(
    "This {group} is shared with another organisation, whose people would see #{channel} too. "
    "To go ahead, send it again ending in `confirm`.",
    "这个{group}已与其他组织共享，对方的成员也将看到 #{channel}。"
    "如要继续，请在末尾加上 `confirm` 再发一次。",
)
NOW_SHARED = Phrase(
    "That is because it has been shared with another organisation. `/bind` begins it again.",
    "这是因为它已与其他组织共享。发送 `/bind` 可重新绑定。",
)
NO_GUESTS = Phrase(
    "I act only for full members of this {service} workspace, and not for its guests.",
    "我只为这个 {service} 工作区的正式成员工作，不为访客工作。",
)
REFUSED = Phrase(
    "The bridge to {service} needs an admin. {reason} [Its status]({url})",
    "与 {service} 的连接需要管理员处理。{reason} [查看状态]({url})",
)
UNBOUND = Phrase("This {group} no longer mirrors a channel.", "这个{group}已不再与频道互为镜像。")
UNBOUND_NOTICE = Phrase(
    "This channel is no longer mirrored in {service}.", "此频道已不再镜像到 {service}。"
)
TOPIC = Phrase("A {topic} in {service}.", "{service} 中的一个{topic}。")
UNDELIVERED = Phrase(
    "A message may not have reached {service}. {reason} [Failed deliveries]({url})",
    "有一条消息可能未送达 {service}。{reason} [查看投递失败]({url})",
)
HELP = Phrase(
    "In {service}:\n\n- `/use [@handle]` Choose this chat's agent\n"
    "- `/bind #channel [@handle]` Mirror a channel in a {group}\n- `/unbind` Stop that\n\n"
    "{command_hint}",
    "在 {service} 中：\n\n- `/use [@名称]` 选择这个聊天的智能体\n"
    "- `/bind #频道名 [@名称]` 把频道镜像到一个{group}\n- `/unbind` 解除绑定\n\n{command_hint}",
)
SAY_SOMETHING = Phrase(
    "Write your request after my name. `/help` lists the commands.",
    "请在提及我之后写下你的请求。发送 `/help` 查看命令。",
)
UNSUPPORTED = Phrase(
    "That kind of message is not supported. Send text, an image or a file.",
    "暂不支持这种消息。请发送文字、图片或文件。",
)
STALE = Phrase(
    "That command reached me too late, so I did not run it. Send it again if you still want it.",
    "这条命令送达得太晚，因此没有执行。如仍需要，请再发一次。",
)
CUT_SHORT = Phrase(
    "Ally restarted during that command. Check whether it took effect before sending it again.",
    "Ally 在执行这条命令时重启了。再次发送前，请先确认它是否已生效。",
)
BROKE = Phrase(
    "Ally's server failed on that message, and its log says why. Please send it again.",
    "Ally 服务器处理这条消息时出错，详情见服务器日志。请再发一次。",
)
CONFIRM_BROADCAST = Phrase(
    "That would wake all your agents there. To go ahead, send it again ending in `confirm`.",
    "这会唤醒你在该频道的所有智能体。如要继续，请在末尾加上 `confirm` 再发一次。",
)
FILE_LOST = Phrase("{name} did not come through. {reason}", "{name} 未能传入。{reason}")
WORKING = Phrase("On it.", "收到，正在处理。")
ANSWERED_PRIVATELY = Phrase("I answered in our private chat.", "已私聊回复你。")
SOMEONE = Phrase("Someone in {service}", "{service} 中的某人")
UNREADABLE = Phrase("(a message that could not be read)", "（一条无法读取的消息）")
HOW_TO_ANSWER = Phrase("To answer, reply to this message.", "回复这条消息即可答复。")
NOT_AN_ANSWER = Phrase(
    "That did not reach @{agent}. To send it as your answer on #{number}, reply to the decision "
    "request itself, or use its card in your private chat with me.",
    "这条消息没有交给 @{agent}。要答复 #{number}，请直接回复那条决策请求，或使用与我私聊中的卡片。",
)
NOT_ADDRESSED = Phrase(
    "That did not reach @{agent}. To answer its question, mention it.",
    "这条消息没有交给 @{agent}。要回答它的问题，请提及它。",
)
AWAITS_OWNER = Phrase(
    "@{agent} waits for an answer, and has asked for it privately.",
    "@{agent} 正在等待答复，已私下发出请求。",
)
TASK_OPENED = Phrase("The work goes on in [{task}]({url}).", "工作已转到 [{task}]({url})。")
TASK_ANSWERED = Phrase(
    "@{agent} answered in [{task}]({url}).", "@{agent} 已在 [{task}]({url}) 中回复。"
)
REPLACED = Phrase(
    "The work has changed since this card. A new one follows.",
    "这张卡片发出后，工作又有了更改。请看下面的新卡片。",
)
OPEN = Phrase("Open in Ally", "在 Ally 中打开")


def say(bridge: BridgeRecord, language: Language, phrase: Phrase, **blanks: object) -> str:
    """Say a phrase in the terms of a bridge's service."""
    terms = _TERMS[bridge.service]
    return phrase.say(
        language,
        service=bridge.service,
        group=terms.group.say(language),
        topic=terms.topic.say(language),
        command_hint=terms.command_hint.say(language),
        **blanks,
    ).strip()


def bilingually(bridge: BridgeRecord, phrase: Phrase, **blanks: object) -> str:
    """Say a phrase in both languages, for someone whose language is not known."""
    languages = _TERMS[bridge.service].languages
    return "\n\n".join(say(bridge, each, phrase, **blanks) for each in languages)


def settings_url(tx: Transaction, bridge: BridgeRecord) -> str:
    return f"{tx.settings.url}/settings/{bridge.service.lower()}"


def conversation_url(tx: Transaction, conversation_id: str) -> str:
    return f"{tx.settings.url}/c/{conversation_id}"


def inbox_url(tx: Transaction) -> str:
    return f"{tx.settings.url}/inbox"


def name_outsider(language: Language, outsider: Outsider) -> str:
    return _THROUGH[outsider.source].say(language, name=outsider.name)
