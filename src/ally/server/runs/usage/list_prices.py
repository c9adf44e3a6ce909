"""What providers publish as their prices, from the copy that comes with `genai-prices`."""

import re
from datetime import datetime
from math import ceil

from ally.protocol.link.updates import ModelTokens

# Where only a total is known, it is priced as requests of this size, which no provider surcharges.
_SMALL_REQUEST = 30_000
# These serve a model from one's own hardware, where its maker's price means nothing.
_SELF_HOSTED = re.compile(r"ollama|lm-?studio|llama[.-]?cpp|vllm|local", re.IGNORECASE)


def list_cost(tokens: ModelTokens, at: datetime) -> float | None:
    """In US dollars, or None if the model has no known price."""
    from genai_prices import Usage, calc_price  # noqa: PLC0415 - its data is slow to load

    requests = tokens.requests or ceil(tokens.input / _SMALL_REQUEST) or 1
    each = Usage(
        input_tokens=ceil(tokens.input / requests),
        cache_read_tokens=tokens.cached // requests,
        cache_write_tokens=tokens.cache_write // requests,
        output_tokens=tokens.output / requests,
    )
    for provider, model in _ways_to_find(tokens.model):
        try:
            found = calc_price(each, model, provider_id=provider, genai_request_timestamp=at)
        except (LookupError, ValueError):
            continue
        # The data has models whose prices are left empty, which need not mean that they are free.
        return float(found.total_price) * requests if found.model_price.input_mtok else None
    return None


def _ways_to_find(name: str) -> list[tuple[str | None, str]]:
    """As `provider/model`, and else by its maker, who is the best guess at a gateway's price."""
    provider, slash, model = name.partition("/")
    if slash and _SELF_HOSTED.search(provider):
        return []
    by_maker = (None, name.rpartition("/")[2])
    return [(provider, model), by_maker] if slash else [by_maker, ("aws", name)]
