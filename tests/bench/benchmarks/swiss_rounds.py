"""How long the slowest round of a large Swiss takes to pair."""

from collections.abc import Iterator

from measuring import Figure, Outcome
from programs import SWISS_ROUNDS, report

ROUNDS = 1
ENTRANTS = 1000
SWISS_LENGTH = 10
ALLOWED_MILLISECONDS = 3000
# How many results a game can have.
RESULTS = {"wins, draws and losses": 3, "scores": 1000}


def slowest_round(results: int) -> float:
    return float(report(SWISS_ROUNDS, ENTRANTS, SWISS_LENGTH, results))


def run(rounds: int) -> Iterator[Outcome]:
    for name, results in RESULTS.items():
        yield Outcome(
            f"Pairing the slowest of {SWISS_LENGTH} Swiss rounds among {ENTRANTS:,}, with {name}",
            Figure("Odeon", "ms", [slowest_round(results) for _ in range(rounds)]),
            Figure("Allowed", "ms", [ALLOWED_MILLISECONDS]),
            below=1,
        )
