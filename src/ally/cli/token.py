"""`ally token`."""

from datetime import UTC, datetime, timedelta

import click

from ally.cli.account import require_login, signed_in_client
from ally.cli.errors import CommandError, ExitCode
from ally.cli.groups import ShowsByDefault
from ally.cli.names import Names
from ally.cli.output import columns, json_option, note, say, say_json
from ally.cli.scheduling.options import seconds_in
from ally.home import Home
from ally.protocol.members import NewToken, Token, TokenScope


@click.group(cls=ShowsByDefault)
def token() -> None:
    """Print your API token, or make, list and revoke tokens for scripts."""


@token.command()
@json_option
def show(as_json: bool) -> None:
    """Print the API token of the person who is signed in. This is the default.

    In a server's own home, that is its first admin.
    """
    login = require_login(Home.from_environment())
    if as_json:
        say_json(login)
    else:
        say(login.token)


@token.command()
@click.argument("name")
@click.option(
    "--scope",
    type=click.Choice([each.value for each in TokenScope]),
    default=TokenScope.FULL.value,
    help="send also reads, and what it wakes runs as a guest. Default: full.",
)
@click.option(
    "--conversation",
    "places",
    metavar="PLACE",
    multiple=True,
    help="Limit it to a channel, as general, or a DM, as @lin. Repeat it for more.",
)
@click.option("--expires", metavar="SPAN", help="Such as 12h or 90d. Default: never.")
@json_option
def create(
    name: str, scope: str, places: tuple[str, ...], expires: str | None, as_json: bool
) -> None:
    """Make a token, and print it this once.

    \b
      ally token create CI --scope send --conversation builds --expires 90d
    """
    expires_at = None if expires is None else _after(expires)
    with signed_in_client(Home.from_environment()) as client:
        names = Names(client)
        ids = [names.board(each, may_open_dm=True).id for each in places] or None
        issued = client.create_token(
            NewToken(
                name=name, scope=TokenScope(scope), conversation_ids=ids, expires_at=expires_at
            )
        )
    if as_json:
        say_json(issued)
    else:
        say(issued.token)


@token.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List your tokens, with their limits."""
    with signed_in_client(Home.from_environment()) as client:
        found = client.tokens()
        if as_json:
            say_json(found)
        else:
            places = {board.id: board.name for board in Names(client).boards()}
            say(columns([_row(each, places) for each in found]))


@token.command()
@click.argument("which", metavar="ID_OR_NAME")
def revoke(which: str) -> None:
    """End a token at once."""
    with signed_in_client(Home.from_environment()) as client:
        found = [each for each in client.tokens() if which in (each.id, each.name)]
        if len(found) != 1:
            problem = "Several tokens are" if found else "No token is"
            raise CommandError(f"{problem} called {which}. Give an id from `ally token list`.")
        client.revoke_token(found[0].id)
    note(f"Revoked {found[0].name}.")


def _after(span: str) -> datetime:
    try:
        return datetime.now(UTC) + timedelta(seconds=seconds_in(span, "expires"))
    except OverflowError:
        raise CommandError("That is too far off. Leave --expires out.", ExitCode.USAGE) from None


def _row(shown: Token, places: dict[str, str]) -> list[str]:
    where = " ".join(places.get(each, each) for each in shown.conversation_ids or ["everywhere"])
    name = f"{shown.name} (in use)" if shown.current else shown.name
    return [shown.id, shown.scope, where, _expiry(shown.expires_at), name]


def _expiry(moment: datetime | None) -> str:
    if moment is None:
        return "no expiry"
    word = "until" if moment > datetime.now(UTC) else "expired"
    return f"{word} {moment.astimezone():%Y-%m-%d %H:%M}"
