"""The server's memory when it is offered ten times what its budget holds."""

from collections.abc import Iterator

import programs
from measuring import Figure, Outcome
from servers import odeon_server

BUDGET_MIB = 128
TIMES = 10


def peak_kib(work: str, amount: int) -> float:
    with odeon_server("--memory", f"{BUDGET_MIB}MiB") as server:
        (counts,), _ = programs.run(
            programs.CROWD, server.address, server.admin_token, work, amount
        )
        if not (counts["refused"] > 0 and 0 < counts["admitted"] == counts["finished"]):
            raise programs.BenchmarkError(f"no overload, or unfinished matches: {counts}")
        return server.peak_resident_kib()


def run(rounds: int) -> Iterator[Outcome]:
    for work, amount in (("matches", TIMES), ("metadata", TIMES * BUDGET_MIB)):
        yield Outcome(
            f"offered {TIMES} times the {work} that the budget holds",
            Figure("most resident", "KiB", [peak_kib(work, amount) for _ in range(rounds)]),
            Figure("budget", "KiB", [BUDGET_MIB * 1024]),
            below=1.25,
        )
