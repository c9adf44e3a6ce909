"""Writing one attempt's messages, approvals and outcome to the project's archive."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from secrets import token_hex

import structlog

from ally.daemon.core.redaction import Redactor, clip
from ally.daemon.memory import archive
from ally.daemon.memory.credentials import hide_credentials
from ally.daemon.memory.store import Store
from ally.daemon.memory.versions import version_of
from ally.daemon.projects.templates import keep_out_of_git
from ally.errors import AllyError
from ally.protocol.link.orders import ArchiveContext
from ally.protocol.link.updates import (
    ApprovalAsked,
    ApprovalWithdrawn,
    Completed,
    Failed,
    Interrupted,
    Said,
    StepTaken,
    UpdateBody,
)
from ally.protocol.memory import ArchiveRecord, Decided, PromptMessage, RecordKind
from ally.protocol.runs import (
    Answer,
    ApprovalRequest,
    NoAnswer,
    RunState,
    Step,
    StepKind,
    StepState,
)

log = structlog.get_logger()

SESSIONS = ".ally/sessions"

# The tools whose arguments people read, and the arguments that hold words.
_SPEAKING = {"send_message", "edit_message", "announce", "add_discussion_entry", "add_checkpoint"}
_SPEAKING |= {"update_task", "request_review", "review_task", "create_tasks", "add_artifact"}
_WORDS = ("title", "description", "text", "note", "blocked_reason")


class ArchiveWriter:
    """Appends one attempt's records. A failed write costs the record, and never the run."""

    def __init__(
        self, store: Store, run_id: str, facts: ArchiveContext, redactor: Redactor
    ) -> None:
        self._store = store
        self._run_id = run_id
        self._facts = facts
        self._redactor = redactor
        self._asked: dict[str, str] = {}
        self._said: set[str] = set()

    def begin(self) -> None:
        """Record the session and the messages that the run starts with.

        Unlike the other methods, it raises on a failed write, so that the transcript can say so.
        """
        facts, folder = self._facts, self._store.folder
        keep_out_of_git(folder)
        latest = (
            f"{SESSIONS}/{version_of(f'{facts.agent} {facts.originator} {facts.conversation_id}')}"
        )
        if facts.schedule is not None:
            self._append(RecordKind.FIRING, text=facts.schedule)
        elif folder.read_text(latest) != facts.session_id:
            self._append(RecordKind.SESSION, state=facts.session_origin)
            folder.write(latest, facts.session_id)
        self._append_messages(facts.said)

    def record_messages(self, said: Sequence[PromptMessage]) -> None:
        with self._logging_faults():
            self._append_messages(said)

    def observe(self, body: UpdateBody) -> None:
        match body:
            case StepTaken(step=step):
                for kind, text in _words_of(step):
                    self._say(kind, step.name, text)
            case Said() if body.text:
                self._say(RecordKind.OUTPUT, "send_message", body.text)
            case ApprovalAsked():
                self._asked[body.key] = _summary_of(body.request)
            case ApprovalWithdrawn():
                self._note(RecordKind.APPROVAL, "withdrawn", self._asked.pop(body.key, ""))
            case Completed():
                self._say(RecordKind.OUTPUT, "reply", body.text)
                self._note(RecordKind.OUTCOME, "completed")
            case Failed():
                self._note(RecordKind.BLOCKER, body.failure, body.detail)
                self._note(RecordKind.OUTCOME, "failed")
            case Interrupted():
                self._note(RecordKind.OUTCOME, "interrupted", body.cause)

    def answered(self, key: str, answer: Answer) -> None:
        if key in self._asked:
            text = "\n".join([self._asked.pop(key), *answer.answers.values()])
            state = "unanswered" if isinstance(answer, NoAnswer) else answer.decision
            self._note(RecordKind.APPROVAL, state, text)

    def stopped(self, state: RunState | None) -> None:
        if state in (RunState.CANCELLED, RunState.EXPIRED):
            self._note(RecordKind.CANCELLATION, state, f"The run was {state}.")

    def compacted(self) -> None:
        self._note(RecordKind.SESSION, "compacted")

    def _say(self, kind: RecordKind, state: str, text: str) -> None:
        """Record what the agent said, unless the run has said just that already."""
        if not text or text not in self._said:
            self._said.add(text)
            self._note(kind, state, text)

    def _note(self, kind: RecordKind, state: str | None = None, text: str = "") -> None:
        with self._logging_faults():
            self._append(kind, state, text)

    @contextmanager
    def _logging_faults(self) -> Iterator[None]:
        try:
            yield
        except (AllyError, OSError) as error:
            log.error("record not archived", run_id=self._run_id, cause=str(error))

    def _append(self, kind: RecordKind, state: str | None = None, text: str = "") -> None:
        by = {"author": self._facts.agent, "principal": self._facts.originator}
        archive.append(self._store.folder, self._record(text, kind=kind, state=state, **by))

    def _append_messages(self, said: Sequence[PromptMessage]) -> None:
        if said:
            records = [self._record(each.text, **_fields_of(each)) for each in said]
            archive.append_messages(self._store.folder, records, _oldest_day(said))

    def _record(self, text: str, **fields: object) -> ArchiveRecord:
        fields |= self._facts.model_dump(include=set(ArchiveRecord.model_fields))
        return _record(self._store, self._run_id, self._redactor.text(text), fields)


def archive_decisions(store: Store, decided: Sequence[Decided], redactor: Redactor) -> None:
    """Record merges and approvals of tasks. They belong to no run, so each counts as its own."""
    records = []
    for each in decided:
        fields = each.model_dump(exclude={"said"}) | _fields_of(each.said)
        fields |= {"guest": False, "session_id": ""}
        records.append(_record(store, each.said.message_id, redactor.text(each.said.text), fields))
    archive.append_messages(store.folder, records, _oldest_day([each.said for each in decided]))


def _record(store: Store, run_id: str, text: str, fields: dict[str, object]) -> ArchiveRecord:
    now = store.clock.now()
    own = {
        "id": f"{archive.run_source(now.date(), run_id)}.{token_hex(4)}",
        "at": now,
        "run_id": run_id,
        "text": hide_credentials(clip(text, archive.MOST_CHARACTERS)),
    }
    return ArchiveRecord.model_validate(fields | own)


def _fields_of(said: PromptMessage) -> dict[str, object]:
    return said.model_dump(exclude={"at", "text"})


def _oldest_day(said: Sequence[PromptMessage]) -> date:
    return min(each.at for each in said).date()


def _words_of(step: Step) -> Iterator[tuple[RecordKind, str]]:
    """The text that a tool call has sent to people, with the kind of record that it makes."""
    if (
        step.kind is not StepKind.TOOL
        or step.state is not StepState.DONE
        or step.name not in _SPEAKING
    ):
        return
    try:
        arguments = dict(json.loads(step.input))
    except (ValueError, TypeError):
        arguments = {"text": step.input}  # Clipping a long call breaks its JSON.
    parts = [
        each for each in (arguments, *(arguments.get("tasks") or [])) if isinstance(each, dict)
    ]
    if text := "\n".join(str(each[name]) for each in parts for name in _WORDS if each.get(name)):
        blocked = (
            arguments.get("status") == "blocked" or arguments.get("kind") == "decision_request"
        )
        yield RecordKind.BLOCKER if blocked else RecordKind.OUTPUT, text


def _summary_of(request: ApprovalRequest) -> str:
    files = [change.path for change in request.changes]
    questions = [question.text for question in request.questions]
    parts = [request.reason, request.command, request.host, *files, *questions]
    return "\n".join(filter(None, parts))
