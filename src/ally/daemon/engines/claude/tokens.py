"""Counting a Claude Code turn's tokens, from its messages and then from the adapter's totals."""

from collections.abc import Iterable, Mapping
from typing import Any

from ally.daemon.engines.tokens import add_up, model_name
from ally.protocol.link.updates import ModelTokens, TokensUsed

# Tokens read afresh, read from the cache, written to the cache, and written.
_IN_MESSAGES = (
    "input_tokens",
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
    "output_tokens",
)
_IN_TOTALS = ("inputTokens", "cachedInputTokens", "cachedWriteTokens", "outputTokens")


class TokenCounter:
    def __init__(self) -> None:
        self._requests: dict[str, ModelTokens] = {}

    def read_message(self, message: Mapping[str, Any]) -> TokensUsed:
        """A message is passed on before its last token, so output is short until the end."""
        tokens = _tokens(message.get("model"), message["usage"], _IN_MESSAGES)
        if tokens.input or tokens.output:  # Claude Code writes its own errors as messages too.
            self._requests[message["id"]] = tokens.model_copy(update={"requests": 1})
        return add_up(self._requests.values(), partial=True)

    def read_totals(self, rows: Iterable[Mapping[str, Any]]) -> TokensUsed:
        """The adapter's totals, unless the messages came to more.

        The totals leave out a resumed session's subagents, and background work.
        """
        totals = add_up(_tokens(row["model"], row["token_count"], _IN_TOTALS) for row in rows)
        seen = add_up(self._requests.values())
        if totals.input >= seen.input and totals.output >= seen.output:
            return totals
        unseen = [
            ModelTokens(model=each.model, input=0, output=totals.output - seen.output)
            for each in seen.models[:1]
            if totals.output > seen.output
        ]
        return add_up([*self._requests.values(), *unseen], partial=True)


def _tokens(model: str | None, usage: Mapping[str, Any], names: Iterable[str]) -> ModelTokens:
    fresh, cached, stored, output = (int(usage.get(name) or 0) for name in names)
    return ModelTokens(
        model=model_name(model and model.removesuffix("[1m]")),  # As the totals alone spell it.
        input=fresh + cached + stored,
        cached=cached,
        cache_write=stored,
        output=output,
    )
