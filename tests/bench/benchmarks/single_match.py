"""One match at a time, where each move waits for a round trip and a commit."""

from collections.abc import Iterator
from functools import partial

from measuring import Figure, Outcome, alternate
from programs import echo_rate
from servers import odeon_server


def recorded_rate(sync: str) -> float:
    with odeon_server("--sync", sync) as server:
        return server.play("connect_four", count=300, concurrency=1)


def run(rounds: int) -> Iterator[Outcome]:
    for sync in ("full", "process"):
        recorded, echoed = alternate(
            rounds, partial(recorded_rate, sync), lambda: echo_rate(streams=1, seconds=1)
        )
        yield Outcome(
            f"one Connect Four match at a time, --sync {sync}",
            Figure("recorded", "moves/s", recorded),
            Figure("echo, 1 stream", "round trips/s", echoed),
        )
