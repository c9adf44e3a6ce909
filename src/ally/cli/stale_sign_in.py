"""Stopping a background process whose sign-in `ally login` or `ally logout` has ended."""

from contextlib import suppress

from ally.cli.account import signed_in_client
from ally.cli.background import (
    background_lock,
    background_process,
    has_stale_sign_in,
    is_online,
    refuse_if_in_foreground,
    stop_background_process,
)
from ally.cli.errors import CommandError
from ally.cli.output import note
from ally.client import Client, ClientError
from ally.client.logins import admin_login
from ally.daemon.runs.outbox import open_outbox
from ally.home import Home


def stop_if_sign_in_is_stale(home: Home) -> None:
    with background_lock(home):
        if has_stale_sign_in(home) and not is_online(home):
            _end_unless_needed(home)


def _end_unless_needed(home: Home) -> None:
    """Stop the background process, unless it has runs or serves another person's agents.

    It also stays if the new sign-in does not work.
    """
    if (process := background_process(home)) is None:
        refuse_if_in_foreground(home)
        return
    if home.login.exists() and _is_another_person_on_own_server(home) and "up" in process.cmdline():
        raise CommandError(
            "The background process runs this workspace's server, and its agents are the first "
            "admin's. Run `ally logout`, or sign in from a home of your own, with ALLY_HOME."
        )
    with open_outbox(home.outbox) as outbox:
        if outbox.unended():
            raise CommandError(
                "The background process is at work under the earlier sign-in. Wait for its runs "
                "to end, or interrupt them with `ally stop --all`, and start again."
            )
    stop_background_process(home)
    note("The background process had the earlier sign-in, so it is started afresh.")


def _is_another_person_on_own_server(home: Home) -> bool:
    """Whether the stored sign-in is for this home's own workspace, but not as its first admin.

    It raises if that sign-in does not work. A restored workspace has the same admin.
    """
    with signed_in_client(home) as client:
        workspace_id, member_id = client.workspace().id, client.me().id
    with suppress(ClientError):
        if own := admin_login(home):
            with Client(own.url, own.token) as client:
                return client.workspace().id == workspace_id and client.me().id != member_id
    return False
