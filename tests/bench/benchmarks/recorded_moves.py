"""Moves that are played through gRPC and synced to disk, beside a bare gRPC echo."""

from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import echo_rate
from servers import odeon_server


def recorded_rate() -> float:
    with odeon_server("--sync", "full") as server:
        return server.play("connect_four", count=60_000, concurrency=1024)


def run(rounds: int) -> Iterator[Outcome]:
    recorded, echoed = alternate(rounds, recorded_rate, lambda: echo_rate(streams=64, seconds=3))
    yield Outcome(
        "1,024 Connect Four matches at once, --sync full",
        Figure("recorded", "moves/s", recorded),
        Figure("echo, 64 streams", "round trips/s", echoed),
        at_least=2,
    )
