"""A verdict, and what came of it, in words."""

from ally.protocol.members import Language
from ally.protocol.messages import Outcome, Reason, Verdict
from ally.protocol.runs import RunState
from ally.server.agents.tables import AgentRecord
from ally.server.core.phrases import Phrase
from ally.server.runs.tables import RunRecord

_REASONS = {
    Reason.MENTIONED: Phrase("{agent} is asked by name.", "点名请求了 {agent}。"),
    Reason.DIRECT_MESSAGE: Phrase(
        "Every message in this DM wakes {agent}.", "这个私信里的每条消息都会唤醒 {agent}。"
    ),
    Reason.IN_THREAD: Phrase("{agent} takes part in this thread.", "{agent} 参与了这个话题。"),
    Reason.IN_TASK: Phrase(
        "{agent} is this task's assignee, or watches it.", "{agent} 是此任务的负责人或关注者。"
    ),
    Reason.DISPATCHED: Phrase("The task now needs {agent}.", "此任务现在需要 {agent} 处理。"),
    Reason.ANSWERED: Phrase(
        "This is a reply to {agent}, and goes to its task.",
        "这是对 {agent} 的回复，会转到它的任务中。",
    ),
    Reason.BROADCAST: Phrase(
        "Its owner's broadcast reaches {agent}.", "所有者的广播会送达 {agent}。"
    ),
    Reason.RUN_BY_OWNER: Phrase(
        "{owner} ran {agent} for this message by hand.", "{owner} 手动让 {agent} 处理了这条消息。"
    ),
    Reason.CHAIN_CONTINUED: Phrase(
        "{agent} was woken when the paused chain was continued.",
        "暂停的唤醒链继续后，{agent} 被唤醒。",
    ),
    Reason.NOT_ADDRESSED: Phrase(
        "The message is not addressed to {agent}. A mention would address it.",
        "这条消息不是发给 {agent} 的。提及它即可。",
    ),
    Reason.NOT_IN_CONVERSATION: Phrase(
        "{agent} was not a member of this channel or DM. {owner} can add it to a channel.",
        "{agent} 当时不在这个频道或私信中。{owner} 可以把它加入频道。",
    ),
    Reason.NOT_YOURS: Phrase(
        "{agent} is woken only by {owner}, and by those with whom {owner} has shared this "
        "conversation. {owner} can approve a mention once.",
        "只有 {owner} 和获其共享此对话的人能唤醒 {agent}。{owner} 可以单次批准一条提及。",
    ),
    Reason.NOT_OWNERS_REPLY: Phrase(
        "Only replies by {owner} wake {agent} without a mention.",
        "只有 {owner} 的回复能在不提及的情况下唤醒 {agent}。",
    ),
    Reason.NOT_OWNERS_BROADCAST: Phrase(
        "A broadcast wakes only the sender's own agents, and {agent} belongs to {owner}.",
        "广播只唤醒发送者自己的智能体，而 {agent} 属于 {owner}。",
    ),
    Reason.SENDER_SEALED: Phrase(
        "A sealed run wakes only sealed ones, and {agent} is not sealed here. A person can ask it.",
        "封闭的运行只能唤醒同样封闭的运行，而 {agent} 在这里没有封闭。可以由人来请求它。",
    ),
    Reason.ITSELF: Phrase("An agent never wakes itself.", "智能体不会唤醒自己。"),
    Reason.DEACTIVATED: Phrase("{agent} is deactivated.", "{agent} 已停用。"),
    Reason.MACHINE_OFFLINE: Phrase(
        "The machine of {agent} was offline, and a broadcast does not wait. A mention does.",
        "{agent} 的机器当时离线，广播不会等待。提及则会等待。",
    ),
    Reason.AUTO_WAKE_OFF: Phrase(
        "Auto-wake is off for {agent}. {owner} can run this by hand.",
        "{agent} 的自动唤醒已关闭。{owner} 可以手动运行。",
    ),
    Reason.AGENT_PAUSED: Phrase(
        "{agent} was paused for its login, and a broadcast does not wait. A mention does.",
        "{agent} 当时因登录问题暂停，广播不会等待。提及则会等待。",
    ),
    Reason.CHAIN_PAUSED: Phrase(
        "Agents have woken each other too often, so {agent} waits until whoever asked continues.",
        "智能体相互唤醒的次数过多，{agent} 要等发起人选择继续。",
    ),
    Reason.OVER_BUDGET: Phrase(
        "{agent} had spent its daily budget. {owner} can raise it, and run this by hand.",
        "{agent} 当天的预算已用完。{owner} 可以提高预算后手动运行。",
    ),
    Reason.QUEUE_FULL: Phrase(
        "The machine of {agent} had too many runs waiting. {owner} can run this by hand later.",
        "{agent} 的机器排队过多。{owner} 稍后可以手动运行。",
    ),
}

_AFTER_CURRENT = Phrase(
    "It is at work here, so this follows that run.", "它正在这里工作，这条消息排在那次运行之后。"
)
_OFFLINE = Phrase("This waits for its machine, which is offline.", "它的机器离线，正在等待上线。")
_PAUSED = Phrase("This waits until its login is mended.", "正在等待它的登录问题解决。")
_STOPPED = Phrase("This waits until {owner} starts it again.", "正在等待 {owner} 重新启动它。")
_STEERED = Phrase("This was steered into its running turn.", "这条消息已插入它正在进行的回合。")
_SILENT = Phrase("It ran, and chose not to reply.", "它已运行，但选择不回复。")
_STATES = {
    RunState.QUEUED: Phrase("Its run is queued.", "它的运行正在排队。"),
    RunState.RUNNING: Phrase("It is working.", "它正在工作。"),
    RunState.WAITING_FOR_APPROVAL: Phrase("It waits for an answer.", "它正在等待答复。"),
    RunState.WAITING_FOR_QUOTA: Phrase("It waits for its quota.", "它正在等待额度恢复。"),
    RunState.COMPLETED: Phrase("It replied.", "它已回复。"),
    RunState.FAILED: Phrase("Its run failed; a notice says why.", "运行失败，原因见通知。"),
    RunState.CANCELLED: Phrase("Its run was stopped.", "运行已被停止。"),
    RunState.EXPIRED: Phrase(
        "Its run expired before its machine took it.", "机器接手之前，运行已过期。"
    ),
}


def explain(
    language: Language, verdict: Verdict, agent: AgentRecord, owner: str, run: RunRecord | None
) -> str:
    phrases = [_REASONS[verdict.reason]]
    if verdict.outcome is Outcome.TARGETED and (progress := _progress(verdict, agent, run)):
        phrases.append(progress)
    sentences = (
        each.say(language, agent=f"@{agent.handle}", owner=f"@{owner}") for each in phrases
    )
    return ("" if language is Language.CHINESE else " ").join(sentences)


def _progress(verdict: Verdict, agent: AgentRecord, run: RunRecord | None) -> Phrase | None:
    """Say how far the woken run has got. In a preview there is no run yet."""
    if run is None or run.state is RunState.QUEUED:
        if agent.stopped:
            return _STOPPED
        if not agent.machine_online:
            return _OFFLINE
        if agent.paused:
            return _PAUSED
        if verdict.while_running:
            return _AFTER_CURRENT
    if run and run.steered_into_id:
        return _STEERED
    if run and run.state is RunState.COMPLETED and run.reply_id is None:
        return _SILENT
    return _STATES[run.state] if run else None
