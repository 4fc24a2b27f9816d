"""One node on PostgreSQL beside one on SQLite, and how long a dead node's match is away."""

import os
import signal
import time
from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from postgres import Postgres, ask
from programs import BUILD, ODEON, BenchmarkError, cpu_seconds
from programs import run as run_program
from servers import odeon_server

ROUNDS = 3
LEASE_MILLIS = 5000
MATCHES = 30_000


def rate(*flags: object) -> float:
    with odeon_server(*flags) as server:
        return server.play("connect_four", count=MATCHES, concurrency=1024)


def costs(postgres: Postgres) -> Iterator[Outcome]:
    url = postgres.new_database()
    size = "SELECT pg_database_size(current_database())"
    wal = "SELECT pg_current_wal_lsn() - '0/0'"
    with odeon_server("--store", url) as server:

        def sample() -> list[float]:
            processes = [1e6 * cpu_seconds(pid) for pid in (postgres.pid, server.pid)]
            return [*processes, float(ask(url, wal)), float(ask(url, size))]

        before = sample()
        server.play("connect_four", count=MATCHES, concurrency=1024)
        each = [[(now - then) / MATCHES] for then, now in zip(before, sample(), strict=True)]
    yield Outcome(
        "Processor time for a Connect Four match",
        Figure("PostgreSQL", "µs", each[0]),
        Figure("The node", "µs", each[1]),
    )
    yield Outcome(
        "What a match adds",
        Figure("WAL", "bytes", each[2]),
        Figure("Tables and indexes", "bytes", each[3]),
    )


def millis_to_resume(postgres: Postgres) -> float:
    flags = ("--store", postgres.new_database(), "--lease", f"{LEASE_MILLIS}ms")
    with odeon_server(*flags) as survivor, odeon_server(*flags) as owner:
        words = ("live", "create", "connect_four", "--count", 1000)
        run_program(ODEON, *words, "--server", owner.address, "--json")
        os.kill(owner.pid, signal.SIGKILL)
        start = time.perf_counter()
        while survivor.metrics()["odeon_live_matches"] < 1000:
            if time.perf_counter() - start > 60:
                raise BenchmarkError("the matches were not resumed")
            time.sleep(0.01)
        return (time.perf_counter() - start) * 1000


def run(rounds: int) -> Iterator[Outcome]:
    with Postgres(BUILD, sync=True) as postgres:
        shared, alone = alternate(rounds, lambda: rate("--store", postgres.new_database()), rate)
        resumed = [millis_to_resume(postgres) for _ in range(rounds)]
        each_match = list(costs(postgres))
    yield Outcome(
        "Recorded moves of 1,024 matches at once, on one node",
        Figure("PostgreSQL", "moves/s", shared),
        Figure("SQLite", "moves/s", alone),
        at_least=1 / 3,
    )
    yield Outcome(
        "From the kill of a node until another has resumed its 1,000 matches",
        Figure("Odeon", "ms", resumed),
        Figure("The lease", "ms", [LEASE_MILLIS]),
        below=2,
    )
    yield from each_match
