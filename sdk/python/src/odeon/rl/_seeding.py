"""How a caller's seeds become the server's."""

from collections.abc import Sequence

import numpy as np

from odeon import _checks as checks
from odeon.errors import InvalidArgumentError

Seeds = int | Sequence[int | None] | None

_GREATEST = 2**128


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def server_seed(seed: int | None) -> int | None:
    """What a Gymnasium environment draws first after it has been given this seed."""
    if seed is None:
        return None
    return draw_seed(np.random.default_rng(checks.whole("a seed", seed, most=_GREATEST)))


def server_seeds(seeds: Seeds, count: int) -> list[int | None]:
    """One number gives environment i that number plus i."""
    if seeds is None:
        return [None] * count
    if not isinstance(seeds, Sequence | np.ndarray):
        first = checks.whole("the seed", seeds, most=_GREATEST)
        seeds = range(first, first + count)
    if len(seeds) != count:
        raise InvalidArgumentError(f"there are {len(seeds)} seeds for {count} environments")
    return [server_seed(seed) for seed in seeds]
