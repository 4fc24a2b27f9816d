"""Whether the server's memory stays flat as matches come and go."""

from collections.abc import Iterator

from measuring import Figure, Outcome
from servers import odeon_server

ROUNDS = 1
MATCHES = 200_000


def resident_after_each_fifth() -> list[float]:
    sizes = []
    with odeon_server() as server:
        for _ in range(5):
            server.play("connect_four", count=MATCHES // 5, concurrency=1024)
            sizes.append(server.resident_mib())
    return sizes


def run(rounds: int) -> Iterator[Outcome]:
    runs = [resident_after_each_fifth() for _ in range(rounds)]
    yield Outcome(
        f"The server's resident memory over {MATCHES:,} Connect Four matches",
        Figure("Most after a later fifth", "MiB", [max(sizes[1:]) for sizes in runs]),
        Figure("After the first fifth", "MiB", [sizes[0] for sizes in runs]),
        below=1.1,
    )
