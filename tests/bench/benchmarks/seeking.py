"""Getting one step of a long match, beside one of a short match."""

from collections.abc import Iterator

import programs
from measuring import Figure, Outcome, alternate
from programs import OWN_GAMES, READER
from servers import data_folder, server_on

LONG = 1_000_000
SHORT = 10_000


def run(rounds: int) -> Iterator[Outcome]:
    with data_folder() as data, server_on(data, program=OWN_GAMES) as server:
        ids = {n: programs.run(READER, server.address, "play", n)[0][0] for n in (LONG, SHORT)}

        def micros(steps: int) -> float:
            return float(programs.run(READER, server.address, "seek", ids[steps], steps)[0][0])

        long, short = alternate(rounds, lambda: micros(LONG), lambda: micros(SHORT))
    yield Outcome(
        "a random step of a match, through gRPC",
        Figure(f"of {LONG:,} steps", "us", long),
        Figure(f"of {SHORT:,} steps", "us", short),
        below=3,
    )
