"""The cards: one for each inbox entry, as it stands now, and the list of sessions."""

from collections.abc import Iterator

from ally.protocol.base import spelled_out
from ally.protocol.inbox import InboxItem, InboxKind
from ally.protocol.members import Language
from ally.protocol.messages import Message
from ally.protocol.runs import Decision, Question
from ally.protocol.sessions import Session
from ally.protocol.workdirs import Branch
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.tables import InboxRecord
from ally.server.chat.messages.addresses import name_target
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.outbound.approval_text import describe_request
from ally.server.integrations.bridges.outbound.work_rows import OF_WORK, shown_branches, work_row
from ally.server.integrations.bridges.outgoing import (
    Button,
    ButtonAction,
    Card,
    Form,
    OnEntry,
    Resume,
    Row,
)
from ally.server.integrations.bridges.splitting import PART_BYTES, weight
from ally.server.integrations.commands.sessions import UNTITLED
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.approvals import approvals_where, project_decider
from ally.server.runs.notices import LAPSES
from ally.server.runs.queries import load_run
from ally.server.runs.tables import ApprovalRecord, approvals
from ally.server.tasks.today.inbox import show_items

EXCERPT = 1500
MOST_OPTIONS = 10
LABEL_LENGTH = 40  # Of other people's text on a button.

_TITLES = {
    InboxKind.MENTION: Phrase("{who} mentioned you", "{who} 提到了你"),
    InboxKind.REFUSED_MENTION: Phrase("{who} asks for your agent", "{who} 想使用你的智能体"),
    InboxKind.BLOCKED_WAKE: Phrase("A wake by {who} is held", "{who} 的一次唤醒被拦下"),
    InboxKind.APPROVAL: Phrase("{who} needs your approval", "{who} 需要你的批准"),
    InboxKind.QUESTION: Phrase("{who} has a question", "{who} 有问题要问你"),
    InboxKind.FAILED_RUN: Phrase("A run of {who} failed", "{who} 的运行失败了"),
    InboxKind.CHAIN_PAUSED: Phrase("A chain of wakes is paused", "唤醒链已暂停"),
    InboxKind.SCHEDULE_HALTED: Phrase("A scheduled task has halted", "定时任务已停止"),
    InboxKind.HOOK_HALTED: Phrase("A hook has halted", "钩子已停止"),
    InboxKind.ASSIGNMENT: Phrase("{who} assigned you a task", "{who} 给你分配了任务"),
    InboxKind.REVIEW_REQUEST: Phrase("{who} asks for your review", "{who} 请你评审"),
    InboxKind.CHANGES_REQUESTED: Phrase("{who} requested changes", "{who} 要求修改"),
    InboxKind.BLOCKER: Phrase("{who} is blocked", "{who} 遇到了阻碍"),
    InboxKind.DECISION_REQUEST: Phrase("{who} needs a decision", "{who} 需要你做决定"),
    InboxKind.STALLED: Phrase("A task has stalled", "任务已停滞"),
    InboxKind.NOT_COMMITTED: Phrase("Work could not be committed", "工作未能提交"),
    InboxKind.UNMERGED: Phrase("Work is not merged yet", "工作尚未合并"),
    InboxKind.FORGE_LOGIN: Phrase("Your forge login does not work", "代码托管平台的登录已失效"),
    InboxKind.BRIDGE_REFUSED: Phrase("A chat service refuses Ally", "聊天服务拒绝了 Ally"),
    InboxKind.PULL_REQUEST: Phrase("A pull request needs you", "有拉取请求需要你处理"),
    InboxKind.WITHHELD: Phrase("Text from a stranger is withheld", "陌生人的文字已被扣留"),
    InboxKind.SUBTASK: Phrase("A subtask has news", "子任务有新进展"),
}
_ANY_ENTRY = Phrase("From {who}", "来自 {who}")
_LABELS = {
    ButtonAction.ALLOW_ONCE: Phrase("Allow once", "允许一次"),
    ButtonAction.ALLOW_SESSION: Phrase("Allow for this session", "本会话内允许"),
    ButtonAction.ALLOW_PROJECT: Phrase("Always allow for this project", "在本项目中始终允许"),
    ButtonAction.DENY: Phrase("Deny", "拒绝"),
    ButtonAction.ANSWER: Phrase("Answer", "回答"),
    ButtonAction.REPLY: Phrase("Reply", "回复"),
    ButtonAction.APPROVE: Phrase("Approve", "通过"),
    ButtonAction.REQUEST_CHANGES: Phrase("Request changes", "要求修改"),
    ButtonAction.RUN: Phrase("Run it once", "运行一次"),
    ButtonAction.CONTINUE: Phrase("Continue", "继续"),
    ButtonAction.DISMISS: Phrase("Mark as done", "标为已处理"),
}
# What a button alone does for an entry. Any other kind takes a typed reply.
_BUTTON_ACTIONS = {
    InboxKind.REFUSED_MENTION: [ButtonAction.RUN],
    InboxKind.BLOCKED_WAKE: [ButtonAction.RUN],
    InboxKind.CHAIN_PAUSED: [ButtonAction.CONTINUE],
    InboxKind.FAILED_RUN: [],
    InboxKind.SCHEDULE_HALTED: [],
    InboxKind.HOOK_HALTED: [],
    InboxKind.BRIDGE_REFUSED: [],
}
_DECISIONS = {
    Decision.ALLOW_ONCE: Phrase("Allowed by @{who}.", "@{who} 已允许。"),
    Decision.ALLOW_SESSION: Phrase(
        "Allowed for the session by @{who}.", "@{who} 已在本会话内允许。"
    ),
    Decision.ALLOW_PROJECT: Phrase(
        "Always allowed for the project by @{who}.", "@{who} 已在本项目中始终允许。"
    ),
    Decision.DENY: Phrase("Denied by @{who}.", "@{who} 已拒绝。"),
}
_ANSWERED = Phrase("Answered by @{who}.", "@{who} 已回答。")
_LAPSED = Phrase("Nobody answered in time, or the run ended.", "无人及时答复，或运行已结束。")
_OVERDUE = Phrase(
    "Nobody answered in time, so this was not done. Allowing it now carries the work on.",
    "无人及时答复，因此该操作没有执行。现在允许，工作就会继续。",
)
_HAS_LAPSED = Phrase("This has lapsed. ", "该请求已失效。")
DONE = Phrase("Done.", "已处理。")
_TOO_LONG = Phrase(
    "This is too long to show whole, so it can be allowed only in Ally.",
    "内容太长，无法完整显示，因此只能在 Ally 中批准。",
)
_ALLOW = Phrase("Allow", "允许")
_ALWAYS = Phrase("{label}: {prefix}", "{label}：{prefix}")
_YOUR_WORDS = Phrase("Your words", "你的意见")
_SESSIONS = Phrase("Sessions of @{who}", "@{who} 的会话")
_CURRENT = Phrase(" (current)", "（当前）")
_RESUME = Phrase("Continue {number}", "继续会话 {number}")


def entry_card(tx: Transaction, actor: Actor, entry: InboxRecord) -> Card:
    [item] = show_items(tx, actor, [entry])
    language, who = actor.language, _sender(tx, actor, item)
    place = load_conversation(tx, item.task_id or entry.conversation_id)
    where = [name_target(tx, actor, place), *([item.task.title] if item.task else [])]
    branches: list[Branch] = []
    if approval := approval_of(tx, entry):
        rows, form = _approval(tx, language, entry, approval)
    else:
        task = item.task if entry.kind in OF_WORK else None
        branches = shown_branches(tx, actor, task.id) if task else []
        work = [work_row(actor, entry, task, each) for each in branches] if task else []
        head = branches[0].head if branches else None
        done = [] if work else [Row(text=DONE.say(language))]
        controls, form = (done, None) if entry.done else _controls(tx, language, entry, head)
        if form and len(work) == 1:
            work[0], form = _merge_in_form(work[0], form)
        rows = [*_excerpt(item.message), *work, *controls]
    return Card(
        title=_TITLES.get(entry.kind, _ANY_ENTRY).say(language, who=who),
        rows=[*(Row(text=text) for text in where), *rows],
        form=form,
        link_label=wording.OPEN.say(language),
        url=wording.inbox_url(tx),
        heads="" if entry.done else " ".join(each.head or "" for each in branches),
    )


def session_card(
    tx: Transaction, actor: Actor, conversation_id: str, sessions: list[Session]
) -> Card:
    language, agent_id = actor.language, sessions[0].agent_id

    def row(session: Session) -> Row:
        title = f"{session.number}. {session.title or UNTITLED.say(language)}"
        here = session.current and session.conversation_id == conversation_id
        text = f"{title}{_CURRENT.say(language) if here else ''}\n{session.last_result[:200]}"
        place = {"person_id": actor.member_id, "conversation_id": conversation_id}
        resume = Resume(**place, agent_id=agent_id, number=session.number)
        button = Button(label=_RESUME.say(language, number=session.number), action=resume)
        return Row(text=text.strip(), buttons=[] if here or session.archived else [button])

    conversation = load_conversation(tx, conversation_id)
    return Card(
        title=_SESSIONS.say(language, who=access_member(tx, agent_id).handle),
        rows=[Row(text=name_target(tx, actor, conversation)), *map(row, sessions)],
        link_label=wording.OPEN.say(language),
        url=wording.conversation_url(tx, conversation.home_id),
    )


def approval_of(tx: Transaction, entry: InboxRecord) -> ApprovalRecord | None:
    found = approvals_where(tx, approvals.c.id == entry.approval_id) if entry.approval_id else []
    return found[0] if found else None


def _sender(tx: Transaction, actor: Actor, item: InboxItem) -> str:
    if item.message and item.message.outsider:
        return wording.name_outsider(actor.language, item.message.outsider)
    return f"@{access_member(tx, item.from_id).handle}"


def _excerpt(message: Message | None) -> Iterator[Row]:
    if message and (text := message.text):
        yield Row(text=text if len(text) <= EXCERPT else f"{text[:EXCERPT]} …")


def _controls(
    tx: Transaction, language: Language, entry: InboxRecord, head: str | None
) -> tuple[list[Row], Form | None]:
    if entry.kind is InboxKind.UNMERGED:  # Only merging or discarding settles it.
        return [], None
    if entry.kind in _BUTTON_ACTIONS:
        continues = (
            entry.kind is InboxKind.FAILED_RUN and load_run(tx, entry.run_id or "").continuable
        )
        deeds = [ButtonAction.CONTINUE] if continues else _BUTTON_ACTIONS[entry.kind]
        return [Row(buttons=_buttons(language, entry, *deeds, ButtonAction.DISMISS))], None
    review = entry.kind is InboxKind.REVIEW_REQUEST
    actions = (
        (ButtonAction.APPROVE, ButtonAction.REQUEST_CHANGES)
        if review
        else (ButtonAction.REPLY, ButtonAction.DISMISS)
    )
    buttons = _buttons(language, entry, *actions, head=head)
    return [], Form(labels=[_YOUR_WORDS.say(language)], buttons=buttons)


def _merge_in_form(row: Row, form: Form) -> tuple[Row, Form]:
    """Move the button that merges beside the other verdicts, where it is given what was typed."""
    merges = [
        each
        for each in row.buttons
        if isinstance(each.action, OnEntry) and each.action.deed is ButtonAction.MERGE
    ]
    others = [each for each in row.buttons if each not in merges]
    return Row(text=row.text, buttons=others), Form(
        labels=form.labels, buttons=merges + form.buttons
    )


def _approval(
    tx: Transaction, language: Language, entry: InboxRecord, approval: ApprovalRecord
) -> tuple[list[Row], Form | None]:
    """Build the rows and the form of an approval's card.

    Nobody is asked to allow what they cannot see whole.
    """
    request = approval.request
    always = project_decider(tx, load_run(tx, approval.run_id), approval) == entry.person_id
    text = describe_request(language, request, always=always)
    whole = weight(text) <= PART_BYTES
    rows = [Row(text=text if whole else f"{text[:EXCERPT]} …")]
    if not approval.pending:
        return [*rows, Row(text=_outcome(tx, language, approval))], None
    if approval.overdue:
        rows.append(Row(text=_OVERDUE.say(language)))
    if not whole:
        deny = _buttons(language, entry, ButtonAction.DENY)
        return [*rows, Row(text=_TOO_LONG.say(language), buttons=deny)], None
    if not request.questions:
        return [*rows, Row(buttons=_decisions(language, entry, approval, always=always))], None
    labels = [question.text[:80] for question in request.questions]
    form = Form(
        labels=labels, buttons=_buttons(language, entry, ButtonAction.ANSWER, ButtonAction.DENY)
    )
    return [*rows, Row(buttons=_options(entry, request.questions))], form


def _decisions(
    language: Language, entry: InboxRecord, approval: ApprovalRecord, *, always: bool
) -> list[Button]:
    request = approval.request
    actions = (
        ButtonAction.ALLOW_ONCE,
        ButtonAction.ALLOW_SESSION,
        ButtonAction.ALLOW_PROJECT,
        ButtonAction.DENY,
    )
    once, session, project, deny = _buttons(language, entry, *actions)
    if request.is_about_settings:
        return [once.model_copy(update={"label": _ALLOW.say(language)}), deny]
    if approval.overdue:
        return [once, deny]
    if prefix := spelled_out(request.prefix):
        start = prefix if len(prefix) <= LABEL_LENGTH else f"{prefix[:LABEL_LENGTH]}…"
        label = _ALWAYS.say(language, label=project.label, prefix=start)
        project = project.model_copy(update={"label": label})
    return [once, session, project, deny] if always else [once, session, deny]


def _outcome(tx: Transaction, language: Language, approval: ApprovalRecord) -> str:
    if approval.overdue and approval.lapse:
        return (_HAS_LAPSED + LAPSES[approval.lapse]).say(language)
    if approval.answer is None or approval.decider_id is None:
        return _LAPSED.say(language)
    phrase = _ANSWERED if approval.answer.answers else _DECISIONS[approval.answer.decision]
    return phrase.say(language, who=access_member(tx, approval.decider_id).handle)


def _options(entry: InboxRecord, questions: list[Question]) -> list[Button]:
    """Make a button for each option of a question, if it is the only question."""
    options = questions[0].options[:MOST_OPTIONS] if len(questions) == 1 else []
    return [
        Button(
            label=label[:LABEL_LENGTH],
            action=OnEntry(entry_id=entry.id, deed=ButtonAction.ANSWER, option=number),
        )
        for number, label in enumerate(options)
    ]


def _buttons(
    language: Language, entry: InboxRecord, *actions: ButtonAction, head: str | None = None
) -> list[Button]:
    """Make a button for each action. The first stands out, unless a branch's own does."""
    return [
        Button(
            label=_LABELS[deed].say(language),
            action=OnEntry(entry_id=entry.id, deed=deed, head=head),
            primary=deed is actions[0] and head is None,
        )
        for deed in actions
    ]
