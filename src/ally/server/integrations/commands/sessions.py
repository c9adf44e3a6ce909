"""The chat commands for sessions and modes."""

from collections.abc import Awaitable

from ally.protocol.agents import Mode
from ally.protocol.sessions import (
    CommandAnswer,
    NewSession,
    Origin,
    Placement,
    Session,
    SessionChange,
    SessionFilter,
    SessionState,
)
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.phrases import Phrase, annotated, as_text, plain
from ally.server.integrations.commands.call import Call, number_in
from ally.server.runs.sessions import choose, engine, queries
from ally.server.runs.sessions.tables import title_from

LISTED = 10
CONFIRM = "confirm"

_STARTED = Phrase(
    "Session {number} of @{agent} begins with your next message.",
    "@{agent} 的会话 {number} 将从你的下一条消息开始。",
)
_LIST = Phrase("Sessions of @{agent}:", "@{agent} 的会话：")
_NONE = Phrase("@{agent} has no such sessions yet.", "@{agent} 还没有这样的会话。")
_HOW = Phrase("`/resume N` continues one here.", "用 `/resume N` 在这里继续其中一个。")
_INCOMPLETE = Phrase(
    "Sessions begun in the terminal may be missing: {why}", "终端里开始的会话可能未列出：{why}"
)
_RESUMED = Phrase("Session {number} continues here: {title}", "会话 {number} 已在这里继续：{title}")
_FORKED = Phrase(
    "Session {number}, a copy of {source}, continues here.",
    "已在这里继续会话 {number}，它是会话 {source} 的副本。",
)
_UNCONFIRMED = Phrase(
    "Session {number} is from elsewhere, and what it knows may reach those who read here. "
    "To go ahead: `/{command} @{agent} {number} confirm`",
    "会话 {number} 来自别处，它知道的内容可能被这里的读者看到。"
    "如要继续：`/{command} @{agent} {number} confirm`",
)
_ARCHIVED = Phrase(
    "Session {number} is archived. `/restore {number}` brings it back.",
    "会话 {number} 已归档。`/restore {number}` 可以恢复它。",
)
_RESTORED = Phrase(
    "Session {number} is restored. `/resume {number}` continues it.",
    "会话 {number} 已恢复。`/resume {number}` 可以继续它。",
)
_RENAMED = Phrase("Session {number} is now: {title}", "会话 {number} 已更名为：{title}")
_MODE = Phrase(
    "Session {number} of @{agent} is in mode **{mode}**.",
    "@{agent} 的会话 {number} 处于 **{mode}** 模式。",
)
_MODES = Phrase(" The modes are: {modes}.", "可选模式：{modes}。")
UNTITLED = Phrase("Untitled", "未命名")
_HERE = Phrase("current", "当前")
_ELSEWHERE = Phrase("in another conversation", "在其他对话中")
_MARKS = {
    Origin.TERMINAL: Phrase("from the terminal", "来自终端"),
    Origin.FORK: Phrase("a fork", "副本"),
    SessionState.RUNNING: Phrase("running", "运行中"),
    SessionState.WAITING: Phrase("waiting for a person", "等待答复"),
}


async def new(call: Call) -> CommandAnswer:
    agent = await call.agent()
    asked = NewSession(agent_id=agent.id, title=_title(call.rest) if call.rest else None)
    session = await call.caller.write(choose.start_session, call.conversation.id, asked)
    return call.answer(_STARTED, number=session.number, agent=agent.handle)


async def sessions(call: Call) -> CommandAnswer:
    if call.rest not in ("", "archived"):
        raise Invalid("bad_command", "Write it as `/sessions`, or `/sessions archived`.")
    agent = await call.agent()
    asked = SessionFilter(archived=bool(call.rest), limit=LISTED)
    page = await engine.list_sessions(call.caller, agent.id, asked)
    parts = [call.say(_LIST if page.items else _NONE, agent=agent.handle)]
    if page.items:
        parts += ["\n".join(_line(call, each) for each in page.items), call.say(_HOW)]
    if page.terminal_problem:
        parts.append(call.say(_INCOMPLETE, why=page.terminal_problem.message))
    return CommandAnswer(text="\n\n".join(parts), sessions=page.items)


async def resume(call: Call) -> CommandAnswer:
    word, placement = _placed(call)
    source = await _numbered(call, word, "/resume N")
    resuming = call.caller.write(choose.resume_session, source.id, placement)
    return await _once_confirmed(call, "resume", source, resuming, _RESUMED)


async def fork(call: Call) -> CommandAnswer:
    word, placement = _placed(call)
    source = await (_numbered(call, word, "/fork N") if word else _current(call))
    forking = engine.fork_session(call.caller, source.id, placement)
    return await _once_confirmed(call, "fork", source, forking, _FORKED)


async def archive(call: Call) -> CommandAnswer:
    session = await (_numbered(call, call.rest, "/archive N") if call.rest else _current(call))
    await engine.change_session(call.caller, session.id, SessionChange(archived=True))
    return call.answer(_ARCHIVED, number=session.number)


async def restore(call: Call) -> CommandAnswer:
    session = await _numbered(call, call.rest, "/restore N")
    await engine.change_session(call.caller, session.id, SessionChange(archived=False))
    return call.answer(_RESTORED, number=session.number)


async def rename(call: Call) -> CommandAnswer:
    change = SessionChange(title=_title(call.rest))
    session = await engine.change_session(call.caller, (await _current(call)).id, change)
    return call.answer(_RENAMED, number=session.number, title=as_text(session.title))


async def mode(call: Call) -> CommandAnswer:
    modes: dict[str, Mode | None] = {**{each.value: each for each in Mode}, "default": None}
    if call.rest and call.rest.lower() not in modes:
        raise Invalid("bad_mode", f"The modes are: {', '.join(modes)}.")
    agent, session = await call.agent(), await _current(call)
    if call.rest:
        change = SessionChange(mode=modes[call.rest.lower()])
        session = await engine.change_session(call.caller, session.id, change)
    return call.answer(
        _MODE if call.rest else _MODE + _MODES,
        number=session.number,
        agent=agent.handle,
        mode=session.mode or agent.mode or "default",
        modes=", ".join(modes),
    )


async def _once_confirmed(
    call: Call, command: str, source: Session, placing: Awaitable[Session], done: Phrase
) -> CommandAnswer:
    try:
        session = await placing
    except Conflict as refused:
        if refused.code != "move_unconfirmed":
            raise
        agent = (await call.agent()).handle
        return call.answer(_UNCONFIRMED, number=source.number, command=command, agent=agent)
    title = as_text(session.title) or call.say(UNTITLED)
    return call.answer(done, number=session.number, source=source.number, title=title)


async def _current(call: Call) -> Session:
    agent = await call.agent()
    return await call.caller.write(choose.current_or_first, call.conversation.id, agent.id)


async def _numbered(call: Call, word: str, usage: str) -> Session:
    number, agent = number_in(word, usage), await call.agent()
    return await call.caller.read(queries.get_numbered, agent.id, number)


def _placed(call: Call) -> tuple[str, Placement]:
    placement = Placement(conversation_id=call.conversation.id, confirm=call.rest.endswith(CONFIRM))
    return call.rest.removesuffix(CONFIRM).strip(), placement


def _title(text: str) -> str:
    if title := title_from("".join(each if each.isprintable() else " " for each in text)):
        return title
    raise Invalid("bad_command", "Give a title after the command.")


def _line(call: Call, session: Session) -> str:
    marks = [_MARKS[each] for each in (session.state, session.origin) if each in _MARKS]
    if session.conversation_id not in (None, call.conversation.id):
        marks.insert(0, _ELSEWHERE)
    elif session.current:
        marks.insert(0, _HERE)
    line = f"- **{session.number}** {as_text(session.title) or call.say(UNTITLED)}"
    result = as_text(title_from(plain(session.last_result)))
    return annotated(call.language, line, map(call.say, marks), result)
