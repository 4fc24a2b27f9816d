"""What matches that wait for a move cost in memory, and in time to resume after a kill."""

import json
import os
import signal
import time
from collections.abc import Iterator
from dataclasses import dataclass

from measuring import Figure, Outcome
from programs import CROWD, BenchmarkError, running
from servers import data_folder, server_on

ROUNDS = 3
MATCHES = 10_000
MOVES = 10
ALLOWED_BYTES = 8_000


@dataclass(frozen=True)
class Sample:
    bytes_each: float
    playing_ms: float
    recovery_ms: float


def sample() -> Sample:
    with data_folder() as data:
        with server_on(data) as server:
            empty_mib = server.resident_mib()
            arguments = (server.address, server.admin_token, "idle", MATCHES, MOVES)
            with running(CROWD, *arguments) as (_, line):
                grown_mib = server.resident_mib() - empty_mib
                os.kill(server.pid, signal.SIGKILL)
        played = json.loads(line)
        start = time.perf_counter()
        with server_on(data) as server:
            recovery_seconds = time.perf_counter() - start
            resumed = server.metrics()["odeon_live_matches"]
    if played["live"] != MATCHES or resumed != MATCHES:
        raise BenchmarkError(f"{played['live']} matches were live and {resumed:.0f} were resumed")
    return Sample(grown_mib * 2**20 / MATCHES, played["seconds"] * 1000, recovery_seconds * 1000)


def run(rounds: int) -> Iterator[Outcome]:
    samples = [sample() for _ in range(rounds)]
    yield Outcome(
        f"The memory of {MATCHES:,} idle matches",
        Figure("Odeon", "bytes each", [each.bytes_each for each in samples]),
        Figure("Allowed", "bytes each", [ALLOWED_BYTES]),
        below=1,
    )
    yield Outcome(
        "Recovering them after a kill",
        Figure("Odeon", "ms", [each.recovery_ms for each in samples]),
        Figure("Creating and playing them", "ms", [each.playing_ms for each in samples]),
        below=1,
    )
