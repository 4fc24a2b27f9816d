"""Comparing two quantities fairly."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One quantity: a sample for each round, or one that holds for them all."""

    label: str
    unit: str
    samples: list[float]


@dataclass(frozen=True)
class Outcome:
    """A figure beside its baseline, and the bounds on their median ratio, if it has any."""

    title: str
    subject: Figure
    baseline: Figure
    at_least: float = 0
    below: float = math.inf
    # How many of each number's digits mean something.
    digits: int = 3

    @property
    def ratios(self) -> list[float]:
        """Each round's own."""
        ours, theirs = self.subject.samples, self.baseline.samples
        if len(theirs) == 1:
            theirs = theirs * len(ours)
        return [one / other for one, other in zip(ours, theirs, strict=True)]

    @property
    def met(self) -> bool:
        return self.at_least <= statistics.median(self.ratios) < self.below


def alternate(rounds: int, *sides: Callable[[], float]) -> list[list[float]]:
    """Samples each side in turn, so that a change in the machine's speed falls on all."""
    samples = [[side() for side in sides] for _ in range(rounds)]
    return [list(each) for each in zip(*samples, strict=True)]
