"""A world of 4,096 by 4,096: what loading it costs other matches, its memory, and its time."""

import random
from collections.abc import Iterator
from pathlib import Path

import programs
from measuring import Figure, Outcome
from programs import ODEON, WORLD_LATENCY
from servers import data_folder, server_on

ROUNDS = 3
LARGE = 4096
# A tenth of the cells.
SMALL = 1295
WORLDS_IN_ROUND = 3


def add_map(data: Path, side: int, seed: int) -> tuple[str, float]:
    """Adds a MovingAI map with a tenth of walls. Returns its name and the milliseconds it took."""
    cells = random.Random(seed).randbytes(side * side).translate(b"@" * 26 + b"." * 230)
    rows = b"\n".join(cells[y * side : (y + 1) * side] for y in range(side))
    file = data / "field.map"
    file.write_bytes(b"type octile\nheight %d\nwidth %d\nmap\n%s\n" % (side, side, rows))
    (world,), seconds = programs.run(ODEON, "world", "add", file, "--data", data, "--json")
    return str(world["name"]), 1000 * seconds


def load_all(data: Path, worlds: list[str]) -> dict[str, float]:
    # A new server has none of them in memory.
    with server_on(data) as server:
        return dict(programs.report(WORLD_LATENCY, server.address, *worlds))


def growth_mib(data: Path, world: str, matches: int) -> float:
    """Of the server's greatest size, from its start until that many matches have been played."""
    with server_on(data) as server:
        before = server.peak_resident_mib()
        results, _ = programs.run(
            ODEON,
            *("match", "skirmish", "random", "random", "--world", world, "--count", matches),
            *("--concurrency", matches, "--server", server.address, "--json"),
        )
        if [result["end"] for result in results] != ["finished"] * matches:
            raise programs.BenchmarkError("not every match finished")
        return server.peak_resident_mib() - before


def run(rounds: int) -> Iterator[Outcome]:
    with data_folder() as data:
        added = {
            side: [add_map(data, side, seed) for seed in range(WORLDS_IN_ROUND)]
            for side in (LARGE, SMALL)
        }
        large, small = ([name for name, _ in added[side]] for side in (LARGE, SMALL))
        loads = [(load_all(data, large), load_all(data, small)) for _ in range(rounds)]
        many = [growth_mib(data, large[0], 100) for _ in range(rounds)]
        one = [growth_mib(data, large[0], 1) for _ in range(rounds)]
    yield Outcome(
        "A step of another match, beside a world of 4,096 by 4,096",
        Figure("While it loads", "µs", [each["loading_us"] for each, _ in loads]),
        Figure("While none does", "µs", [each["quiet_us"] for each, _ in loads]),
        below=2,
    )
    yield Outcome(
        "The server's growth, for matches at once on that world",
        Figure("100 matches", "MiB", many),
        Figure("1 match", "MiB", one),
        below=1.5,
    )
    yield Outcome(
        "Loading a stored world",
        Figure("4,096 by 4,096", "ms", [each["load_ms"] for each, _ in loads]),
        Figure("A tenth of the cells", "ms", [each["load_ms"] for _, each in loads]),
        below=15,
    )
    yield Outcome(
        "Reading and storing a map",
        Figure("4,096 by 4,096", "ms", [time for _, time in added[LARGE]]),
        Figure("A tenth of the cells", "ms", [time for _, time in added[SMALL]]),
        below=15,
    )
