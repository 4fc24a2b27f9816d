"""A matrix of mean returns, and their intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NORMAL_975 = 1.959963984540054


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @staticmethod
    def of(samples: Sequence[float], least: float, most: float) -> Estimate:
        """With a 95% interval, from independent samples that lie within these bounds."""
        count = len(samples)
        mean = math.fsum(samples) / count
        if math.isclose(min(samples), max(samples), abs_tol=1e-12):
            # Samples that are all alike show no spread. Others may yet have a share up to that at
            # which they would be missed one time in forty.
            unseen = 1 - 0.025 ** (1 / count)
            below, above = unseen * (mean - least), unseen * (most - mean)
        else:
            variance = math.fsum((sample - mean) ** 2 for sample in samples) / (count - 1)
            below = above = _student_975(count - 1) * math.sqrt(variance / count)
        return Estimate(mean, max(least, mean - below), min(most, mean + above))


@dataclass(frozen=True, eq=False)
class Payoffs:
    """What each controller, by row, gets against each, by column.

    A game with no opponents has one column.
    """

    names: list[str]
    mean: NDArray[np.float64]
    low: NDArray[np.float64]  # The ends of the 95% intervals.
    high: NDArray[np.float64]

    @staticmethod
    def of(names: list[str], estimates: Sequence[Sequence[Estimate]]) -> Payoffs:
        import numpy as np

        return Payoffs(names, *np.moveaxis(np.array(estimates, dtype=np.float64), 2, 0))

    def __str__(self) -> str:
        square = self.mean.shape[1] == len(self.names)
        rows = [["", *(self.names if square else ["return"])]]
        for name, *columns in zip(self.names, self.mean, self.low, self.high, strict=True):
            cells = zip(*columns, strict=True)
            rows.append([name, *("{:+.3f} [{:+.3f}, {:+.3f}]".format(*cell) for cell in cells)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _student_975(freedom: int) -> float:
    """The quantile of Student's t, to about a part in a thousand: exact, or by Fisher's series."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 / math.sqrt(2 * 0.975 * 0.025)
    z = _NORMAL_975
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
