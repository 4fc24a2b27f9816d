"""Searching, exporting and verifying a million matches, beside ten thousand."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import programs
from measuring import Figure, Outcome, alternate
from programs import ODEON, READER, peak_kib
from servers import Server, data_folder, server_on

LARGE = 1_000_000
SMALL = 10_000
LOTS = 10
# Of each rare kind in each lot, so that a page of them spans most of the store.
RARE = 11

FILTERS = {
    "game": "filter {game: 'tic_tac_toe'}",
    "player and outcome": "filter {player: 'first' outcome: OUTCOME_LOSS} newest_first: true",
    "end": "filter {end: END_ABORTED}",
    "time and player": "filter {player: 'random' since {seconds: MIDDLE nanos: NANOS}}",
}


def fill(data: Path, matches: int) -> float:
    """Returns the time at which half of them had been played."""
    with server_on(data, "--sync", "process"):
        odeon = partial(programs.run, ODEON, "--data", data, "--json")
        for lot in range(LOTS):
            if lot == LOTS // 2:
                middle = time.time()
            bulk = ("--count", matches // LOTS - 2 * RARE, "--concurrency", 2000)
            peak_kib(ODEON, "match", "kuhn_poker", "random", "random", *bulk, "--data", data)
            odeon("match", "tic_tac_toe", "first", "first", "--count", RARE)
            waiting, _ = odeon("live", "create", "kuhn_poker", "--count", RARE)
            odeon("live", "abort", *(match["id"] for match in waiting))
    return middle


def page_micros(server: Server, request: str, middle: float) -> float:
    request = request.replace("MIDDLE", str(int(middle)))
    request = request.replace("NANOS", str(int(middle % 1 * 1e9)))
    return float(programs.run(READER, server.address, "list", request)[0][0])


def peaks(data: Path) -> dict[str, float]:
    file = data / "all.replay"
    with server_on(data) as server:
        replay = partial(peak_kib, ODEON, "--data", data, "replay")
        return {
            "export, as a replay file": replay("export", "--all", "-o", file),
            "export, as CSV": replay("export", "--all", "--format", "csv"),
            "verify --all": replay("verify", "--all"),
            "verify FILE": replay("verify", file),
            "the server, through all these": server.peak_resident_kib(),
        }


def run(rounds: int) -> Iterator[Outcome]:
    labels = f"among {LARGE:,}", f"among {SMALL:,}"
    with data_folder() as large, data_folder() as small:
        large_middle, small_middle = fill(large, LARGE), fill(small, SMALL)
        with server_on(large) as large_server, server_on(small) as small_server:
            for name, request in FILTERS.items():
                many, few = alternate(
                    rounds,
                    partial(page_micros, large_server, request, large_middle),
                    partial(page_micros, small_server, request, small_middle),
                )
                figures = Figure(labels[0], "us", many), Figure(labels[1], "us", few)
                yield Outcome(f"a page of 100 matches, by {name}", *figures, below=3)
        large_peaks, small_peaks = peaks(large), peaks(small)
    for name, peak in large_peaks.items():
        figures = Figure(labels[0], "KiB", [peak]), Figure(labels[1], "KiB", [small_peaks[name]])
        yield Outcome(f"the most resident memory of {name}", *figures, below=1.5)
