"""What `opponent` can be, as a list of weighted entries."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real

from odeon._controller import Controller, check_controller, label_of
from odeon.errors import InvalidArgumentError
from odeon.rl._options import Opponent
from odeon.v1 import training_pb2

SELF_PLAY = "self"


@dataclass(frozen=True)
class Entry:
    opponent: Opponent
    weight: float

    def message(self) -> training_pb2.Opponent:
        if isinstance(self.opponent, str):
            return training_pb2.Opponent(bot=self.opponent, weight=self.weight)
        return training_pb2.Opponent(label=label_of(self.opponent), weight=self.weight)


def read_pool(pool: object) -> list[Entry]:
    """Empty for self-play."""
    if pool is None or (isinstance(pool, str) and pool == SELF_PLAY):
        return []
    if isinstance(pool, Mapping):
        pool = pool.items()
    if isinstance(pool, str | Controller) or not isinstance(pool, Iterable):
        pool = [pool]
    entries = [_entry(item) for item in pool]
    if not any(entry.weight for entry in entries):
        raise InvalidArgumentError("a pool needs an opponent whose weight is above 0")
    return entries


def _entry(item: object) -> Entry:
    opponent, weight = item if isinstance(item, tuple) and len(item) == 2 else (item, 1)
    if not isinstance(opponent, str):
        opponent = check_controller(opponent, "an opponent that is no built-in bot")
    elif opponent in ("", SELF_PLAY):
        raise InvalidArgumentError(f"{opponent!r} names no built-in bot, so it cannot be in a pool")
    if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
        raise InvalidArgumentError(
            f"the weight of {opponent!r:.80} must be a number of at least 0, not {weight!r}"
        )
    return Entry(opponent, float(weight))
