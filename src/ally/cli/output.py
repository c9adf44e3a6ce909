"""All that commands print: results on standard output, everything else on standard error."""

import codecs
import json
import re
import sys
import textwrap
import unicodedata
from collections.abc import Sequence

import click

# What a terminal would obey rather than show: control characters other than tab and newline,
# and the marks that reorder text. Half a surrogate pair cannot be written at all.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


def say(text: str) -> None:
    """Print a result."""
    click.echo(_encodable(printable(text)))


def note(text: str) -> None:
    """Print progress, advice or an error, which a pipe should not get."""
    click.echo(printable(text), err=True)


def say_json(value: object) -> None:
    """Print wire types, or lists and dicts of them, as one JSON document."""
    from pydantic_core import to_jsonable_python  # noqa: PLC0415 - everyday commands do without it

    fields = to_jsonable_python(value, fallback=vars)  # `vars` is for what `Client.plain` gives.
    # The escapes that `printable` writes are JSON's own, so a parser gets the text back whole.
    say(json.dumps(fields, indent=2, ensure_ascii=False))


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Lay rows out as a table.

    The last cell of a row is not padded, so that is the place for text of any width.
    """
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)][:-1]
    return "\n".join("  ".join([*map(_pad, row, widths), row[-1]]).rstrip() for row in rows)


def quote_lines(text: str) -> str:
    """Put a bar before each line of someone's text, so that none of them can pass for ours."""
    return textwrap.indent(text.rstrip("\n"), "  | ", lambda _: True)


def start_of(text: str, length: int) -> str:
    """The start of a text, on one line."""
    return " ".join(text.split())[:length]


def _encodable(text: str) -> str:
    """Escape the characters that the locale's encoding lacks, as JSON does."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    # Click writes UTF-8 in the place of ASCII.
    if codecs.lookup(encoding).name in ("utf-8", "ascii"):
        return text
    return "".join(c if c.encode(encoding, "ignore") else json.dumps(c)[1:-1] for c in text)


def _pad(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(cell: str) -> int:
    """The columns that a text takes in a terminal, where a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in cell)


def printable(text: str) -> str:
    """Escape whatever in a text could control a terminal."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))
