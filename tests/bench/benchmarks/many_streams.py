"""Recorded moves where each seat has a stream of its own, so that no frame carries two."""

from collections.abc import Iterator

from echo import echo
from measuring import Figure, Outcome, alternate
from servers import odeon_server

ROUNDS = 5
STREAMS = 1000
SECONDS = 3


def recorded_rate() -> float:
    with odeon_server("--sync", "full") as server:
        return server.play_tables(STREAMS // 2, streams_each=2, seconds=SECONDS)["rate"]


def run(rounds: int) -> Iterator[Outcome]:
    recorded, echoed = alternate(rounds, recorded_rate, lambda: echo(STREAMS, SECONDS)["rate"])
    yield Outcome(
        f"Recorded moves on {STREAMS:,} streams of one seat each",
        Figure("Odeon", "moves/s", recorded),
        Figure(f"Echo, {STREAMS:,} streams", "round trips/s", echoed),
        at_least=0.5,
    )
