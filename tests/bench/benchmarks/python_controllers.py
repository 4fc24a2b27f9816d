"""Plain Python controllers in recorded matches, beside PettingZoo's Connect Four."""

import random
import time
from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from pettingzoo_peer import connect_four_rate
from programs import BenchmarkError
from servers import odeon_server

import odeon

ROUNDS = 3
MATCHES = 4000
PEER_SECONDS = 2


class Random(odeon.Controller):
    def __init__(self) -> None:
        self._choose = random.Random(1).choice

    def act(self, turn: odeon.Turn) -> odeon.Answer:
        return self._choose(turn.moves)


def recorded_rate(address: str) -> float:
    """One Python process has both seats, with the defaults of `play`."""
    with odeon.connect(address) as client:
        start = time.perf_counter()
        results = client.play("connect_four", [Random(), Random()], MATCHES)
        seconds = time.perf_counter() - start
    if sum(result.end == "finished" for result in results) != MATCHES:
        raise BenchmarkError("not every match finished")
    return sum(result.steps for result in results) / seconds


def run(rounds: int) -> Iterator[Outcome]:
    with odeon_server("--sync", "full") as server:
        ours, theirs = alternate(
            rounds, lambda: recorded_rate(server.address), lambda: connect_four_rate(PEER_SECONDS)
        )
    yield Outcome(
        "Recorded moves by Python controllers",
        Figure("Odeon", "moves/s", ours),
        Figure("PettingZoo, in process", "moves/s", theirs),
        at_least=1,
    )
