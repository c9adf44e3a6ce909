"""A large workspace beside a small one, each on a server of its own."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from ally.protocol.link import frames, updates
from benchmarks.measuring import Row, by_turns, milliseconds
from benchmarks.seeding import add_members, add_messages, rows_written
from benchmarks.servers import Ally, Person, installed, next_frame

OWNERS_MESSAGES = 40
PATIENT = {"ALLY_HEARTBEAT_SECONDS": "3600"}


class Workspace(Ally):
    """Its #general has the admin, a bystander and the admin's private agent."""

    def furnish(self) -> None:
        self.bystander = self.admin.invite("bystander")
        machine = self.admin.call("POST", "/machines", {"name": "played"})
        self.machine = Person(self.admin.url, machine["token"])
        self.machine_id = machine["machine"]["id"]
        self.agent_id = self.add_agent("scout", "private")

    def add_agent(self, handle: str, visibility: str) -> str:
        new = {"handle": handle, "visibility": visibility, "machine_id": self.machine_id}
        agent_id = self.admin.call("POST", "/agents", new | {"engine": "codex"})["id"]
        self.admin.call("POST", f"/conversations/{self.general}/members", {"member_id": agent_id})
        return agent_id

    def context(self, handle: str = "scout", holds: str = "rarity") -> float:
        """From a mention to its prompt. No turn starts, so the session stays at its start."""
        with self.machine.socket("/link") as socket:
            hello = frames.Hello(version="0", instance_id="played", capacity=1, engines=[])
            for frame in (hello, frames.Ready(attempt_ids=[])):
                socket.send(frame.model_dump_json())
            next_frame(socket, "renewed")
            began = time.perf_counter()
            mention = self.admin.send(self.general, f"@{handle} sum up")
            start = next_frame(socket, "start")
            taken = (time.perf_counter() - began) * 1000
            assert holds in start["prompt"]
            ending = updates.RunUpdate(
                attempt_id=start["attempt_id"], number=1, news=updates.Completed(text="")
            )
            socket.send(ending.model_dump_json())
            next_frame(socket, "ack")
        self.admin.call("DELETE", f"/messages/{mention['id']}")
        return taken


def measure_members(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        large, small = (Workspace(stack.enter_context(installed(folder / name))) for name in "ab")
        large.furnish()
        small.admin.invite("other")
        bystander_id = large.bystander.call("GET", "/me")["id"]
        large.stop()
        add_members(large, bystander_id, large.agent_id, people=8998, agents=999)
        large.start()
        members = large.admin.call("GET", f"/conversations/{large.general}/members")["items"]
        assert len(members) == 10_000

        sends = {each: partial(each.admin.send, each.general) for each in (large, small)}
        ours, theirs = by_turns(500, *(partial(milliseconds, send) for send in sends.values()))
        yield Row("Send, 10,000 members against 2", ours, "ms", theirs, at_most=1.2)
        ours, theirs = map(rows_written, sends, sends.values())
        yield Row("Rows written by that send", ours, "rows", theirs, at_most=1)


def measure_history(folder: Path) -> Iterator[Row]:
    """The owner's messages are the oldest, and all the rest a bystander's: the hardest case."""
    with ExitStack() as stack:
        pair = [Workspace(stack.enter_context(installed(folder / name, PATIENT))) for name in "ab"]
        for each, total in zip(pair, (1_000_000, 100_000), strict=True):
            each.furnish()
            for _ in range(OWNERS_MESSAGES):
                each.admin.send(each.general, "a rarity")
            newest = each.bystander.send(each.general)
            each.stop()
            add_messages(each, newest, total)
            each.start()

        works: dict[str, Callable[[Workspace], float]] = {
            "Send": lambda each: milliseconds(lambda: each.bystander.send(each.general)),
            "A page from the middle": _reading(
                "/conversations/{general}/messages?before=50000", 50
            ),
            "Sidebar": _reading("/conversations", 1),
            "A private agent's context": Workspace.context,
            "A rare word's search": _reading("/search?q=rarity", OWNERS_MESSAGES),
        }
        for name, work in works.items():
            ours, theirs = by_turns(50, *(partial(work, each) for each in pair))
            yield Row(
                f"{name}, 1,000,000 messages against 100,000", ours, "ms", theirs, at_most=1.5
            )

        large = pair[0]
        large.add_agent("herald", "public")
        newest = large.bystander.send(large.general)["text"]
        ours, theirs = by_turns(50, large.context, partial(large.context, "herald", newest))
        yield Row(
            "A private agent's context, against a public one's", ours, "ms", theirs, at_most=2
        )


def _reading(path: str, expected: int) -> Callable[[Workspace], float]:
    def read(workspace: Workspace) -> None:
        page = workspace.admin.call("GET", path.format(general=workspace.general))
        assert len(page["items"]) == expected

    return lambda workspace: milliseconds(partial(read, workspace))
