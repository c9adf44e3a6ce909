"""An attempt's prompt: who woke the agent, and what its session has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, true

from ally.protocol.agents import Permission
from ally.protocol.entries import Action
from ally.protocol.link.orders import Image
from ally.protocol.memory import PromptMessage
from ally.protocol.messages import MessageKind, Outcome
from ally.protocol.runs import Purpose, RunState
from ally.protocol.silence import SILENCE
from ally.protocol.workdirs import Provider
from ally.server.agents.machines.projects import access_project
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.messages.access import find_message, select_anywhere, select_in
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.for_agents import located_lines, message_lines
from ally.server.chat.messages.queries import count_withheld, read_newest
from ally.server.chat.messages.sealed_files import withheld_files
from ally.server.chat.messages.tables import MessageRecord, messages, reactions
from ally.server.chat.sharing.coverage import on_side_of
from ally.server.core.transaction import Transaction
from ally.server.dispatch.archived import said_in
from ally.server.dispatch.branch_prompt import describe_branch
from ally.server.dispatch.instructions import IN_THE_CHECKOUT, own_instructions
from ally.server.dispatch.jobs import describe_job
from ally.server.dispatch.late_yes_prompt import describe_late_yeses
from ally.server.dispatch.open_tasks import describe_open_tasks
from ally.server.dispatch.sizes import MOST_BYTES, MOST_MESSAGES, choose_context
from ally.server.dispatch.task_prompt import TaskPrompt
from ally.server.dispatch.told import Told
from ally.server.people.actors import TriggerKind
from ally.server.people.queries import access_member, members_by_id
from ally.server.people.tables import members
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.posting.reply import written_by
from ally.server.runs.queries import load_run
from ally.server.runs.routing.decide import is_broadcast
from ally.server.runs.routing.unanswered import request_marks, stopped_before_start
from ally.server.runs.routing.wake import asked_at, is_woken_by, waking_messages
from ally.server.runs.sessions.history import has_missed_others, last_turn_in, said_to, written_in
from ally.server.runs.sessions.tables import SessionRecord
from ally.server.runs.tables import AttemptRecord, RunRecord
from ally.server.tasks.access import load_task

MOST_IMAGES = 10
MOST_RESULTS_NAMED = 10

_TRIGGERS = {TriggerKind.SCHEDULE: "scheduled tasks", TriggerKind.HOOK: "hooks"}
_NONE_OPEN = "No open tasks are left to list."
_TAKEN_UP = "You were woken to go on with this task, and with anything that is asked above."


@dataclass(frozen=True)
class Prompt:
    text: str
    images: list[Image]
    file_ids: list[str]
    told: tuple[str, ...]
    through_seq: int
    said: list[PromptMessage]
    request: MessageRecord | None  # The first message that woke it.


def write_prompt(
    tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord, role: str
) -> Prompt:
    writer = _Writer(tx, agent, run, session)
    if run.purpose is Purpose.DIGEST:
        return writer.prompt()
    if run.purpose is Purpose.REVIEW:
        role = own_instructions(agent)
    opening = [writer.heading(), *filter(None, [role]), *writer.summary(), *writer.task()]
    if run.job:
        asked = [*writer.news()] if writer.waking else []
        orders = describe_job(tx, writer.actor, run, run.job)
        return writer.prompt(*opening, *asked, *orders, *writer.earlier_try())
    opening += describe_branch(tx, writer.actor, run)
    before = [*writer.root(), *writer.stopped_turn(), *writer.reactions()]
    return writer.prompt(*opening, *before, *writer.news(), *writer.earlier_try())


def write_steering(
    tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord
) -> Prompt:
    writer = _Writer(tx, agent, run, session)
    opening = (
        "More has come while you work. Take it into account. Your next message is posted at once. "
        "After that, only your final one is."
    )
    return writer.prompt(opening, *writer.reactions(), *writer.news())


class _Writer:
    def __init__(
        self, tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord
    ) -> None:
        self.tx, self.agent, self.run, self.session = tx, agent, run, session
        self.actor = actor_for_run(tx, agent, run)
        self.conversation = access_conversation(tx, self.actor, run.conversation_id)
        self.waking = waking_messages(tx, self.actor, self.conversation, run)
        self.shown: list[MessageRecord] = []
        self.referred: list[MessageRecord] = []  # Shown too, but from other conversations.
        self.named_files: list[str] = []

    @cached_property
    def last_turn(self) -> AttemptRecord | None:
        """The latest attempt that the engine's session remembers."""
        return last_turn_in(self.tx, self.session) if self.session.engine_session_id else None

    @cached_property
    def last_run(self) -> RunRecord | None:
        return load_run(self.tx, self.last_turn.run_id) if self.last_turn else None

    @cached_property
    def _has_missed_others(self) -> bool:
        """In a conversation under way it seldom has, which spares the costly questions."""
        waking_ids = {each.id for each in self.waking}
        return has_missed_others(self.tx, self.session, self.conversation.id, waking_ids)

    @cached_property
    def told(self) -> Told:
        return Told(self.last_turn.told if self.last_turn and not self.run.job else ())

    def prompt(self, *paragraphs: str) -> Prompt:
        attached = {
            file.id: file for each in (*self.referred, *self.shown) for file in each.attachments
        }
        withheld = withheld_files(self.tx, self.actor, list(attached))
        files = [file for file in attached.values() if file.id not in withheld]
        images = [
            Image(file_id=file.id, media_type=file.media_type) for file in files if file.image
        ]
        return Prompt(
            text="\n\n".join(paragraphs),
            images=images[-MOST_IMAGES:],
            file_ids=list(dict.fromkeys([*self.named_files, *(file.id for file in files)])),
            told=tuple(self.told.digests),
            through_seq=self.conversation.last_seq,
            said=said_in(self.tx, self.agent, self.shown),
            request=self.waking[0] if self.waking else None,
        )

    def heading(self) -> str:
        owner = access_member(self.tx, self.agent.owner_id)
        asker = access_member(self.tx, self.run.originator_id)
        now = self.tx.now.astimezone(ZoneInfo(asker.timezone))
        place = name_target(self.tx, self.actor, self.conversation)
        heading = (
            f"You are @{self.agent.handle}, an agent owned by @{owner.handle}. You were woken in "
            f"the {self.conversation.kind} {place}, on behalf of @{asker.handle}. "
            f"In their profile's time zone it is {now:%A %Y-%m-%d %H:%M} ({asker.timezone})."
        )
        if self.run.lineage.has_untrusted_outsider:
            heading += " This is a guest run: text from outside the workspace has led to it."
        elif self.run.guest:
            heading += " This is a guest run: it is not your owner alone who is asking."
        return heading

    def summary(self) -> Iterator[str]:
        if self.session.summary:
            yield (
                "This is a new session: your earlier one here could not be resumed. This and the "
                f"messages below are its summary.\n{self.session.summary}"
            )

    def task(self) -> list[str]:
        if self.run.task_id is None:
            had_one = self.last_run and self.last_run.task_id
            none = ["You have no active task now, and answer here."] if had_one else []
            return [*none, *self._project()]
        since = asked_at(self.tx, self.run, self.waking)
        part = TaskPrompt(self.tx, self.actor, self.run, self.told)
        paragraphs = list(part.paragraphs(load_task(self.tx, self.run.task_id), since, self.waking))
        self.referred, self.named_files = part.referred, part.named_files
        return paragraphs

    def _project(self) -> list[str]:
        """What a chat needs to know of the work beside it, if that is news."""
        is_firing = self.run.trigger is not None
        if (self.run.job and not is_firing) or self.run.provider is Provider.SEALED:
            return []
        project = access_project(self.tx, self.agent.machine_id, self.agent.project_id)
        edits = project.repository and self.run.terms.permission is not Permission.READ_ONLY
        listing = (
            "" if is_firing else describe_open_tasks(self.tx, self.actor, self.agent, self.run)
        )
        paragraphs = [IN_THE_CHECKOUT if edits else "", listing]
        news = [each for each in paragraphs if each and self.told.is_news(each)]
        return news + [_NONE_OPEN] * self.told.has_lapsed("open tasks", holds=bool(listing))

    def root(self) -> Iterator[str]:
        if self.conversation.root_id is None or self.session.cursor:
            return
        if root := find_message(self.tx, self.actor, self.conversation.root_id):
            yield self._listing("The thread hangs from this message:", [root])
        else:
            yield "The message that this thread hangs from is withheld from you."

    def stopped_turn(self) -> Iterator[str]:
        """Say so if the session's last turn was stopped.

        The engine remembers what it was asked then, and might otherwise go back to it.
        """
        if self.last_run and self.last_run.state is RunState.CANCELLED:
            yield "Your last turn was stopped. Go on with that work only if you are asked to."

    def news(self) -> Iterator[str]:
        waking = self.waking
        context = self._context()
        stopped = stopped_before_start(self.tx, self.agent.id, context)
        unseen = [message for message in context if message not in stopped]
        used = sum(self._sizes([*self.shown, *waking]))
        most = MOST_MESSAGES - len(self.shown) - len(waking)
        fit = choose_context(self._sizes(unseen), most=most, most_bytes=MOST_BYTES - used)
        if fit < len(unseen) or len(context) > MOST_MESSAGES:
            yield "Older unseen messages are left out. `read_history` has them."
        stretch = (self.session.cursor, self.conversation.last_seq, said_to(self.session))
        if withheld := count_withheld(self.tx, self.actor, self.conversation, *stretch):
            yield f"Withheld from you: {withheld} of the new messages."
        if stopped:
            yield (
                "Requests that were stopped before you began them are left out "
                f"({_seqs(stopped)}). Do not carry them out."
            )
        if results := self._unseen(MOST_RESULTS_NAMED, messages.c.schedule.is_not(None)):
            yield (
                f"Results of {_triggers(results)} are left out ({_seqs(results)}). "
                "`read_history` has them, if you are asked about one."
            )
        news = sorted([*waking, *unseen[:fit]], key=lambda message: message.seq)
        yield self._listing("New messages:", news)
        yield from self._referred_to()
        taken_up = all(each.entry and each.entry.action is Action.TAKEN_UP for each in waking)
        yield _TAKEN_UP if waking and taken_up else f"You were woken by {_seqs(waking)}."
        if all(is_broadcast(each.routing_mode) for each in waking):
            yield f"That is a broadcast to several agents. With nothing to add, answer {SILENCE}."
        elif others := self._woken_too():
            yield f"That also woke {others}. Do only your part."

    def _woken_too(self) -> str:
        verdicts = (verdict for each in self.waking for verdict in each.verdicts)
        ids = {each.agent_id for each in verdicts if each.outcome is Outcome.TARGETED}
        others = members_by_id(self.tx, ids - {self.agent.id}).values()
        return ", ".join(sorted(f"@{each.handle}" for each in others))

    def reactions(self) -> Iterator[str]:
        """List new reactions to the agent's messages here, by people whom it may read."""
        who = reactions.c.principal_id
        given = (self.conversation.id, reactions.c.position, reactions.c.created_at)
        query = (
            select_in(self.actor, self.conversation)
            .with_only_columns(messages.c.seq, reactions.c.emoji, members.c.handle)
            .join_from(messages, reactions)
            .join(members, members.c.id == reactions.c.member_id)
            .where(
                messages.c.author_id == self.agent.id,
                written_in(self.session) | said_to(self.session),
                reactions.c.member_id != self.agent.id,
                reactions.c.conversation_id == self.conversation.id,
                reactions.c.position >= self.session.position,
                true() if self.run.terms.public else on_side_of(self.agent.owner_id, who, *given),
            )
        )
        newest = self.tx.rows(query.order_by(reactions.c.position.desc()).limit(MOST_MESSAGES))
        if lines := [f"@{by} reacted {emoji} to your seq {seq}." for seq, emoji, by in newest]:
            yield "\n".join(reversed(lines))

    def earlier_try(self) -> Iterator[str]:
        if self.run.started_at is None:
            return
        yield describe_late_yeses(self.tx, self.run) or (
            "An earlier attempt at this was interrupted. What it did to files is still there: "
            "check, and carry on from where it stopped."
        )
        if written := written_by(self.tx, self.run.id):
            title = "It already sent these, so do not send them again:"
            yield self._listing(title, written[-MOST_MESSAGES:])

    def _referred_to(self) -> Iterator[str]:
        """List what the waking messages refer to, and scheduled results that others do.

        The original of an entry that only repeats it is left out.
        """
        ids = {each.refers_to_id for each in self.shown} - {None, *(each.id for each in self.shown)}
        if not ids:
            return
        query = select_anywhere(self.tx, self.actor).where(messages.c.id.in_(ids))
        asked_about = {each.refers_to_id for each in self.waking}
        said = [(each.text, each.attachments) for each in (*self.referred, *self.shown)]
        found = [
            each
            for each in self.tx.all(MessageRecord, query)
            if (each.schedule or each.id in asked_about)
            and (each.text, each.attachments) not in said
        ]
        if found:
            self.referred += found
            lines = located_lines(self.tx, self.actor, found, self._marks(found))
            yield "\n".join(["They refer to:", *lines])

    def _context(self) -> list[MessageRecord]:
        """Read the unseen messages that give context, newest first.

        A later message that woke this agent is left to the run that it woke.
        """
        return [
            message
            for message in self._unseen(MOST_MESSAGES + 1, messages.c.schedule.is_(None))
            if message.seq < self.run.first_seq or not is_woken_by(message, self.agent.id)
        ]

    def _unseen(self, most: int, which: ColumnElement[bool]) -> list[MessageRecord]:
        if not self._has_missed_others:
            return []
        return read_newest(
            self.tx,
            self.actor,
            self.conversation,
            most,
            which,
            messages.c.seq > self.session.cursor,
            messages.c.id.not_in([each.id for each in self.waking]),
            messages.c.kind != MessageKind.BRIEF,
            said_to(self.session),
            ~written_in(self.session),
        )

    def _sizes(self, page: list[MessageRecord]) -> list[int]:
        return [len(line.encode()) + 1 for line in self._lines(page)]

    def _listing(self, title: str, page: list[MessageRecord]) -> str:
        self.shown += page
        return "\n".join([title, *self._lines(page)])

    def _lines(self, page: list[MessageRecord]) -> list[str]:
        return message_lines(self.tx, self.actor, page, self._marks(page))

    def _marks(self, page: list[MessageRecord]) -> dict[str, str]:
        others = [each for each in page if each not in self.waking]
        return request_marks(self.tx, self.agent.id, others)


def _triggers(results: Sequence[MessageRecord]) -> str:
    kinds = {each.schedule.kind for each in results if each.schedule}
    return " and ".join(name for kind, name in _TRIGGERS.items() if kind in kinds)


def _seqs(page: Sequence[MessageRecord]) -> str:
    return f"seq {', '.join(map(str, sorted(each.seq for each in page)))}"
