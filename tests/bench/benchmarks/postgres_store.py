"""One node on PostgreSQL beside one on SQLite, and how long a dead node's match is away."""

import os
import signal
import time
from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from postgres import Postgres
from programs import BUILD, ODEON, BenchmarkError
from programs import run as run_program
from servers import odeon_server

from benchmarks.recorded_moves import recorded_rate

LEASE_MILLIS = 5000


def postgres_rate(postgres: Postgres) -> float:
    with odeon_server("--store", postgres.new_database()) as server:
        return server.play("connect_four", count=60_000, concurrency=1024)


def millis_to_resume(postgres: Postgres) -> float:
    flags = ("--store", postgres.new_database(), "--lease", f"{LEASE_MILLIS}ms")
    with odeon_server(*flags) as survivor, odeon_server(*flags) as owner:
        words = ("live", "create", "connect_four", "--count", 1000)
        run_program(ODEON, *words, "--server", owner.address, "--json")
        os.kill(owner.pid, signal.SIGKILL)
        start = time.perf_counter()
        while survivor.metric("odeon_live_matches") < 1000:
            if time.perf_counter() - start > 60:
                raise BenchmarkError("the matches were not resumed")
            time.sleep(0.01)
        return (time.perf_counter() - start) * 1000


def run(rounds: int) -> Iterator[Outcome]:
    with Postgres(BUILD, sync=True) as postgres:
        shared, alone = alternate(rounds, lambda: postgres_rate(postgres), recorded_rate)
        resumed = [millis_to_resume(postgres) for _ in range(rounds)]
    yield Outcome(
        "1,024 Connect Four matches at once on one node, synced",
        Figure("PostgreSQL", "moves/s", shared),
        Figure("SQLite", "moves/s", alone),
        at_least=1 / 3,
    )
    yield Outcome(
        "From the kill of a node until another has resumed its 1,000 matches",
        Figure("resumed after", "ms", resumed),
        Figure("the lease", "ms", [LEASE_MILLIS]),
        below=2,
    )
