"""Naming a Slack message. Its timestamp is unique only in its channel."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class MessageId:
    channel: str
    ts: str
    thread_ts: str | None = None  # Of a reply, so that an answer to it can go to the same thread.

    @classmethod
    def of(cls, channel: str, ts: str, thread_ts: str | None) -> Self:
        return cls(channel, ts, None if thread_ts == ts else thread_ts)

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*text.split(":"))

    @property
    def thread_id(self) -> str | None:
        return self.thread_ts and f"{self.channel}:{self.thread_ts}"

    def __str__(self) -> str:
        return ":".join(filter(None, [self.channel, self.ts, self.thread_ts]))
