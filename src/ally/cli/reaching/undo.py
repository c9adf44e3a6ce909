"""`ally phone --undo`."""

from ally.cli.account import get_address, require_login
from ally.cli.output import note, say, say_json
from ally.cli.reaching.added import added_entries, remove_entries
from ally.cli.reaching.tailscale import Tailscale
from ally.client import Client, Unreachable
from ally.client.logins import admin_login, remembered_url
from ally.home import Home
from ally.protocol.address import Address, AddressSource


def undo_phone(home: Home, *, as_json: bool) -> None:
    """Forget the address, and remove Ally's entries. Each is done even if the other fails."""
    try:
        forgotten = _forget(home)
        if forgotten:
            note(f"Ally has forgotten {forgotten}.")
    finally:
        entries = added_entries(home)
        removed = remove_entries(home, Tailscale.connected(), entries) if entries else []
    if as_json:
        say_json({"forgotten": forgotten, "removed": [entry.url for entry in removed]})
    elif removed:
        say("\n".join(f"Removed {entry.url} from `tailscale serve`." for entry in removed))
    elif not forgotten:
        say("There is nothing to undo.")
    if forgotten or removed:
        note(
            "A tunnel or proxy of your own is left running. A phone stays signed in until you "
            "revoke its token in Settings."
        )


def _forget(home: Home) -> str | None:
    login = require_login(home)
    try:
        with Client(login.url, login.token) as client:
            before = get_address(client)
            client.request("DELETE", "/address", returns=Address)
    except Unreachable:
        if login != admin_login(home):
            raise
        url = remembered_url(home)  # Its server is stopped, and reads the file when it starts.
        home.address.unlink(missing_ok=True)
        return url
    if before.source is AddressSource.SETTING:
        note(f"Links keep to {before.url}, which the server has from ALLY_PUBLIC_URL.")
    return before.url if before.source is AddressSource.REMEMBERED else None
