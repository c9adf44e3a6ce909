"""Making one reply of all that the model says in a turn."""

from ally.daemon.core.redaction import MAX_TEXT
from ally.daemon.engines.codex import wire


class Reply:
    def __init__(self) -> None:
        self.being_written = ""
        self._final = ""
        # Commentary that no tool call has followed. With no final answer, it is the reply.
        self._remark = ""
        self._async_messages: dict[str, str] = {}

    def write(self, delta: str) -> None:
        self.being_written = (self.being_written + delta)[-2 * MAX_TEXT :]

    def handle_item(self, item: wire.Item, *, completed: bool) -> None:
        if isinstance(item, wire.MessageItem):
            # A steer abandons a message halfway, so the start of the next one clears it too.
            self.being_written = ""
            if completed:
                self._keep(item)
        elif not (completed or isinstance(item, wire.ReasoningItem | wire.ActivityItem)):
            self._remark = ""

    def settle(self, item_id: str) -> None:
        """Leave an async question out of the reply, now that it has been answered."""
        del self._async_messages[item_id]

    def text(self) -> str:
        """The turn's reply: its async messages, which were meant for people, and its answer."""
        final = self._final or self._remark
        asides = [text for text in self._async_messages.values() if text not in final]
        return "\n\n".join(filter(None, [*asides, final]))

    def _keep(self, item: wire.MessageItem) -> None:
        if item.delivery == "async":
            self._async_messages[item.id] = item.text
        elif item.phase == "commentary":
            self._remark = item.text
        else:
            self._final = item.text
