"""How many messages go into a prompt, or into a tool's result."""

from collections.abc import Sequence

MOST_MESSAGES = 30
MOST_BYTES = 24 * 2**10


def choose_context(sizes: Sequence[int], *, most: int, most_bytes: int) -> int:
    """How many messages fit, given their sizes from the newest back."""
    for count, size in enumerate(sizes):
        most_bytes -= size
        if count >= most or most_bytes < 0:
            return count
    return len(sizes)


def count_fitting(lines: list[str]) -> int:
    """How many of these fit in one result: never none, or the model could not get past one."""
    sizes = [len(line.encode()) for line in lines]
    return max(1, choose_context(sizes, most=MOST_MESSAGES, most_bytes=MOST_BYTES))
