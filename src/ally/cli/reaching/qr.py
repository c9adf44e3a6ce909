"""Drawing a QR code in the terminal."""

import io

import click

from ally.cli.output import note

# Those of the 256 that no theme changes. Many cameras cannot read a code whose colours are swapped.
WHITE, BLACK = 231, 16


def say_qr(text: str) -> None:
    import segno  # noqa: PLC0415 - help and --json do without it

    segno.make_qr(text).terminal(drawing := io.StringIO(), compact=True)
    lines = [click.style(line, fg=WHITE, bg=BLACK) for line in drawing.getvalue().splitlines()]
    try:
        click.echo("\n".join(lines))
    except UnicodeEncodeError:
        note("This terminal cannot draw the QR code. Set it to UTF-8, or use Settings in the app.")
