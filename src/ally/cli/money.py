"""Amounts of money, as they are typed and printed."""

import re

import click

from ally.protocol.usage import Cost, dollars

_AMOUNT = re.compile(r"\$?(\d{1,3}(,\d{3})+|\d+|(?=\.))(\.\d+)?")


class Dollars(click.ParamType[float | str]):
    """An amount, with or without its sign. For a budget, `none` too."""

    name = "usd"

    def __init__(self, *, budget: bool = False) -> None:
        self._budget = budget

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> float | str:
        given = str(value).strip()
        if self._budget and given == "none":
            return given
        if not _AMOUNT.fullmatch(given) or not given.strip("$"):
            self.fail(f"Give US dollars, such as 5 or 2.50{', or none' * self._budget}.")
        amount = float(given.lstrip("$").replace(",", ""))
        if self._budget and amount < 0.01:
            self.fail("The smallest budget is 0.01. For no budget, give none.")
        return amount


def cost_figure(cost: Cost) -> str:
    """`~` marks the estimate, and `+?` that some of the tokens have no price."""
    if cost.estimated_usd is None:
        return "?"
    return f"~{dollars(cost.estimated_usd)}{'+?' if cost.unpriced_tokens else ''}"
