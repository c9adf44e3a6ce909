"""Previews on a machine that the test plays, with the daemon's own pipes to a dev server."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect  # noqa: TID251 - without TLS

from ally.daemon.previews.pipes import PipeDialler
from ally.protocol.link import frames
from tests.kit.dev_server import DevServer
from tests.kit.waiting import PATIENCE_SECONDS, until

INNER_PORT = 5173


def task_with_worktree(person, agent, where="#general", title="Task"):
    """A task whose first run is under way, and that run."""
    person.machine.has_repository(agent, has_preview=True)
    task = person.task(where, title, assignee=agent)
    return task, person.machine.next_attempt()


def path_of(task):
    return f"/tasks/{task.id}/preview"


def report(machine, preview_id, port=INNER_PORT, **fields):
    machine.send(frames.PreviewsFound(previews=[{"id": preview_id, "port": port, **fields}]))
    machine.heartbeat()


def start(person, path, machine=None):
    """Start a preview, which then listens. Returns its id."""
    machine = machine or person.machine
    machine.serving(lambda: person.post(path))
    report(machine, machine.asked.preview_id)
    return machine.asked.preview_id


def calling(attempt, **found):
    """Call `start_preview`, and play the daemon. Returns the tool's answer."""
    machine = attempt.machine
    with ThreadPoolExecutor(1) as pool:
        call, errand = pool.submit(attempt.call, "start_preview"), machine.expect("errand")
        machine.asked = errand.request
        machine.answer(errand)
        report(machine, errand.request.preview_id, **found)
        return call.result()


def is_told_to_keep(machine, *preview_ids):
    until(lambda: machine.expect("keep_previews").preview_ids == [*preview_ids], "the order")


class PipedServer(ExitStack):
    """A dev server. While it is open, it reads the machine's link, and opens each pipe."""

    def __init__(self, machine, url=None):
        super().__init__()
        self.server = self.enter_context(DevServer())
        self._dialler = PipeDialler(url or machine.api.server.url, machine.api.token)
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        threading.Thread(target=self._listen, args=[machine.socket], daemon=True).start()
        self.callback(self.server.shutdown)

    async def connect(self):
        return await asyncio.open_connection(*self.server.server_address)

    def note_use(self):
        pass

    def _listen(self, socket):
        with suppress(ConnectionClosed):
            for text in socket:
                if isinstance(order := frames.server_frames.validate_json(text), frames.OpenPipe):
                    serving = self._dialler.serve(order.pipe_id, self)
                    threading.Thread(target=asyncio.run, args=[serving], daemon=True).start()


class Browser(httpx.Client):
    """It keeps cookies, and has followed a preview's link. `entry` is what that answered."""

    def __init__(self, url):
        self.origin = f"http://{urlsplit(url).netloc}"
        options = {"trust_env": False, "timeout": PATIENCE_SECONDS, "verify": False}
        super().__init__(base_url=self.origin, **options)
        self.entry = self.get(url)

    @property
    def cookie(self):
        return self.entry.headers["set-cookie"].partition(";")[0]

    def socket(self, **options):
        given = {"origin": self.origin, "additional_headers": {"Cookie": self.cookie}} | options
        return connect(f"ws{self.origin.removeprefix('http')}/socket", proxy=None, **given)
