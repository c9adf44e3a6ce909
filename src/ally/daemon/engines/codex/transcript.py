"""Recording the items of a Codex turn as steps, for its own thread and for its subagents."""

from base64 import b64decode
from pathlib import Path

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.steps import is_blank, step_of
from ally.daemon.engines.codex.subagents import LiveSubagents
from ally.daemon.engines.interface import Listener, Picture
from ally.protocol.runs import Step, StepState


class Transcript:
    def __init__(
        self, root: str, folder: Path, listener: Listener, subagents: LiveSubagents
    ) -> None:
        self.open_commands: set[str] = set()
        self._root = root
        self._folder = folder
        self._listener = listener
        self._subagents = subagents

    def handle_item(self, thread_id: str, item: wire.Item, *, completed: bool) -> None:
        if isinstance(item, wire.ImageItem) and item.status == "completed":
            self._keep_image(item)
        if isinstance(item, wire.CommandItem):
            (self.open_commands.discard if completed else self.open_commands.add)(item.id)
        step = step_of(item, self._folder)
        if not completed and isinstance(item, wire.SleepItem | wire.ImageItem):
            step = step.model_copy(update={"state": StepState.RUNNING})
        if step.state is StepState.RUNNING or (completed and not is_blank(step)):
            self.record(thread_id, step)

    def record(self, thread_id: str, step: Step) -> None:
        if thread_id == self._root:
            self._listener.step_taken(step)
        else:
            self._subagents.step_taken(thread_id, step)

    def _keep_image(self, item: wire.ImageItem) -> None:
        if item.result:
            self._listener.picture_made(Picture("image/png", b64decode(item.result)))
        else:
            self._listener.show_error("Codex has generated an image, but has not handed it over.")
