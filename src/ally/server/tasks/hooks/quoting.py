"""How much of a delivery an agent is given, and how many go into one run. Pure."""

import re
from collections.abc import Sequence
from itertools import accumulate

from ally.json_lines import json_line

# Sizes are as a prompt has them, with their escapes.
MOST_BODY_BYTES = 48 * 2**10
MOST_RUN_BYTES = 64 * 2**10
MOST_PER_RUN = 25

_GAP = "\n[… {count} characters are left out here …]\n"
_LONGEST_FENCE = 20


def quoted_size(text: str) -> int:
    return len(json_line(text).encode())


def shortened(text: str) -> str:
    """Leave out the middle of a long body. Its start says what it is, and its end what failed."""
    given, kept = text, len(text)
    while (size := quoted_size(given)) > MOST_BODY_BYTES:
        kept = kept * (MOST_BODY_BYTES - 100) // size
        start, end = text[: kept * 3 // 4], text[-(kept // 4) :]
        given = start + _GAP.format(count=len(text) - len(start) - len(end)) + end
    return given


def count_fitting(sizes: Sequence[int]) -> int:
    """How many deliveries one run takes, from the oldest on."""
    return sum(total <= MOST_RUN_BYTES for total in accumulate(sizes[:MOST_PER_RUN]))


def fenced(text: str) -> str:
    """Put a body in a block of code that nothing in it can close."""
    text = re.sub(f"`{{{_LONGEST_FENCE - 1}}}(?=`)", "\\g<0> ", text)
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}\n{text}\n{fence}"
