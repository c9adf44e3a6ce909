"""Timing two things by turns, and a row of the table."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """The target is on the ratio or, with no reference, on the figure itself."""

    work: str
    measured: float
    unit: str
    reference: float | None = None
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        figure = self.measured / self.reference if self.reference else self.measured
        return figure >= self.at_least if self.at_least else figure <= (self.at_most or 0)

    def __str__(self) -> str:
        target = f"≥ {self.at_least:g}" if self.at_least else f"≤ {self.at_most or 0:.3g}"
        compared = ["", "", f"{target} {self.unit}"]
        if self.reference:
            ratio = self.measured / self.reference
            compared = [self._shown(self.reference), f"{ratio:.2f}", target]
        cells = [self.work, self._shown(self.measured), *compared, "yes" if self.met else "**no**"]
        return f"| {' | '.join(cells)} |"

    def _shown(self, figure: float) -> str:
        return f"{figure:,.0f} {self.unit}" if figure >= 100 else f"{figure:.3g} {self.unit}"


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def by_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each, after one round to warm up. Taking turns cancels the machine's drift."""
    taken = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [statistics.median(figures) for figures in zip(*taken[1:], strict=True)]
