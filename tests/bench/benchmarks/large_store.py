"""Searching, exporting and verifying a million matches, beside ten thousand."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measuring import Figure, Outcome, alternate
from programs import ODEON, READER, peak_mib, report
from servers import Server, server_on
from stores import LARGE, Store, filled_store

ROUNDS = 3
SMALL = 10_000
FILTERS = {
    "game": "filter {game: 'tic_tac_toe'}",
    "player and outcome": "filter {player: 'first' outcome: OUTCOME_LOSS} newest_first: true",
    "end": "filter {end: END_ABORTED}",
    "time and player": "filter {player: 'random' since {seconds: SECONDS nanos: NANOS}}",
}


def page_micros(server: Server, store: Store, request: str) -> float:
    seconds, nanos = divmod(store.middle_ns, 10**9)
    request = request.replace("SECONDS", str(seconds)).replace("NANOS", str(nanos))
    return float(report(READER, server.address, "list", request))


def peaks(data: Path) -> dict[str, float]:
    file = data / "all.replay"
    with server_on(data) as server:
        replay = partial(peak_mib, ODEON, "--data", data, "replay")
        return {
            "`replay export --all`": replay("export", "--all", "-o", file),
            "the same as CSV": replay("export", "--all", "--format", "csv"),
            "`replay verify --all`": replay("verify", "--all"),
            "`replay verify FILE`": replay("verify", file),
            "the server, through all these": server.peak_resident_mib(),
        }


def run(rounds: int) -> Iterator[Outcome]:
    labels = f"Among {LARGE:,}", f"Among {SMALL:,}"
    with filled_store(LARGE) as large, filled_store(SMALL) as small:
        with server_on(large.data) as large_server, server_on(small.data) as small_server:
            for name, request in FILTERS.items():
                many, few = alternate(
                    rounds,
                    partial(page_micros, large_server, large, request),
                    partial(page_micros, small_server, small, request),
                )
                figures = Figure(labels[0], "µs", many), Figure(labels[1], "µs", few)
                yield Outcome(f"A page of 100 matches, by {name}", *figures, below=3)
        large_peaks, small_peaks = peaks(large.data), peaks(small.data)
    for name, peak in large_peaks.items():
        figures = Figure(labels[0], "MiB", [peak]), Figure(labels[1], "MiB", [small_peaks[name]])
        yield Outcome(f"Peak memory of {name}", *figures, below=1.5)
