"""People write on both sides of a bound group. Each message crosses once, and in order."""

from collections import deque
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocketDisconnect

from tests.faults.storm.load import Load
from tests.kit.chat_service import done_but_unconfirmed

# Each direction waits for a burst's last message to cross, before the next burst.
BURST, PAUSE_SECONDS = 8, 0.5
# Of so many messages, one is delivered twice, and one's send gets no confirmation.
REPEAT_EVERY, DOUBT_EVERY = 3, 7
# The service keeps so many of the person's messages. Each doubted send makes Ally read an hour of
# a Slack channel, at 50 pages a minute, which would slow a long storm more and more.
MOST_KEPT = 100


class Bridge(Load):
    def __init__(self, storm, fake):
        super().__init__(storm)
        self.service = service = storm.stack.enter_context(fake())
        service.url = storm.behind_balancer(service.url)
        service.page_size = 200  # Whatever Ally asks for.
        storm.api.put(service.path, **service.credentials)
        self.channel = storm.channel(service.name)
        # Not the admin, whose private chat would get more of the other loads than Slack takes.
        self.user, self.group = service.link(storm.invite(f"on-{service.name}")), service.group()
        self.user.say(f"{{bot}} /bind #{service.name}", self.group)
        self.group.shows(f"everyone in this {service.group_word} sees")
        self.said_there, self.said_here = [], []
        self.crossed, self._read, self._kept = {"from": 0, "to": 0}, [], deque()

    def workers(self):
        return [self.talk_there, self.talk_here]

    def talk_there(self):
        for _ in self.until_calm(0):
            acks = {}
            for text in self.burst("inward", self.said_there):
                message = self.service.on_its_loop(self.write(text))
                for _ in range(1 if len(self.said_there) % REPEAT_EVERY else 2):
                    acks[message] = self.deliver(message)
            self.storm.wait(partial(self.has_come_in, acks), f"{text} from {self.service.name}")
            self.crossed["from"] = len(self.said_there)

    async def write(self, text):
        """On the fake's loop, where the bot's messages are stored too."""
        self._kept.append(message := self.user.write(text, self.group))
        if len(self._kept) > MOST_KEPT:
            del self.service.messages[self._kept.popleft().id]
        return message

    def deliver(self, message):
        """What finds no socket is never sent. The bridge has to fetch it."""
        with suppress(WebSocketDisconnect, RuntimeError):
            return self.user.deliver(message) if self.service.sockets else None

    def has_come_in(self, acks):
        """Meanwhile the service sends again what it has sent and has no acknowledgement of."""
        if self.said_there[-1] in self.came_in():
            return True
        self.storm.over.wait(PAUSE_SECONDS)
        for message, ack in acks.items():
            if ack and not (ack.done() and ack.result()):
                acks[message] = self.deliver(message)
        return False

    def talk_here(self):
        for _ in self.until_calm(0):
            for text in self.burst("outward", self.said_here):
                if len(self.said_here) % DOUBT_EVERY == 2:
                    self.service.faults["send"].append(done_but_unconfirmed)
                self.storm.send(self.channel.id, text)
            self.storm.wait(self.has_gone_out, f"{text} in {self.service.name}")
            self.crossed["to"] = len(self.said_here)

    def has_gone_out(self):
        return self.said_here[-1] in self.went_out(-BURST) and not self.health().waiting

    def burst(self, word, said):
        for _ in range(BURST):
            self.storm.calm.wait(PAUSE_SECONDS)
            said.append(f"{word} {len(said)}")
            yield said[-1]

    def came_in(self):
        self._read += self.storm.messages(self.channel.id, after=len(self._read))
        return [each.text for each in self._read if each.text.startswith("inward")]

    def went_out(self, start):
        """What the bot has said in the group, less the author's name."""
        return [each.words.rpartition("\n")[2] for each in self.group.from_bot[start:]]

    def health(self):
        return self.storm.get(self.service.path).app.health

    def progress(self):
        return {f"{way} {self.service.name}": count for way, count in self.crossed.items()}

    def check(self):
        assert self.came_in() == self.said_there
        assert self.went_out(1) == self.said_here  # It first confirmed the binding.
        written = [each for each in self.storm.messages(self.channel.id) if each.kind == "text"]
        assert len(written) == len(self.said_there) + len(self.said_here)
        self.storm.wait(lambda: self.health().connected, f"{self.service.name} to be connected")
        assert self.health().failed == 0
