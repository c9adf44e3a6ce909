"""What a card says of a task's unmerged work, and the buttons that move that work on."""

from collections.abc import Iterator

from ally.protocol.base import spelled_out
from ally.protocol.entries import Status
from ally.protocol.inbox import InboxKind
from ally.protocol.members import Language
from ally.protocol.tasks import Task
from ally.protocol.workdirs import Branch, BranchState, CheckState, Diff
from ally.server.chat.inbox.tables import InboxRecord
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.outgoing import Button, ButtonAction, OnEntry, Row
from ally.server.integrations.bridges.splitting import PART_BYTES, Block, weight
from ally.server.people.actors import Actor
from ally.server.tasks.delivery.access import list_branches

OF_WORK = (InboxKind.REVIEW_REQUEST, InboxKind.UNMERGED)
MOST_NAMED = 10
MOST_COMMAND_BYTES = PART_BYTES // 4
MOST_DIFF_BYTES = 5 * PART_BYTES

_SUMMARY = Phrase(
    "{name} at {commit} · files changed: {changed_files} · +{additions} −{deletions}",
    "{name}，提交 {commit} · 更改了 {changed_files} 个文件 · +{additions} −{deletions}",
)
_CHECKS = {
    CheckState.RUNNING: Phrase("Its check is running.", "正在检查。"),
    CheckState.PASSED: Phrase("Its check passed.", "检查已通过。"),
    CheckState.FAILED: Phrase("Its check failed.", "检查未通过。"),
    CheckState.SKIPPED: Phrase("Its check was skipped.", "已跳过检查。"),
    CheckState.UNAPPROVED: Phrase(
        "Its check has commands that the project's owner has not approved.",
        "检查中有项目所有者尚未批准的命令。",
    ),
}
_STATES = {
    BranchState.MERGING: Phrase("It is being merged into {into}.", "正在合并到 {into}。"),
    BranchState.MERGED: Phrase("It is merged into {into}.", "已合并到 {into}。"),
    BranchState.DISCARDED: Phrase("It was discarded.", "已放弃。"),
}
_BASE = Phrase("its base branch", "基础分支")
_CONFLICTS = Phrase("It has conflicts in: {files}", "以下文件有冲突：{files}")
_LEFT_OUT = Phrase("A merge leaves out: {files}", "合并不会包含：{files}")
_APPROVES = Phrase("Merging approves them:\n{command}", "合并即表示批准它们：\n{command}")
_ON_FORGE = Phrase("Merge its pull request: {url}", "请合并它的拉取请求：{url}")
_SHOW = Phrase("Show the changes", "查看更改")
_APPROVE_AND_MERGE = Phrase("Approve and merge", "批准并合并")
_MERGE = Phrase("Merge", "合并")
_RESOLVE = Phrase("Resolve with the agent", "让智能体解决")
_NOT_SHOWN = Phrase(
    "Some of the changes are not shown here. [Ally has the rest]({url}).",
    "有些更改未在这里显示。[在 Ally 中查看其余部分]({url})。",
)


def shown_branches(tx: Transaction, actor: Actor, task_id: str) -> list[Branch]:
    """List one branch for each piece of a task's work: of clones that share it, the actor's own."""
    found = list_branches(tx, actor, task_id).items
    heads = {branch.id: branch.head for branch in found}
    by_head: dict[str, Branch] = {}
    for branch in sorted(found, key=lambda each: not _delivers(actor, each)):
        newest = heads.get(branch.superseded_by or branch.id)
        has_work = branch.changed_files or branch.conflicts or branch.state in _STATES
        if branch.head and branch.head == newest and has_work:
            by_head.setdefault(branch.head, branch)
    return list(by_head.values())


def work_row(actor: Actor, entry: InboxRecord, task: Task, branch: Branch) -> Row:
    lines = list(_lines(actor.language, branch))
    if entry.done or branch.state in _STATES:
        return Row(text=spelled_out("\n".join(lines)))

    def button(label: Phrase, deed: ButtonAction, approve: str | None = None) -> Button:
        seen = {"branch_id": branch.id, "head": branch.head, "approve": approve}
        action = OnEntry(entry_id=entry.id, deed=deed, **seen)
        primary = deed is not ButtonAction.SHOW_CHANGES
        return Button(label=label.say(actor.language), action=action, primary=primary)

    buttons = [button(_SHOW, ButtonAction.SHOW_CHANGES)]
    if branch.state is BranchState.CONFLICT:
        at_work = task.status is Status.IN_PROGRESS and not task.stalled
        buttons += [] if at_work else [button(_RESOLVE, ButtonAction.RESOLVE)]
    elif branch.url:
        lines.append(_ON_FORGE.say(actor.language, url=branch.url))
    elif _delivers(actor, branch) and not (branch.parent_id or branch.not_committed):
        unapproved, fingerprint = branch.check and branch.check.unapproved, None
        own = branch.owner_id == actor.member_id
        if unapproved and own and weight(unapproved.command) <= MOST_COMMAND_BYTES:
            lines.append(_APPROVES.say(actor.language, command=unapproved.command))
            fingerprint = unapproved.fingerprint
        label = _APPROVE_AND_MERGE if task.status is Status.IN_REVIEW else _MERGE
        buttons.append(button(label, ButtonAction.MERGE, fingerprint))
    return Row(text=spelled_out("\n".join(lines)), buttons=buttons)


def describe_changes(language: Language, branch: Branch, diff: Diff, url: str) -> str:
    """Write a branch's diff as Markdown, with as many whole files as a chat can bear."""
    parts, room = [as_text(_summary(language, branch))], MOST_DIFF_BYTES
    cut = diff.more_files > 0
    for file in diff.files:
        path = f"{file.old_path} → {file.path}" if file.old_path else file.path
        shown = [f"**{as_text(spelled_out(path))}** +{file.additions} −{file.deletions}"]
        hunks = spelled_out(file.diff.rstrip("\n"))
        fits = weight(hunks) <= room
        shown += [Block(hunks, "diff").markdown] if hunks and fits else []
        cut = cut or file.truncated or file.binary or not fits
        if room > 0:
            parts += shown
            room -= sum(map(weight, shown))
    return "\n\n".join([*parts, *[_NOT_SHOWN.say(language, url=url)] * cut])


def _lines(language: Language, branch: Branch) -> Iterator[str]:
    yield _summary(language, branch)
    if branch.state in _STATES:
        into = branch.into if branch.into and not branch.parent_id else _BASE.say(language)
        yield _STATES[branch.state].say(language, into=into)
        return
    if branch.check and branch.check.head == branch.head:
        yield _CHECKS[branch.check.state].say(language)
    if branch.refusal:
        yield branch.refusal.message
    elif branch.conflicts:
        yield _CONFLICTS.say(language, files=_some(branch.conflicts))
    if branch.left_out:
        yield _LEFT_OUT.say(language, files=_some(branch.left_out))
    if branch.not_committed:
        yield branch.not_committed


def _summary(language: Language, branch: Branch) -> str:
    return _SUMMARY.say(language, commit=(branch.head or "")[:7], **vars(branch))


def _some(paths: list[str]) -> str:
    return ", ".join([*paths[:MOST_NAMED], *["…"] * (len(paths) > MOST_NAMED)])


def _delivers(actor: Actor, branch: Branch) -> bool:
    return actor.member_id in (branch.owner_id, *branch.maintainer_ids)
