"""Moves that are played through gRPC and synced to a large store, beside a bare gRPC echo."""

from collections.abc import Iterator

from echo import echo
from measuring import Figure, Outcome, alternate
from servers import server_on
from stores import LARGE, filled_store

ROUNDS = 5


def run(rounds: int) -> Iterator[Outcome]:
    with filled_store(LARGE) as store, server_on(store.data, "--sync", "full") as server:
        recorded, echoed = alternate(
            rounds,
            lambda: server.play("connect_four", count=60_000, concurrency=1024),
            lambda: echo(streams=64, seconds=3)["rate"],
        )
    yield Outcome(
        f"Recorded moves of 1,024 matches at once, in a store of {LARGE:,}",
        Figure("Odeon", "moves/s", recorded),
        Figure("Echo, 64 streams", "round trips/s", echoed),
        at_least=4,
    )
