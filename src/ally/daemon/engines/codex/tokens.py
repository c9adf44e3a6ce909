"""Counting one attempt's tokens. Codex gives each thread's total since that thread began."""

from ally.daemon.engines.codex import wire
from ally.daemon.engines.tokens import add_up, model_name
from ally.protocol.link.updates import ModelTokens, TokensUsed


class TokenCounter:
    def __init__(self, model: str | None) -> None:
        self._model = model
        self._thread_models: dict[str, str | None] = {}
        self._rerouted: dict[str, str] = {}  # By turn.
        self._own_turns: set[str] = set()
        self._totals: dict[str, wire.Usage] = {}
        self._requests: list[ModelTokens] = []

    def thread_seen(self, thread: wire.Thread) -> None:
        self._thread_models[thread.id] = thread.model

    def turn_started(self, turn_id: str) -> None:
        self._own_turns.add(turn_id)

    def turn_rerouted(self, moved: wire.Rerouted) -> None:
        self._rerouted[moved.turn_id] = moved.to_model

    def read(self, event: wire.UsageEvent) -> TokensUsed | None:
        """Count an event, and return the attempt's total so far.

        None for the total of an earlier turn, which a resume repeats.
        """
        usage = event.token_usage
        before = self._totals.get(event.thread_id)
        self._totals[event.thread_id] = usage.total
        if event.turn_id not in self._own_turns or usage.total == before:
            return None
        own = self._rerouted.get(event.turn_id) or self._thread_models.get(event.thread_id)
        more = tokens_of(own or self._model, usage.total if before else usage.last, before)
        self._requests.append(more.model_copy(update={"requests": 1}))
        return add_up(self._requests)


def tokens_of(model: str | None, usage: wire.Usage, less: wire.Usage | None = None) -> ModelTokens:
    less = less or wire.Usage()
    return ModelTokens(
        model=model_name(model),
        input=max(usage.input_tokens - less.input_tokens, 0),
        cached=max(usage.cached_input_tokens - less.cached_input_tokens, 0),
        cache_write=max(usage.cache_write_input_tokens - less.cache_write_input_tokens, 0),
        output=max(usage.output_tokens - less.output_tokens, 0),
    )
