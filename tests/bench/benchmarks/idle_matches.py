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
            empty_kib = server.resident_kib()
            arguments = (server.address, server.admin_token, "idle", MATCHES, MOVES)
            with running(CROWD, *arguments) as (_, line):
                grown_kib = server.resident_kib() - empty_kib
                os.kill(server.pid, signal.SIGKILL)
        played = json.loads(line)
        start = time.perf_counter()
        with server_on(data) as server:
            recovery_seconds = time.perf_counter() - start
            resumed = server.live_matches()
    if played["live"] != MATCHES or resumed != MATCHES:
        raise BenchmarkError(f"{played['live']} matches were live and {resumed} were resumed")
    return Sample(grown_kib * 1024 / MATCHES, played["seconds"] * 1000, recovery_seconds * 1000)


def run(rounds: int) -> Iterator[Outcome]:
    samples = [sample() for _ in range(rounds)]
    matches = f"{MATCHES:,} idle Connect Four matches, {MOVES} moves in"
    yield Outcome(
        f"the memory of {matches}",
        Figure("resident", "bytes each", [each.bytes_each for each in samples]),
        Figure("allowed", "bytes each", [ALLOWED_BYTES]),
        below=1,
    )
    yield Outcome(
        f"the recovery of {matches}",
        Figure("from start to ready", "ms", [each.recovery_ms for each in samples]),
        Figure("creating and playing them", "ms", [each.playing_ms for each in samples]),
        below=1,
    )
