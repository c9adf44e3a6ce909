"""Counting one attempt's tokens. Codex gives each thread's total since that thread began."""

from ally.daemon.engines.codex import wire
from ally.protocol.link.updates import TokensUsed


class TokenCounter:
    def __init__(self) -> None:
        self._own_turns: set[str] = set()
        self._totals: dict[str, wire.Usage] = {}
        self._used = TokensUsed(input=0, cached=0, output=0)

    def turn_started(self, turn_id: str) -> None:
        self._own_turns.add(turn_id)

    def read(self, event: wire.UsageEvent) -> TokensUsed | None:
        """Count an event, and return the attempt's total so far.

        None for the total of an earlier turn, which a resume repeats.
        """
        usage = event.token_usage
        before = self._totals.get(event.thread_id)
        self._totals[event.thread_id] = usage.total
        if event.turn_id not in self._own_turns:
            return None
        more = tokens_of(usage.total, less=before) if before else tokens_of(usage.last)
        self._used = TokensUsed(
            input=self._used.input + more.input,
            cached=self._used.cached + more.cached,
            output=self._used.output + more.output,
        )
        return self._used


def tokens_of(usage: wire.Usage, less: wire.Usage | None = None) -> TokensUsed:
    less = less or wire.Usage()
    return TokensUsed(
        input=max(usage.input_tokens - less.input_tokens, 0),
        cached=max(usage.cached_input_tokens - less.cached_input_tokens, 0),
        output=max(usage.output_tokens - less.output_tokens, 0),
    )
