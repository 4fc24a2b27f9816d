"""What one avatar's turn costs, views included, in a large skirmish and in a small one."""

from collections.abc import Iterator
from functools import partial

from measuring import Figure, Outcome, alternate
from programs import SKIRMISH_TURNS, report

ROUNDS = 3
AVATAR_TURNS = 200_000


def nanoseconds_each(avatars: int) -> float:
    return float(report(SKIRMISH_TURNS, avatars, AVATAR_TURNS // avatars))


def run(rounds: int) -> Iterator[Outcome]:
    large, small = alternate(
        rounds, partial(nanoseconds_each, 1000), partial(nanoseconds_each, 100)
    )
    yield Outcome(
        "A turn of skirmish, for each avatar",
        Figure("Among 1,000", "ns", large),
        Figure("Among 100", "ns", small),
        below=2,
    )
