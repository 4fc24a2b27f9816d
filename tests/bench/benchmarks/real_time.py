"""Whether many matches in real time keep their pace, by the clock of the client that plays them."""

from collections.abc import Iterator

import programs
from measuring import Figure, Outcome
from servers import odeon_server

ROUNDS = 1
MATCHES = 200
SECONDS = 20
TICKS_A_SECOND = 60


def sample() -> dict[str, float]:
    with odeon_server() as server:
        arguments = (server.address, "breakout", "scripted", MATCHES, SECONDS)
        figures = programs.report(programs.REAL_TIME, *arguments)
    if figures["ended_early"]:
        raise programs.BenchmarkError(f"{figures['ended_early']} matches ended before their time")
    return dict(figures)


def run(rounds: int) -> Iterator[Outcome]:
    samples = [sample() for _ in range(rounds)]
    rates = [(each["slowest"], each["fastest"]) for each in samples]
    furthest = [max(pair, key=lambda rate: abs(rate - TICKS_A_SECOND)) for pair in rates]
    yield Outcome(
        f"The pace of {MATCHES} matches in real time",
        Figure("The one furthest off", "ticks an hour", [3600 * rate for rate in furthest]),
        Figure("The game's own", "ticks an hour", [3600 * TICKS_A_SECOND]),
        # About two ticks in a round. Its ends are timed by turns, which may be late.
        at_least=0.998,
        below=1.002,
        digits=5,
    )
    yield Outcome(
        "The time between a seat's turns",
        Figure("99th percentile", "µs", [each["long_gap_us"] for each in samples]),
        Figure("A tick", "µs", [1e6 / TICKS_A_SECOND]),
    )
