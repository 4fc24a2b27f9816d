"""From an answer to the next seat's prompt, in one match, where each move waits for a commit."""

import math
from collections.abc import Iterator
from functools import partial

from echo import echo
from measuring import Figure, Outcome, alternate
from servers import odeon_server

ROUNDS = 5
SECONDS = 1


def median_us(sync: str, streams: int) -> float:
    with odeon_server("--sync", sync) as server:
        return server.play_tables(1, streams_each=streams, seconds=SECONDS)["median_us"]


def run(rounds: int) -> Iterator[Outcome]:
    process, echoed, apart, full = alternate(
        rounds,
        partial(median_us, "process", streams=1),
        lambda: echo(streams=1, seconds=SECONDS)["median_us"],
        partial(median_us, "process", streams=2),
        partial(median_us, "full", streams=1),
    )
    baseline = Figure("Echo, one stream", "µs", echoed)
    for title, samples, below in (
        ("A move's median round trip in one match, with `--sync process`", process, 2.5),
        ("The same with a stream for each seat", apart, math.inf),
        ("On one stream, with `--sync full`", full, math.inf),
    ):
        yield Outcome(title, Figure("Odeon", "µs", samples), baseline, below=below)
