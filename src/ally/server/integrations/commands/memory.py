"""The chat command that shows and changes the memory of an agent's project."""

import re
from itertools import groupby

from ally.protocol.errands.memory import ReadMemory, SettleMemoryLoss
from ally.protocol.memory import MAX_ENTRY_CHARACTERS, Memory, MemoryChange
from ally.protocol.sessions import CommandAnswer
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.phrases import Phrase, as_text
from ally.server.integrations.commands.call import Call, number_in
from ally.server.runs.memory.access import access_memory
from ally.server.runs.memory.loss import LOST

ARGUMENTS = "[add TEXT | edit N TEXT | forget N | restore]"
_USAGE = f"/memory {ARGUMENTS}"

# Chinese needs no space after the verb.
_TYPED = re.compile(
    r"(?P<show>show|查看|)"
    r"|(?P<restore>restore|恢复)"
    r"|(?:add\s|添加|记住)[\s:：]*+(?P<add>.+)"
    r"|(?:edit\s|修改)\s*(?P<edit>#?[0-9]+)[\s:：]*+(?P<text>[^0-9\s].*|(?<![0-9]).+)"
    r"|(?:forget\s|忘记|删除)\s*(?P<forget>\S+)",
    re.DOTALL | re.IGNORECASE,
)

_EMPTY = Phrase("@{agent} remembers nothing yet.", "@{agent} 还没有任何记忆。")
_HOW = Phrase(
    "Change it with `/memory add TEXT`, `/memory edit N TEXT` or `/memory forget N`.",
    "可以用 `/memory 添加 内容`、`/memory 修改 N 内容` 或 `/memory 忘记 N` 来更改。",
)
_FAILED = Phrase("The latest digest failed: {why}", "最近一次整理失败：{why}")
_RESTORED = Phrase(
    "Memory is restored. Entries that came back: {count}.", "记忆已恢复，共找回 {count} 条。"
)
_FORGOT = Phrase("Forgot: {text}", "已忘记：{text}")
_REMEMBERED = Phrase("Remembered: {text}", "已记住：{text}")


async def memory(call: Call) -> CommandAnswer:
    typed = _TYPED.fullmatch(call.rest)
    if typed is None:
        raise Invalid("bad_command", f"Write it as `{_USAGE}`.")
    number, text = typed["edit"] or typed["forget"], typed["add"] or typed["text"]
    if text and len(text) > MAX_ENTRY_CHARACTERS:
        raise Invalid("bad_command", f"An entry has at most {MAX_ENTRY_CHARACTERS} characters.")
    agent = await call.agent()
    if agent.owner_id != (await call.caller.identify()).member_id:
        raise Forbidden("owner_only", f"Only the owner of @{agent.handle} can see its memory.")
    own = await access_memory(call.caller, agent.project_id)
    if typed["show"] is not None:
        return CommandAnswer(text=_listing(call, agent.handle, await own.ask(ReadMemory)))
    if typed["restore"]:
        loss = await own.ask(SettleMemoryLoss, restore=True)
        return CommandAnswer(text=call.say(_RESTORED, count=str(loss.entries)))
    change = await own.change(forget=number and str(number_in(number, _USAGE)), remember=text)
    return CommandAnswer(text=_confirmation(call, change))


def _listing(call: Call, handle: str, shown: Memory) -> str:
    parts = []
    for subject, entries in groupby(shown.entries, lambda entry: entry.subject):
        parts += [f"**{as_text(subject)}**"] if subject else []
        parts += ["\n".join(f"{entry.number}. {as_text(entry.text)}" for entry in entries)]
    parts = parts or [call.say(_EMPTY, agent=handle)]
    if shown.loss:
        parts.append(call.say(LOST, agent=handle))
    if shown.digest.failure:
        parts.append(call.say(_FAILED, why=as_text(shown.digest.failure)))
    return "\n\n".join([*parts, call.say(_HOW)])


def _confirmation(call: Call, change: MemoryChange) -> str:
    done = [(_FORGOT, change.forgotten), (_REMEMBERED, change.added)]
    return "\n\n".join(call.say(said, text=as_text(entry.text)) for said, entry in done if entry)
