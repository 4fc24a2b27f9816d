"""What one avatar's turn costs, views included, in a large skirmish and in a small one."""

from collections.abc import Iterator
from functools import partial

from measuring import Figure, Outcome, alternate
from programs import SKIRMISH_TURNS
from programs import run as run_program

AVATAR_TURNS = 200_000


def nanoseconds_each(avatars: int) -> float:
    (cost,), _ = run_program(SKIRMISH_TURNS, avatars, AVATAR_TURNS // avatars)
    return float(cost)


def run(rounds: int) -> Iterator[Outcome]:
    large, small = alternate(
        rounds, partial(nanoseconds_each, 1000), partial(nanoseconds_each, 100)
    )
    yield Outcome(
        "a turn of skirmish, for each avatar",
        Figure("among 1,000", "ns", large),
        Figure("among 100", "ns", small),
        below=2,
    )
