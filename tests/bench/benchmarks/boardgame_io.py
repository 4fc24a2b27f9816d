"""Tic-tac-toe through a server, beside boardgame.io through its own."""

from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import NODE, SCRIPTS, report, running
from servers import odeon_server

ROUNDS = 5
AT_ONCE = 64
MATCHES = 30_000
PEER = SCRIPTS / "boardgame_io.js"
# For Node.js to compile what is hot, which takes it about four.
PEER_WARMING_SECONDS = 5
PEER_SECONDS = 3


def odeon_rate() -> float:
    with odeon_server("--sync", "full") as server:
        return server.play("tic_tac_toe", MATCHES, concurrency=AT_ONCE)


def peer_rate() -> float:
    with running(NODE, PEER, "serve") as (_, address):
        return float(
            report(NODE, PEER, "play", address, AT_ONCE, PEER_WARMING_SECONDS, PEER_SECONDS)
        )


def run(rounds: int) -> Iterator[Outcome]:
    ours, theirs = alternate(rounds, odeon_rate, peer_rate)
    yield Outcome(
        f"Recorded moves of {AT_ONCE} matches of tic-tac-toe at once",
        Figure("Odeon", "moves/s", ours),
        Figure("boardgame.io, in memory", "moves/s", theirs),
        at_least=30,
    )
