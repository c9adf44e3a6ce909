"""What a conversation is told about a run, such as why it ended, in the asker's language."""

from ally.protocol.machines import ENGINE_NAMES, Engine
from ally.protocol.runs import Failure, Lapse, RunState
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.store import post_notice
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.tables import RunRecord

APPROVAL_LAPSED = "approval_lapsed"
APPROVAL_UNANSWERED = "approval_unanswered"
BRANCH_FAILED = "branch_failed"
ENGINE_CHANGED = "engine_changed"
WORKDIR_CHANGED = "workdir_changed"
QUOTA_WAIT = "quota_wait"
SERVER_ERROR = "server_error"
SESSION_LOST = "session_lost"
SESSION_RETIRED = "session_retired"
WITHDRAWN = "withdrawn"

_NOTICES: dict[str, Phrase] = {
    Failure.ENGINE_MISSING: Phrase(
        "@{agent} cannot run: {engine} is not installed on {machine}. "
        "Run `ally {install}` there, then ask again.",
        "@{agent} 无法运行：{machine} 上没有安装 {engine}。"
        "请在该机器上运行 `ally {install}`，然后再问一次。",
    ),
    Failure.ENGINE_UNSUPPORTED: Phrase(
        "@{agent} cannot run: {engine} on {machine} cannot do what this needs. "
        "Its owner can read why in the run's transcript, or give it another engine.",
        "@{agent} 无法运行：{machine} 上的 {engine} 做不到这件事。"
        "所有者可在运行记录中查看原因，或为它更换引擎。",
    ),
    Failure.ENGINE_ERROR: Phrase(
        "@{agent} stopped on an error from {engine}. "
        "Its owner can read the error in the run's transcript. Ask again to retry.",
        "@{agent} 因 {engine} 报错而停止。所有者可在运行记录中查看详情。再问一次即可重试。",
    ),
    Failure.LOGIN_MISSING: Phrase(
        "@{agent} is paused: {engine} is not logged in on {machine}. "
        "Log in there (`ally doctor` says how), then ask again.",
        "@{agent} 已暂停：{machine} 上的 {engine} 尚未登录。"
        "请在该机器上登录（`ally doctor` 会给出方法），然后再问一次。",
    ),
    Failure.KEY_REFUSED: Phrase(
        "@{agent} is paused: the model provider refused the key or login of {engine} on "
        "{machine}. Log in again there, or mend the key and resume the agent, then ask again.",
        "@{agent} 已暂停：模型服务商拒绝了 {machine} 上 {engine} 的密钥或登录。"
        "请重新登录，或修正密钥后恢复该智能体，然后再问一次。",
    ),
    Failure.QUOTA_EXHAUSTED: Phrase(
        "@{agent} stopped: its model quota is used up. Ask again once it resets or is raised.",
        "@{agent} 已停止：模型额度已用完。请在额度重置或提升后再问一次。",
    ),
    Failure.MODEL_UNREACHABLE: Phrase(
        "@{agent} could not reach its model. Check the network and the provider from {machine}, "
        "then ask again.",
        "@{agent} 无法连接模型。请检查 {machine} 的网络和模型服务，然后再问一次。",
    ),
    Failure.REGION_BLOCKED: Phrase(
        "@{agent} could not use its model: the provider does not serve the region that {machine} "
        "connects from. The login is not at fault. Check the network there, then ask again.",
        "@{agent} 无法使用模型：服务商不向 {machine} 所在的网络地区提供服务。"
        "这与登录无关。请检查该机器的网络，然后再问一次。",
    ),
    Failure.CONTEXT_FULL: Phrase(
        "@{agent} stopped: this session no longer fits in the model's context. "
        "Start another with `/new`, or ask in a new thread.",
        "@{agent} 已停止：此会话已超出模型的上下文长度。请用 `/new` 新建会话，或在新的话题中提问。",
    ),
    Failure.SESSION_BUSY: Phrase(
        "@{agent} cannot continue: its session is open in another {engine} on {machine}. "
        "Close that, or go on in a copy with `/fork`, then ask again.",
        "@{agent} 无法继续：它的会话正在 {machine} 上的另一个 {engine} 中打开。"
        "请关闭它，或用 `/fork` 在副本中继续，然后再问一次。",
    ),
    Failure.WORKDIR_REFUSED: Phrase(
        "@{agent} cannot run: {machine} could not open its workdir. "
        "Its owner can read why in the run's transcript. Ask again once that is mended.",
        "@{agent} 无法运行：{machine} 打不开它的工作目录。"
        "所有者可在运行记录中查看原因，解决后再问一次。",
    ),
    Failure.WORKDIR_MISMATCH: Phrase(
        "@{agent} cannot continue: on {machine}, its session does not belong to this workdir. "
        "Start another with `/new`.",
        "@{agent} 无法继续：在 {machine} 上，它的会话不属于这个工作目录。请用 `/new` 新建会话。",
    ),
    Failure.CAPABILITY_REFUSED: Phrase(
        "@{agent} cannot run: {machine} did not accept the server's permission to open its "
        "workdir. Run `ally login` there, then ask again.",
        "@{agent} 无法运行：{machine} 不接受服务器签发的工作目录许可。"
        "请在该机器上运行 `ally login`，然后再问一次。",
    ),
    Failure.SANDBOX_UNAVAILABLE: Phrase(
        "@{agent} cannot run: {machine} cannot seal {engine} in. "
        "Its owner can read why in the run's transcript, and `ally doctor` gives the remedy.",
        "@{agent} 无法运行：{machine} 无法把 {engine} 封闭起来。"
        "所有者可在运行记录中查看原因，`ally doctor` 会给出解决方法。",
    ),
    Failure.SETUP_FAILED: Phrase(
        "@{agent} cannot run: the project's set-up command failed on {machine}, or was not "
        "approved. Its owner can read more in the run's transcript.",
        "@{agent} 无法运行：项目的准备命令在 {machine} 上失败或未获批准。"
        "所有者可在运行记录中查看详情。",
    ),
    BRANCH_FAILED: Phrase(
        "@{agent} cannot run: the branch that it starts from could not be made ready. {why}",
        "@{agent} 无法运行：它所依赖的分支未能准备好。{why}",
    ),
    WORKDIR_CHANGED: Phrase(
        "@{agent} now works in another workdir, so it is starting a new session from a summary.",
        "@{agent} 已更换工作目录，将根据摘要开始新的会话。",
    ),
    Failure.TIMED_OUT: Phrase(
        "@{agent} ran out of time and was stopped. Its changes are kept, and Continue carries on "
        "from there.",
        "@{agent} 运行超时，已被停止。已做的改动都还在，点“继续”即可接着做。",
    ),
    APPROVAL_UNANSWERED: Phrase(
        "Nobody answered @{agent}'s request for approval, so that was not done. It stays in "
        "@{owner}'s Inbox, and allowing it carries the work on.",
        "@{agent} 的批准请求无人答复，因此该操作没有执行。"
        "请求仍在 @{owner} 的收件箱中，允许后工作会继续。",
    ),
    APPROVAL_LAPSED: Phrase(
        "@{agent}'s request for approval has lapsed. {why} Ask again if it is still wanted.",
        "@{agent} 的批准请求已失效。{why}如仍需要，请再问一次。",
    ),
    Failure.CRASHED: Phrase(
        "@{agent} crashed on each attempt. Run `ally doctor` on {machine}, then ask again.",
        "@{agent} 每次尝试都崩溃了。请在 {machine} 上运行 `ally doctor`，然后再问一次。",
    ),
    Failure.BUDGET_EXHAUSTED: Phrase(
        "@{agent} stopped: it has spent today's budget. "
        "Ask again tomorrow, or once its owner has raised the budget.",
        "@{agent} 已停止：今天的预算已用完。请明天再问，或等所有者提高预算。",
    ),
    Failure.TASK_BUDGET_EXHAUSTED: Phrase(
        "@{agent} stopped: the budget of task {why} is spent. Raise it, and the work goes on.",
        "@{agent} 已停止：任务 {why} 的预算已用完。提高预算后，工作会继续。",
    ),
    Failure.PRICE_UNKNOWN: Phrase(
        "@{agent} stopped: it cannot be held to a budget in money, since no price is known for "
        "{why}. An admin can set one under Usage, or take that budget away. Then ask again.",
        "@{agent} 已停止：{why} 没有已知的价格，无法按金额控制预算。"
        "请让管理员在“用量”中设置价格，或取消该预算，然后再问一次。",
    ),
    QUOTA_WAIT: Phrase(
        "@{agent} has used up its model quota, and will go on by itself on {until}.",
        "@{agent} 的模型额度已用完，将在 {until}自动继续。",
    ),
    ENGINE_CHANGED: Phrase(
        "@{agent} now runs on {engine}, which cannot resume its earlier session. "
        "It is starting a new one from a summary.",
        "@{agent} 已改用 {engine}，无法恢复之前的会话，将根据摘要开始新的会话。",
    ),
    RunState.EXPIRED: Phrase(
        "@{agent} waited too long for {machine}, so this request has expired. "
        "Make sure that its daemon is running and the agent is not paused, then ask again.",
        "@{agent} 等待 {machine} 太久，这条请求已过期。"
        "请确认守护进程正在运行且智能体未暂停，然后再问一次。",
    ),
    RunState.CANCELLED: Phrase("@{person} stopped @{agent}.", "@{person} 停止了 @{agent}。"),
    SERVER_ERROR: Phrase(
        "@{agent} stopped on an error in Ally's server, whose log says more. Ask again to retry.",
        "@{agent} 因 Ally 服务器出错而停止，详情见服务器日志。再问一次即可重试。",
    ),
    WITHDRAWN: Phrase(
        "@{agent} was stopped, because its request was called off or is no longer allowed.",
        "@{agent} 已被停止，因为这条请求已被取消或不再被允许。",
    ),
    SESSION_RETIRED: Phrase(
        "@{agent} cannot go on in this session. Ask again, and it starts a new one from a summary.",
        "@{agent} 无法在此会话中继续。再问一次，它会根据摘要开始新的会话。",
    ),
    SESSION_LOST: Phrase(
        "@{agent} could not resume its earlier session, "
        "so it is starting a new one from a summary of this conversation.",
        "@{agent} 无法恢复之前的会话，将根据此对话的摘要开始新的会话。",
    ),
}

# For a run that never began: its agent may well be at work on another.
_BEFORE_IT_BEGAN: dict[str, Phrase] = {
    RunState.CANCELLED: Phrase(
        "@{person} stopped a request to @{agent} before it began.",
        "@{person} 停止了一条发给 @{agent} 的请求，它尚未开始。",
    ),
    WITHDRAWN: Phrase(
        "A request to @{agent} was dropped before it began, because it no longer stands.",
        "一条发给 @{agent} 的请求已不再有效，在开始前被撤销。",
    ),
}

_OUT_OF_TIME_FOR_GOOD = Phrase(
    "@{agent} ran out of time and was stopped. Ask again to retry.",
    "@{agent} 运行超时，已被停止。再问一次即可重试。",
)
UNANSWERED_FOR_GOOD = Phrase(
    "Nobody answered @{agent}'s request for approval, so that was not done. "
    "Ask again if it is still wanted.",
    "@{agent} 的批准请求无人答复，因此该操作没有执行。如仍需要，请再问一次。",
)
LAPSES = {
    Lapse.TASK: Phrase("Its task has changed since.", "它的任务此后已有变动。"),
    Lapse.BRANCH: Phrase("Its branch has changed since.", "它的分支此后已有变动。"),
    Lapse.PERMISSION: Phrase("Its permissions have changed since.", "它的权限此后已有变动。"),
    Lapse.SESSION: Phrase("Its session can no longer be resumed.", "它的会话已无法恢复。"),
    Lapse.STOPPED: Phrase("Its run was stopped.", "它的运行已被停止。"),
    Lapse.REPLACED: Phrase("A newer request asks for the same.", "已有更新的相同请求。"),
    Lapse.AGE: Phrase("It went unanswered for too long.", "太久无人答复。"),
}

QUOTA_WAIT_OR_SWITCH = _NOTICES[QUOTA_WAIT] + Phrase(
    " Its owner can have it continue now on {others}, in a new session.",
    "所有者也可以让它立即改用 {others}，在新的会话中继续。",
)


def post_run_notice(
    tx: Transaction, run: RunRecord, code: str, phrase: Phrase | None = None, /, **blanks: str
) -> MessageRecord:
    if run.started_at is None:
        phrase = phrase or _BEFORE_IT_BEGAN.get(code)
    elif code == Failure.TIMED_OUT and not run.keeps_its_session:
        phrase = _OUT_OF_TIME_FOR_GOOD
    return _post(tx, run, run.conversation_id, code, phrase, **blanks)


def post_approval_notice(
    tx: Transaction, run: RunRecord, code: str, phrase: Phrase | None = None, /, **blanks: str
) -> MessageRecord:
    """Post a notice of an approval where the run's reply goes. It never says what was asked."""
    owner = access_member(tx, access_agent(tx, run.agent_id).owner_id)
    place_id = run.task_id or run.conversation_id
    return _post(tx, run, place_id, code, phrase, owner=owner.handle, **blanks)


def post_lapse_notice(tx: Transaction, run: RunRecord, why: Lapse) -> None:
    language = access_member(tx, run.originator_id).language
    post_approval_notice(tx, run, APPROVAL_LAPSED, why=LAPSES[why].say(language))


def _post(
    tx: Transaction, run: RunRecord, place_id: str, code: str, phrase: Phrase | None, **blanks: str
) -> MessageRecord:
    agent = access_agent(tx, run.agent_id)
    text = (phrase or _NOTICES[code]).say(
        access_member(tx, run.originator_id).language,
        agent=agent.handle,
        machine=f"`{agent.machine_name.replace('`', '')}`",
        engine=ENGINE_NAMES[agent.engine],
        install="engine list" if agent.engine is Engine.ACP else f"engine install {agent.engine}",
        **blanks,
    )
    return post_notice(tx, load_conversation(tx, place_id), code, text, run_id=run.id)
