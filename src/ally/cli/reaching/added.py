"""Adding entries to `tailscale serve` on record, so that exactly those can be removed again."""

from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from ally.cli.errors import CommandError
from ally.cli.output import note
from ally.cli.reaching.serve_config import Entry
from ally.cli.reaching.tailscale import Tailscale
from ally.home import Home, write_private_file

_RECORD = TypeAdapter(list[Entry])


def added_entries(home: Home) -> list[Entry]:
    try:
        return _RECORD.validate_json(home.tailscale.read_bytes())
    except FileNotFoundError:
        return []
    except ValidationError:
        raise CommandError(
            f"{home.tailscale} is damaged, so Ally cannot tell which entries are its own. "
            "Delete it, and remove those that `tailscale serve status` shows for Ally."
        ) from None


def add_entries(home: Home, tailscale: Tailscale, entries: Sequence[Entry]) -> None:
    """They are recorded first, so that a crash leaves none that `--undo` does not know."""
    _record(home, [*added_entries(home), *entries])
    for entry in entries:
        tailscale.add(entry)


def remove_entries(home: Home, tailscale: Tailscale, entries: Sequence[Entry]) -> list[Entry]:
    """Remove those that are still as Ally made them, and return them."""
    config = tailscale.config()
    here = [entry for entry in entries if entry.host == tailscale.host]
    removed = [entry for entry in here if config.has(entry)]
    for entry in removed:
        tailscale.remove(entry)
    _record(home, [entry for entry in added_entries(home) if entry not in here])
    for host in sorted({entry.host for entry in entries} - {tailscale.host}):
        note(
            f"Ally also added entries while this computer was {host}. Tailscale removes them "
            "only under that name: switch back to it, and run `ally phone --undo`."
        )
    return removed


def _record(home: Home, entries: list[Entry]) -> None:
    if entries:
        once = list(dict.fromkeys(entries))
        write_private_file(home.tailscale, _RECORD.dump_json(once, indent=2).decode())
    else:
        home.tailscale.unlink(missing_ok=True)
