"""What the fakes of all chat services share, so that one suite of stories runs on each.

A fake makes its own `user(name)` and `group()`. A user can `say`, `write` and `click`, and what
the bot has sent has `words`, `buttons`, `links`, a `topic` and maybe a `file`.
"""

import asyncio
import itertools
import socket
import threading
from collections import defaultdict, deque
from datetime import UTC, datetime

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response

from tests.kit.waiting import until

ACK_SECONDS = 3
BAD_GATEWAY = Response("<html><h1>502 Bad Gateway</h1></html>", 502, media_type="text/html")


class FakeService:
    """`faults[name]` is what the next calls of a handler get in place of its answer.

    A fault is a response, or an async function of the handler's call that returns one.
    """

    title = ""

    def __init__(self, clock=lambda: datetime.now(UTC)):
        self.clock, self.name = clock, self.title.lower()
        self.path = f"/{self.name}"
        self.faults, self.calls = defaultdict(deque), defaultdict(list)
        self.messages, self.files, self.marked, self.sockets = {}, {}, [], []
        self.deaf = set()  # The sockets that stay open and deliver nothing.
        self.unheard = set()  # Those whose acknowledgements are lost.
        self.unlisted = {}  # What a chat or a topic gives in place of its history.
        self.suspended = False  # Whether the app as a whole is refused.
        self._acks, self._numbers = {}, itertools.count(1)

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        app = Starlette(routes=self.routes())
        config = uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=0)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.should_exit = True  # It takes a moment, which no test need wait for.

    @property
    def options(self):
        """Its credentials, as `setup` takes them."""
        pairs = ((f"--{name.replace('_', '-')}", value) for name, value in self.credentials.items())
        return list(itertools.chain(*pairs))

    def link(self, person):
        return self.user("Linked").link(person.post(f"{self.path}/link-codes").code)

    def health(self, person):
        return person.get(self.path).app.health

    def hold(self, name, *, once_done):
        """The next such call never gets its answer. The event says that it has come."""
        came = threading.Event()

        async def fault(call):
            if once_done:
                await call()
            came.set()
            await asyncio.Event().wait()

        self.faults[name].append(fault)
        return came

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def newest_socket(self):
        return until(lambda: [each for each in self.sockets if each not in self.deaf], "a socket")[
            -1
        ]

    def on_its_loop(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(20)

    async def unless_faulty(self, name, call):
        if not self.faults[name] or (fault := self.faults[name].popleft()) is None:
            return await call()
        return fault if isinstance(fault, Response) else await fault(call)


async def done_but_unconfirmed(call):
    await call()
    return BAD_GATEWAY


class Chat:
    def __init__(self, service, chat_id, *, private):
        self.service, self.id, self.private = service, chat_id, private
        self._seen = set()

    @property
    def from_bot(self):
        return self.service.from_bot(self.id)

    @property
    def files(self):
        return [each.file for each in self.from_bot if each.file is not None]

    def shows(self, words):
        """Wait for a message of the bot's with these words, which no earlier call returned."""

        def fresh():
            return [m for m in self.from_bot if words in m.words and m.id not in self._seen]

        try:
            found = until(fresh, f"the bot to say {words!r}")[0]
        except AssertionError as error:
            raise AssertionError(f"{error}. It said {[m.words for m in self.from_bot]}") from None
        self._seen.add(found.id)
        return found

    def count(self, words):
        return sum(words in message.words for message in self.from_bot)


class User:
    """In a text, `{bot}` mentions the bot, `{all}` everyone, and `{0}` the first of `mentioning`.

    A message `to` another quotes it, or joins its topic if it has one or `in_topic` is set.
    """

    def link(self, code):
        self.say(code)
        self.chat.shows("/help")
        return self

    def say(self, *arguments, **options):
        message = self.write(*arguments, **options)
        assert self.deliver(message).result(ACK_SECONDS)
        return message


def comes_to_say(card, words):
    until(lambda: words in card.words, f"the card to say {words!r}")


def everything_in(value, key):
    """Every object with this key, at any depth."""
    if isinstance(value, dict):
        yield from [value] if key in value else []
        value = list(value.values())
    for each in value if isinstance(value, list) else []:
        yield from everything_in(each, key)
