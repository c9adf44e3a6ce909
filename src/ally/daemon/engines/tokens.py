"""Adding up the tokens of an engine's requests, so that the server can price them."""

from collections import defaultdict
from collections.abc import Iterable

from ally.protocol.link.updates import ModelTokens, TokensUsed
from ally.protocol.usage import UNKNOWN_MODEL

# Providers charge more for a request past a size, which is nearly always a multiple of this.
SIZE_STEP = 4000
_COUNTS = ("requests", "input", "cached", "cache_write", "output")


def model_name(given: str | None) -> str:
    return (given or UNKNOWN_MODEL)[:300]


def add_up(parts: Iterable[ModelTokens], *, partial: bool = False) -> TokensUsed:
    """Sum requests, or an engine's totals, with one entry for each model and size of request."""
    alike: dict[tuple[str, int], list[ModelTokens]] = defaultdict(list)
    for part in parts:
        size = (part.input - 1) // SIZE_STEP if part.requests else -1
        alike[part.model, size].append(part)
    models = [
        ModelTokens(model=model, **{name: sum(getattr(p, name) for p in same) for name in _COUNTS})
        for (model, _), same in alike.items()
    ]
    return TokensUsed(
        input=sum(each.input for each in models),
        cached=sum(each.cached for each in models),
        output=sum(each.output for each in models),
        partial=partial,
        models=models,
    )
