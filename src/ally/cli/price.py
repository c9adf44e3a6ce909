"""`ally price`: the workspace's own prices for models."""

import click

from ally.cli.account import signed_in_client
from ally.cli.money import Dollars
from ally.cli.output import columns, json_option, note, say, say_json
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.usage import NewPrice, Price

_HEADINGS = ["MODEL", "INPUT", "CACHED", "CACHE WRITE", "OUTPUT"]


@click.group()
def price() -> None:
    """Set what a model costs, in US dollars for a million tokens, in place of its list price."""


@price.command("list")
@json_option
def list_prices(as_json: bool) -> None:
    """Show the prices that an admin has set."""
    with signed_in_client(Home.from_environment()) as client:
        found = client.request("GET", "/prices", returns=Page[Price]).items
    if as_json:
        say_json(found)
    elif found:
        say(_table(found))
    else:
        note("No price has been set, so list prices apply.")


@price.command("set")
@click.argument("model")
@click.option("--input", type=Dollars(), required=True)
@click.option("--output", type=Dollars(), required=True)
@click.option("--cached", type=Dollars(), help="For input read from a cache. Default: as --input.")
@click.option("--cache-write", type=Dollars(), help="Default: as --input.")
@json_option
def set_price(model: str, as_json: bool, **rates: float | None) -> None:
    """Price a model, named as `ally usage` shows it. This applies to its past use too."""
    new = NewPrice.model_validate({"model": model, **rates})
    with signed_in_client(Home.from_environment()) as client:
        stored = client.request("PUT", "/prices", new, returns=Price)
    if as_json:
        say_json(stored)
    else:
        say(_table([stored]))


@price.command()
@click.argument("model")
def clear(model: str) -> None:
    """Put a model back on its list price."""
    with signed_in_client(Home.from_environment()) as client:
        client.request("DELETE", "/prices", query={"model": model})
    note(f"{model} has its list price, if one is known.")


def _table(prices: list[Price]) -> str:
    rows = [
        [each.model, *(f"${n:g}" for n in (each.input, each.cached, each.cache_write, each.output))]
        for each in prices
    ]
    return columns([_HEADINGS, *rows])
