"""Getting one step of a long match, beside one of a short match."""

from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import OWN_GAMES, READER, report
from servers import data_folder, server_on

ROUNDS = 3
LONG = 1_000_000
SHORT = 10_000


def run(rounds: int) -> Iterator[Outcome]:
    with data_folder() as data, server_on(data, program=OWN_GAMES) as server:
        ids = {n: report(READER, server.address, "play", n) for n in (LONG, SHORT)}

        def micros(steps: int) -> float:
            return float(report(READER, server.address, "seek", ids[steps], steps))

        long, short = alternate(rounds, lambda: micros(LONG), lambda: micros(SHORT))
    yield Outcome(
        "Getting a random step of a match, through gRPC",
        Figure(f"Of {LONG:,} steps", "µs", long),
        Figure(f"Of {SHORT:,} steps", "µs", short),
        below=3,
    )
