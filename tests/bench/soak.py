"""Keeps one server at matches, watchers, training and worlds, and reports whether it grows.

Exits with 1 if anything is not flat, or if a kind of work fails or does nothing.
"""

import argparse
import os
import re
import sqlite3
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import soak_loads
from programs import BenchmarkError, cpu_seconds, status
from reports import markdown, rounded
from servers import Server, data_folder, server_on

# A level is flat if it grows by no more than this share, and its gauge's slack.
GROWTH = 0.1
WORK = ["updates watched", "watchers", "training episodes", "training batches", "worlds generated"]


@dataclass(frozen=True)
class Gauge:
    name: str
    read: Callable[[Server, Path], float]
    # What comes and goes with the work of the moment.
    slack: float = 0


def journal_kib(data: Path) -> float:
    with closing(sqlite3.connect(f"{(data / 'odeon.db').as_uri()}?mode=ro", uri=True)) as database:
        ((size,),) = database.execute("SELECT total(length(parts)) FROM journal")
    return float(size) / 1024


def descriptors(pid: int) -> float:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


GAUGES = [
    Gauge("Resident MiB", lambda server, _: server.resident_mib()),
    Gauge("Open descriptors", lambda server, _: descriptors(server.pid), slack=2),
    Gauge("Threads", lambda server, _: status(server.pid, "Threads"), slack=2),
    Gauge("KiB in the journal", lambda _, data: journal_kib(data)),
    Gauge("MiB of WAL", lambda _, data: (data / "odeon.db-wal").stat().st_size / 2**20),
]


def sample(
    server: Server, data: Path, deadline: float, loads: list[Future[Any]]
) -> list[list[float]]:
    """Reads every gauge twice a second. Raises what a load raises, as soon as it does."""
    samples = []
    for _ in soak_loads.paced(0.5, deadline):
        samples.append([gauge.read(server, data) for gauge in GAUGES])
        for load in loads:
            if load.done():
                load.result()
    return samples


def report_levels(samples: list[list[float]]) -> list[str]:
    """Prints them, and gives the names of those that are not flat."""
    tenth = len(samples) // 10
    rows = []
    for gauge, levels in zip(GAUGES, zip(*samples, strict=True), strict=True):
        early, late = statistics.mean(levels[tenth : 2 * tenth]), statistics.mean(levels[-tenth:])
        verdict = "Flat" if late <= early * (1 + GROWTH) + gauge.slack else "Not flat"
        rows.append([gauge.name, rounded(early), rounded(late), rounded(max(levels)), verdict])
    print(markdown(["Level", "Second tenth", "Last tenth", "Most", "Verdict"], rows), end="\n\n")
    return [row[0] for row in rows if row[-1] != "Flat"]


def step_bucket(metrics: dict[str, float], share: float) -> str:
    """The bounds of the histogram's bucket that holds this quantile of Connect Four's steps."""
    pattern = re.compile(r'odeon_step_duration_seconds_bucket\{game="connect_four",le="(.*)"\}')
    counts = {float(found[1]): n for key, n in metrics.items() if (found := pattern.match(key))}
    high = min(bound for bound, count in counts.items() if count >= share * max(counts.values()))
    low = max((bound for bound in counts if bound < high), default=0)
    return f"{1e6 * low:,.0f} to {1e6 * high:,.0f}"


def report_times(played: dict[str, float], metrics: dict[str, float]) -> None:
    rows = [
        [
            "A move's round trip, at the client",
            *(rounded(played[p]) for p in ("median_us", "p99_us")),
        ],
        [
            "A step, by the server's histogram",
            step_bucket(metrics, 0.5),
            step_bucket(metrics, 0.99),
        ],
    ]
    print(markdown(["Microseconds", "p50", "p99"], rows), end="\n\n")


def server_faults(metrics: dict[str, float]) -> list[str]:
    pattern = re.compile(r'odeon_\w*(failures|refusals|timeouts)_total|.*end="(aborted|forfeit)"')
    return [
        f"{key} is {value:.0f}" for key, value in metrics.items() if value and pattern.match(key)
    ]


def soak(minutes: float) -> list[str]:
    """Prints the report, and gives what was wrong."""
    cache = ("--world-cache", f"{soak_loads.WORLD_CACHE_MIB}MiB")
    others = [soak_loads.train, soak_loads.load_worlds, *[soak_loads.watch] * soak_loads.WATCHERS]
    # The server stops first, so that after a failure the other loads do too.
    with (
        ThreadPoolExecutor(len(others) + 1) as pool,
        data_folder() as data,
        server_on(data, *cache) as server,
    ):
        deadline = time.monotonic() + 60 * minutes
        playing = pool.submit(soak_loads.play, server, deadline)
        counting = [pool.submit(load, server, deadline) for load in others]
        samples = sample(server, data, deadline, [playing, *counting])
        played = playing.result()
        done = sum((load.result() for load in counting), Counter[str]())
        metrics = server.metrics()
        cores = cpu_seconds(os.getpid()) / (60 * minutes)

    faults = [f"not flat: {name}" for name in report_levels(samples)]
    report_times(played, metrics)
    work = {"matches": played["matches"], **{name: done[name] for name in WORK}}
    print(", ".join(f"{count:,} {name}" for name, count in work.items()) + ".")
    print(f"{played['rate']:,.0f} moves a second. Server and clients took {cores:.2f} of a core.")
    faults += [f"no {name}" for name, count in work.items() if count == 0]
    if done["worlds generated"] * soak_loads.WORLD_SIDE**2 <= metrics["odeon_world_cache_bytes"]:
        faults.append("the cache of worlds did not turn over")
    return faults + server_faults(metrics)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="from 1 to 1440 (default: 30)")
    minutes = parser.parse_args().minutes
    if not 1 <= minutes <= 1440:
        parser.error("--minutes must be from 1 to 1440")
    try:
        faults = soak(minutes)
    except BenchmarkError as error:
        faults = [str(error)]
    print("\n".join(f"Failed: {fault}" for fault in faults) or "All is flat, and nothing failed.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
