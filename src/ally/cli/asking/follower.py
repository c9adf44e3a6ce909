"""Following one run to its end. Events only say when to look; the server's state is the truth."""

from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property

from ally.cli.asking.approvals import ask_at_terminal
from ally.cli.asking.progress import Progress, describe_step, describe_trouble, describe_wait
from ally.cli.attaching import where_to_get
from ally.cli.names import Names
from ally.cli.output import note, say
from ally.cli.terminal import has_terminal
from ally.client import ApiError, Client, Unreachable
from ally.protocol.agents import Agent
from ally.protocol.base import Page
from ally.protocol.conversations import ReadUpTo
from ally.protocol.events import (
    AgentSignal,
    ApprovalEvent,
    Frame,
    LogSignal,
    MachineSignal,
    MessageEvent,
    RunEvent,
    RunTextSignal,
    TranscriptSignal,
)
from ally.protocol.members import TokenScope
from ally.protocol.messages import Message, MessageKind
from ally.protocol.runs import Approval, Run, RunState
from ally.protocol.tasks import Task

# The rest of what a run writes is a task's record: its activity, checkpoints and so on.
_SAID = (MessageKind.TEXT, MessageKind.ANNOUNCEMENT, MessageKind.SYSTEM)
_STEPS_PER_PAGE = 40  # As in the web app, so a server's `MAX_PAGE` allows it.


@dataclass(frozen=True)
class Seen:
    """What is no news: the messages up to `seq`, and what a run's earlier attempts did."""

    conversation_id: str
    seq: int
    task_seqs: Mapping[str, int] = field(default_factory=dict)
    steps: int = 0


class RunFollower:
    def __init__(self, client: Client, agent: Agent, run: Run, seen: Seen, *, quiet: bool) -> None:
        """Follow `run`. With `quiet`, its messages are gathered in `messages` and not printed."""
        self.messages: list[Message] = []
        self._client = client
        self._agent = agent
        self._run = run
        self._conversation_id = seen.conversation_id
        self._seen_seqs = {seen.conversation_id: seen.seq, **seen.task_seqs}
        self._seen_steps = seen.steps
        self._quiet = quiet
        self._progress = Progress(f"@{agent.handle} is working")

    def until_ended(self) -> Run:
        with self._progress, closing(self._client.events(signals=True)) as frames:
            for frame in frames:
                # After an outage the socket resumes with `caught_up`, which makes up for this.
                with suppress(Unreachable):
                    if self._concerns_run(frame) and (ended := self._catch_up()):
                        return ended
                    self._show_activity(frame)
        raise AssertionError("Events end only in an error.")

    @cached_property
    def _acts_in_person(self) -> bool:
        return self._client.current_token().scope == TokenScope.FULL

    def _concerns_run(self, frame: Frame) -> bool:
        match frame:
            case RunEvent():
                return frame.data.id == self._run.id
            case MessageEvent() | ApprovalEvent():
                return frame.data.run_id == self._run.id
            case AgentSignal():
                return frame.data.agent_id == self._agent.id
            case MachineSignal():
                return frame.data.machine_id == self._agent.machine_id
            case _:
                return isinstance(frame, LogSignal)

    def _show_activity(self, frame: Frame) -> None:
        match frame:
            case RunTextSignal(data=streamed) if streamed.run_id == self._run.id:
                self._progress.show_text(streamed.text)
            case TranscriptSignal(data=ref) if ref.run_id == self._run.id:
                self._show_steps()

    def _show_steps(self) -> None:
        while self._show_page_of_steps():
            pass

    def _show_page_of_steps(self) -> bool:
        """Fetch new steps, and say whether more follow.

        A terminal shows the last one, so that is fetched again as it changes.
        """
        again = 1 if self._progress.live and self._seen_steps else 0
        offset = self._seen_steps - again
        page = self._client.transcript(self._run.id, offset=offset, limit=_STEPS_PER_PAGE)
        self._progress.show_step(describe_step(page.items[-1]) if page.items else "")
        for step in page.items[again:]:
            self._seen_steps += 1
            if trouble := describe_trouble(step):
                with self._progress.paused():
                    note(trouble)
        return page.has_more

    def _catch_up(self) -> Run | None:
        """Show where the run stands, and return it if it has ended."""
        # The agent is read before the run, so that one just started is not "behind other work".
        agent = self._client.request("GET", f"/agents/{self._agent.id}", returns=Agent)
        # The run is read before its messages, so one that has ended has none left to miss.
        run = self._client.run(self._run.id)
        if run.steered_into_id:
            run = self._follow_steer(run.steered_into_id)
        if run.task_id and run.task_id not in self._seen_seqs:
            self._follow_task(run.task_id)
        self._show_steps()
        self._print_new_messages()
        if run.ended_at:
            self._mark_read()
            return run
        if run.state == RunState.WAITING_FOR_APPROVAL and has_terminal() and self._acts_in_person:
            self._answer_approvals()
        else:
            self._progress.show_wait(describe_wait(run, agent))
        return None

    def _follow_steer(self, run_id: str) -> Run:
        self._run, self._seen_steps = self._client.run(run_id), 0
        with self._progress.paused():
            note(f"@{self._agent.handle} has taken this into the turn that it is working on.")
        return self._run

    def _follow_task(self, task_id: str) -> None:
        task = self._client.request("GET", f"/tasks/{task_id}", returns=Task)
        self._seen_seqs[task.discussion_id] = 0
        name = f"@{self._agent.handle}"
        [board] = [each for each in Names(self._client).boards() if each.id == task.home_id]
        with self._progress.paused():
            note(f"{name} answers in the task {board.ref(task.number)}: {task.title}")

    def _print_new_messages(self) -> None:
        seen_seqs, new = dict(self._seen_seqs), []
        for place in seen_seqs:
            while page := self._client.messages(place, after=seen_seqs[place]).items:
                seen_seqs[place] = page[-1].seq
                new += [each for each in page if each.run_id == self._run.id and _is_shown(each)]
        self._seen_seqs = seen_seqs  # Only now, so that an outage half way loses nothing.
        # An announcement has the same time as the words that it repeats, and comes after them.
        new.sort(key=lambda each: (each.created_at, each.kind == MessageKind.ANNOUNCEMENT))
        for message in new:
            repeats = message.entry and message.entry.linked_id in {m.id for m in self.messages}
            self.messages.append(message)
            if not repeats or message.attachments:
                self._print(message)

    def _print(self, message: Message) -> None:
        with self._progress.paused():
            if message.kind == MessageKind.SYSTEM:
                note(message.text)
                if message.notice == "approval_unanswered":
                    note("`ally approvals` lists what can still be allowed.")
            elif not self._quiet:
                say(message.text)
                for file in message.attachments:
                    note(where_to_get(self._client, file))

    def _mark_read(self) -> None:
        """Mark the answer as read, unless only a script with a narrower token has read it."""
        seqs = [each.seq for each in self.messages if each.conversation_id == self._conversation_id]
        if seqs and self._acts_in_person:
            path = f"/conversations/{self._conversation_id}/read"
            self._client.request("PUT", path, ReadUpTo(seq=seqs[-1]))

    def _answer_approvals(self) -> None:
        while approvals := self._waiting_approvals():
            with self._progress.paused():
                self._answer(approvals[0])

    def _answer(self, approval: Approval) -> None:
        answer = ask_at_terminal(
            self._agent,
            approval,
            self._client.me().id,
            lambda: approval in self._waiting_approvals(),
        )
        if answer is None:
            note("\nThat no longer waits for an answer.")
            return
        try:
            self._client.request("POST", f"/approvals/{approval.id}/answer", answer)
        except ApiError as error:
            if error.status != 409:
                raise
            note(error.message)

    def _waiting_approvals(self) -> list[Approval]:
        approvals = self._client.request("GET", "/approvals", returns=Page[Approval]).items
        return [each for each in approvals if each.run_id == self._run.id and not each.overdue]


def _is_shown(message: Message) -> bool:
    return message.kind in _SAID or bool(
        message.kind == MessageKind.ARTIFACT and message.attachments
    )
