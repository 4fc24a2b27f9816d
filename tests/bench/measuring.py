"""Comparing two rates fairly, and saying how it came out."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """The samples of one quantity."""

    label: str
    unit: str
    samples: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    def __str__(self) -> str:
        line = f"{self.label:<28}{self.median:>12,.0f} {self.unit}"
        if len(self.samples) == 1:
            return line
        low, high = min(self.samples), max(self.samples)
        return f"{line} (median of {len(self.samples)}, {low:,.0f} to {high:,.0f})"


@dataclass(frozen=True)
class Outcome:
    """A figure beside its baseline, and the bounds on their ratio, if it has any."""

    title: str
    subject: Figure
    baseline: Figure
    at_least: float = 0
    below: float = math.inf

    @property
    def ratio(self) -> float:
        return self.subject.median / self.baseline.median

    @property
    def met(self) -> bool:
        return self.at_least <= self.ratio < self.below

    def __str__(self) -> str:
        bounds = [f"at least {self.at_least:g}"] if self.at_least else []
        bounds += [f"below {self.below:g}"] if self.below < math.inf else []
        verdict = f"{'met' if self.met else 'MISSED'}: {' and '.join(bounds)}"
        ratio = f"{'ratio':<28}{self.ratio:>12.2f} ({verdict if bounds else 'no target'})"
        return f"{self.title}\n  {self.subject}\n  {self.baseline}\n  {ratio}"


def alternate(
    rounds: int, first: Callable[[], float], second: Callable[[], float]
) -> tuple[list[float], list[float]]:
    """Samples each in turn, so that a change in the machine's speed falls on both."""
    pairs = [(first(), second()) for _ in range(rounds)]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
