"""The server's memory when it is offered ten times what its budget holds."""

from collections.abc import Iterator

import programs
from measuring import Figure, Outcome
from servers import odeon_server

ROUNDS = 1
BUDGET_MIB = 128
TIMES = 10


def peak_mib(work: str, amount: int) -> float:
    with odeon_server("--memory", f"{BUDGET_MIB}MiB") as server:
        counts = programs.report(programs.CROWD, server.address, server.admin_token, work, amount)
        if not (counts["refused"] > 0 and 0 < counts["admitted"] == counts["finished"]):
            raise programs.BenchmarkError(f"no overload, or unfinished matches: {counts}")
        return server.peak_resident_mib()


def run(rounds: int) -> Iterator[Outcome]:
    for work, amount in (("matches", TIMES), ("metadata", TIMES * BUDGET_MIB)):
        yield Outcome(
            f"Peak memory, offered {TIMES} times the {work} that the budget holds",
            Figure("Odeon", "MiB", [peak_mib(work, amount) for _ in range(rounds)]),
            Figure("The budget", "MiB", [BUDGET_MIB]),
            below=1.25,
        )
