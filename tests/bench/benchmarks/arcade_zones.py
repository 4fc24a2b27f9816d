"""What a step costs with many moving, colliding objects, and with a tenth of them as densely."""

from collections.abc import Iterator
from functools import partial

from measuring import Figure, Outcome, alternate
from programs import ARCADE_STEPS, report

ROUNDS = 3
OBJECT_STEPS = 2_000_000


def microseconds_each(objects: int) -> float:
    return float(report(ARCADE_STEPS, "swarm", OBJECT_STEPS // objects, objects)["step_us"])


def run(rounds: int) -> Iterator[Outcome]:
    large, small = alternate(
        rounds, partial(microseconds_each, 10_000), partial(microseconds_each, 1_000)
    )
    yield Outcome(
        "A step of balls that bounce off each other",
        Figure("Of 10,000", "µs", large),
        Figure("Of 1,000", "µs", small),
        below=15,
    )
