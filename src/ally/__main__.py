"""`python -m ally`, the same as the `ally` command."""

from ally.cli import main

main(prog_name="ally")
