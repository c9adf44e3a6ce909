"""The chat commands that look at work under way, start a review, or stop."""

from pydantic import ValidationError

from ally.protocol.agents import AgentState
from ally.protocol.conversations import ConversationKind
from ally.protocol.machines import ENGINE_NAMES
from ally.protocol.reviews import NewCodeReview, ReviewTarget, Scope
from ally.protocol.sessions import CommandAnswer
from ally.protocol.usage import dollars
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import top_level_of
from ally.server.chat.conversations.queries import is_in
from ally.server.core.errors import Invalid, NotFound
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.commands.call import Call, number_in
from ally.server.people.actors import Actor, Lineage
from ally.server.people.tables import members
from ally.server.runs.queries import runs_where
from ally.server.runs.sessions.current import find_current
from ally.server.runs.stop import cancel_run
from ally.server.runs.tables import LIVE, runs
from ally.server.runs.usage.queries import used_today
from ally.server.runs.usage.wording import cost_in_words
from ally.server.tasks.access import tasks_where
from ally.server.tasks.reports.wording import task_lines
from ally.server.tasks.reviews.request import start_review
from ally.server.tasks.tables import CLOSED
from ally.server.tasks.tables import tasks as task_table

LISTED = 20
_REVIEW_USAGE = "/review [branch NAME | commit SHA | task N]"
_STOP_USAGE = "/stop [task N]"

_REVIEWING = Phrase(
    "@{agent} reviews it in a session of its own, and posts the findings here.",
    "@{agent} 将在独立的会话中评审，并把结果发到这里。",
)
_STOPPED = Phrase("Stopped {agents}.", "已停止 {agents}。")
_STOPPED_WAITING = Phrase(
    "Stopped what was waiting for {agents}.", "已停止等待 {agents} 处理的请求。"
)
_NOTHING_RUNS = Phrase("Nothing of yours is running here.", "这里没有你的运行。")
_NO_AGENTS = Phrase("No agent is in this conversation.", "这个对话里没有智能体。")
_NO_TASKS = Phrase("This board has no open task.", "这个看板没有未完成的任务。")
_AGENT = Phrase("- **@{agent}**: {state}, on {engine}.", "- **@{agent}**：{state}，使用 {engine}。")
_SESSION = Phrase(" Session {number}, mode {mode}.", "会话 {number}，模式 {mode}。")
_COST = Phrase(" Cost: {cost}.", "费用：{cost}。")
_SPENT = Phrase(" Tokens today: {spent}.", "今日 token：{spent}。")
_OFFLINE = Phrase("its machine is offline", "机器离线")
_STATES = {
    AgentState.IDLE: Phrase("idle", "空闲"),
    AgentState.QUEUED: Phrase("queued", "排队中"),
    AgentState.WORKING: Phrase("working", "工作中"),
    AgentState.WAITING: Phrase("waiting for a person", "等待答复"),
    AgentState.PAUSED: Phrase("paused for its login", "因登录问题暂停"),
    AgentState.STOPPED: Phrase("stopped", "已停止"),
}


async def review(call: Call) -> CommandAnswer:
    def start(tx: Transaction, actor: Actor) -> CommandAnswer:
        agent = call.find_agent(tx, actor)
        new = NewCodeReview(agent_id=agent.id, target=_target(tx, call))
        run = start_review(tx, actor, call.conversation.id, new)
        return CommandAnswer(text=call.say(_REVIEWING, agent=agent.handle), run_id=run.id)

    return await call.caller.write(start)


async def stop(call: Call) -> CommandAnswer:
    def cancel(tx: Transaction, actor: Actor) -> CommandAnswer:
        here = [runs.c.conversation_id == _place_to_stop(tx, call), runs.c.state.in_(LIVE)]
        if call.handle:
            here.append(runs.c.agent_id == call.find_agent(tx, actor).id)
        stopped, began = {}, False
        for run in runs_where(tx, *here):
            agent = access_agent(tx, run.agent_id)
            if actor.member_id in (run.originator_id, agent.owner_id):
                stopped[f"@{agent.handle}"] = cancel_run(tx, actor, run.id)
                began |= run.started_at is not None
        done = _STOPPED if began else _STOPPED_WAITING
        return call.answer(done if stopped else _NOTHING_RUNS, agents=", ".join(stopped))

    return await call.caller.write(cancel)


async def status(call: Call) -> CommandAnswer:
    def read(tx: Transaction, actor: Actor) -> str:
        here = (is_in(top_level_of(tx, call.conversation)), members.c.active)
        found = (
            [call.find_agent(tx, actor)] if call.handle else agents_where(tx, *here, limit=LISTED)
        )
        return "\n".join(_status(tx, actor, call, agent) for agent in found)

    return CommandAnswer(text=await call.caller.read(read) or call.say(_NO_AGENTS))


async def tasks(call: Call) -> CommandAnswer:
    def read(tx: Transaction, actor: Actor) -> str:
        on_board = task_table.c.home_id == call.conversation.home_id
        found = tasks_where(tx, on_board, task_table.c.status.not_in(CLOSED))
        return task_lines(tx, call.language, found[::-1])

    return CommandAnswer(text=await call.caller.read(read) or call.say(_NO_TASKS))


def _target(tx: Transaction, call: Call) -> ReviewTarget:
    """Parse what `/review` is to review. In a task's discussion, the default is the task."""
    scope, _, ref = call.rest.partition(" ")
    if not scope and call.conversation.kind is ConversationKind.TASK:
        return ReviewTarget(scope=Scope.TASK, ref=call.conversation.id)
    if scope == Scope.TASK:
        return ReviewTarget(scope=Scope.TASK, ref=_task_id(tx, call, ref, _REVIEW_USAGE))
    try:
        return ReviewTarget(scope=scope or Scope.UNCOMMITTED, ref=ref.strip() or None)
    except ValidationError:
        raise Invalid("bad_command", f"Write it as `{_REVIEW_USAGE}`.") from None


def _place_to_stop(tx: Transaction, call: Call) -> str:
    if not call.rest:
        return call.conversation.id
    return _task_id(tx, call, call.rest.removeprefix("task"), _STOP_USAGE)


def _task_id(tx: Transaction, call: Call, word: str, usage: str) -> str:
    number = task_table.c.number == number_in(word.strip(), usage)
    for task in tasks_where(tx, task_table.c.home_id == call.conversation.home_id, number):
        return task.id
    raise NotFound("task")


def _status(tx: Transaction, actor: Actor, call: Call, agent: AgentRecord) -> str:
    state = call.say(_STATES[agent.state] if agent.machine_online else _OFFLINE)
    engine = " ".join(filter(None, (ENGINE_NAMES[agent.engine], as_text(agent.model or ""))))
    line = call.say(_AGENT, agent=agent.handle, state=state, engine=engine)
    if agent.owner_id != actor.member_id:
        return line
    if session := find_current(tx, agent, call.conversation.id, Lineage(actor.member_id)):
        mode = session.mode or agent.mode or "default"
        line += call.say(_SESSION, number=session.number, mode=mode)
    budget = f" / {agent.daily_token_budget:,}" if agent.daily_token_budget else ""
    used = used_today(tx, agent.id, agent.owner_id)
    line += call.say(_SPENT, spent=f"{used.tokens.total:,}{budget}")
    if used.tokens.total or agent.daily_cost_budget:
        limit = f" / {dollars(agent.daily_cost_budget)}" if agent.daily_cost_budget else ""
        line += call.say(_COST, cost=cost_in_words(used.cost, actor.language) + limit)
    return line
