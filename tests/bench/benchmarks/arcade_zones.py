"""What a step costs with many moving, colliding objects, and with a tenth of them as densely."""

from collections.abc import Iterator
from functools import partial

import programs
from measuring import Figure, Outcome, alternate

OBJECT_STEPS = 2_000_000


def microseconds_each(objects: int) -> float:
    (cost, _), _ = programs.run(programs.ARCADE_STEPS, "swarm", OBJECT_STEPS // objects, objects)
    return float(cost) / 1000


def run(rounds: int) -> Iterator[Outcome]:
    large, small = alternate(
        rounds, partial(microseconds_each, 10_000), partial(microseconds_each, 1_000)
    )
    yield Outcome(
        "a step of balls that bounce off each other",
        Figure("10,000 of them", "us", large),
        Figure("1,000", "us", small),
        below=15,
    )
