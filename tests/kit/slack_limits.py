"""Slack's documented limits on a message and on calls, which the fake enforces."""

import time
from collections import defaultdict

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

from tests.kit.chat_service import everything_in

MOST_BLOCKS, MOST_CHARACTERS, MOST_TEXT, BURST = 50, 12_000, 4000, 3
# Calls a minute, by each method's tier.
TIERS = {"history": 50, "replies": 50, "chat": 50, "bot": 50, "patch": 50, "react": 50}
_LEAVES = {"text", "link"}
_CONTAINERS = {f"rich_text_{kind}" for kind in ("section", "quote", "preformatted")}


def fault_in(message):
    """The error that Slack gives for a message's form, if any. The SDK checks lengths and types."""
    blocks = message.get("blocks") or []
    if len(message.get("text", "").encode()) > MOST_TEXT:
        return "msg_too_long"
    texts = [
        each["text"] for each in everything_in(blocks, "text") if isinstance(each["text"], str)
    ]
    if sum(map(len, texts)) > MOST_CHARACTERS:
        return "msg_blocks_too_long"
    ids = [
        (key, each[key]) for key in ("block_id", "action_id") for each in everything_in(blocks, key)
    ]
    well_formed = len(blocks) <= MOST_BLOCKS and all(texts) and len(ids) == len(set(ids))
    return None if well_formed and all(map(_is_valid, blocks)) else "invalid_blocks"


def _is_valid(block):
    try:
        parsed = Block.parse(block)
        written = parsed and parsed.to_dict()
    except (SlackObjectFormationError, TypeError):
        return False
    return bool(written) and all(map(_holds_what_it_may, everything_in(block, "elements")))


def _holds_what_it_may(element):
    inside = {each["type"] for each in element["elements"]}
    allowed = {
        "rich_text": _CONTAINERS | {"rich_text_list"},
        "rich_text_list": {"rich_text_section"},
        **dict.fromkeys(_CONTAINERS, _LEAVES),
    }.get(element["type"], inside)
    return bool(inside) and inside <= allowed


class Rates:
    """Counts calls. `second` is how long Slack's second lasts, so that tests can run faster."""

    def __init__(self, second):
        self.second, self._calls, self.exceeded = second, defaultdict(list), 0

    def admits_message(self, channel):
        return self._admits(channel, BURST, BURST - 1)

    def admits_call(self, name):
        return self._admits(name, TIERS.get(name, 100), 60)

    def _admits(self, key, most, seconds):
        now = time.monotonic()
        if sum(now - then < seconds * self.second for then in self._calls[key]) >= most:
            self.exceeded += 1
            return False
        self._calls[key].append(now)
        return True
