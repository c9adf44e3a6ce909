"""Asking a project's owner to approve a command that is new in `ally.toml`."""

import sys
import textwrap

import click

from ally.cli.errors import CommandError
from ally.cli.output import note
from ally.protocol.base import spelled_out
from ally.protocol.workdirs import Unapproved

approve_option = click.option(
    "--approve", metavar="FINGERPRINT", help="Of a command that is new in ally.toml."
)


def approval_of(waiting: Unapproved, outcome: str) -> str:
    """Return the fingerprint once it is approved. `outcome` is what a refusal prevents."""
    shown = textwrap.indent(spelled_out(waiting.command), "    ")
    note(f"This is new in ally.toml:\n\n{shown}\n")
    if sys.stdin.isatty() and click.confirm("Run it?", err=True):
        return waiting.fingerprint
    raise CommandError(f"Nothing was {outcome}. To run it, add --approve {waiting.fingerprint}")
