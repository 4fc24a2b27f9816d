"""What a match takes in the database, with its indexes."""

from collections.abc import Iterator

from measuring import Figure, Outcome
from servers import data_folder, server_on

ROUNDS = 1
MATCHES = 50_000
ALLOWED_BYTES = 700


def bytes_each() -> float:
    with data_folder() as data:
        with server_on(data) as server:
            server.play("connect_four", MATCHES, concurrency=256)
        return sum(file.stat().st_size for file in data.iterdir()) / MATCHES


def run(rounds: int) -> Iterator[Outcome]:
    yield Outcome(
        f"The data folder after {MATCHES:,} Connect Four matches",
        Figure("Odeon", "bytes each", [bytes_each() for _ in range(rounds)]),
        Figure("Allowed", "bytes each", [ALLOWED_BYTES]),
        below=1,
    )
