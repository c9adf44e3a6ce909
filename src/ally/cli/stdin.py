"""Text that is piped in."""

import sys

from ally.cli.errors import CommandError, ExitCode
from ally.text import NotText, decode_exactly


def read_stdin(most_bytes: int) -> str:
    data = sys.stdin.buffer.read(most_bytes + 1) if sys.stdin else b""  # It may be closed.
    if len(data) > most_bytes:
        raise CommandError(
            f"Standard input is longer than a message may be ({most_bytes:,} bytes). "
            "Save it as a file, and attach that.",
            ExitCode.USAGE,
        )
    try:
        return decode_exactly(data)
    except NotText as error:
        problem = f"Standard input, {error}. Convert it to UTF-8 first."
        raise CommandError(problem, ExitCode.USAGE) from None


def read_words(words: tuple[str, ...], most_bytes: int) -> str:
    """A command's arguments as one text. Standard input follows a lone -, or stands in for none."""
    text = " ".join(word for word in words if word != "-")
    if "-" in words or not (words or (sys.stdin and sys.stdin.isatty())):
        text = "\n\n".join(filter(None, [text, read_stdin(most_bytes)]))
    return text
