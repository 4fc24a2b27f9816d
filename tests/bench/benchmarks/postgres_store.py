"""One node on PostgreSQL beside one on SQLite, and how long a dead node's match is away."""

import os
import signal
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import Figure, Outcome, alternate
from postgres import Postgres, ask
from programs import BUILD, ODEON, BenchmarkError
from programs import run as run_program
from servers import odeon_server

from benchmarks.recorded_moves import recorded_rate

LEASE_MILLIS = 5000
MATCHES = 60_000


def postgres_rate(postgres: Postgres) -> float:
    with odeon_server("--store", postgres.new_database()) as server:
        return server.play("connect_four", count=MATCHES, concurrency=1024)


def cpu_micros(pid: int) -> float:
    """Of a process and its children, live or ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(map(int, fields[11:15])) * 1e6 / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_micros(int(child)) for child in children)


def costs(postgres: Postgres) -> Iterator[Outcome]:
    url = postgres.new_database()
    size = "SELECT pg_database_size(current_database())"
    wal = "SELECT pg_current_wal_lsn() - '0/0'"
    with odeon_server("--store", url) as server:

        def sample() -> list[float]:
            processes = [cpu_micros(postgres.pid), cpu_micros(server.pid)]
            return [*processes, float(ask(url, wal)), float(ask(url, size))]

        before = sample()
        server.play("connect_four", count=MATCHES, concurrency=1024)
        each = [[(now - then) / MATCHES] for then, now in zip(before, sample(), strict=True)]
    yield Outcome(
        "Processor time for a Connect Four match",
        Figure("PostgreSQL", "µs", each[0]),
        Figure("the node", "µs", each[1]),
    )
    yield Outcome(
        "What it adds", Figure("WAL", "bytes", each[2]), Figure("tables", "bytes", each[3])
    )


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
        yield from costs(postgres)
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
