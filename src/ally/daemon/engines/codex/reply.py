"""Codex's messages as a reply. Each says by its phase and its delivery whom it is for."""

from ally.daemon.core.redaction import MAX_TEXT
from ally.daemon.engines.codex import wire
from ally.daemon.engines.interface import Listener
from ally.daemon.engines.reply import Reply


class Messages:
    def __init__(self, listener: Listener) -> None:
        self.reply = Reply(listener.post)
        self.steering_keys: set[str | None] = set()
        self._listener = listener
        self._being_written = ""
        self._last_phase: str | None = None
        self._open_questions: dict[str, str] = {}

    def write(self, delta: str) -> None:
        self._being_written = (self._being_written + delta)[-2 * MAX_TEXT :]
        self._listener.text_written(self._being_written)

    def input_read(self, item: wire.InputItem) -> None:
        if item.client_id in self.steering_keys:
            self.reply.steering_read(was_narrating=self._last_phase == "commentary")

    def handle_item(self, item: wire.Item, *, completed: bool) -> None:
        if isinstance(item, wire.MessageItem):
            # A steer abandons a message halfway, so the start of the next one clears it too.
            self._being_written = ""
            if completed and item.text.strip():
                self._sort(item)
        elif not (completed or isinstance(item, wire.ReasoningItem | wire.ActivityItem)):
            ours = isinstance(item, wire.ToolItem) and item.server == "ally"
            self.reply.call_begun(getattr(item, "tool", None) if ours else None)

    @property
    def open_questions(self) -> set[str]:
        return set(self._open_questions)

    def settle(self, item_id: str) -> None:
        """Leave an async question out of the reply, now that the model knows its outcome."""
        self._open_questions.pop(item_id, None)

    def text(self) -> str:
        return self.reply.text([*self._open_questions.values()])

    def _sort(self, item: wire.MessageItem) -> None:
        self._last_phase = item.phase
        in_passing = item.phase in ("commentary", "partial_answer")
        if item.asks_async:
            self._open_questions[item.id] = item.text
        elif item.delivery == "async" or (in_passing and self.reply.is_awaited):
            self.reply.post(item.text)
        elif item.phase in ("partial_answer", "final_answer"):
            self.reply.answer(item.text)
        else:
            self.reply.remark(item.text)
