"""Tic-tac-toe through a server, beside boardgame.io through its own."""

from collections.abc import Iterator

from measuring import Figure, Outcome
from programs import NODE, SCRIPTS, report, running
from servers import odeon_server

ROUNDS = 5
AT_ONCE = 64
MATCHES = 20_000
PEER = SCRIPTS / "boardgame_io.js"
# For Node.js to compile what is hot, which takes it about four.
PEER_WARMING_SECONDS = 5
PEER_SECONDS = 3


def odeon_rate(sync: str) -> float:
    with odeon_server("--sync", sync) as server:
        return server.play("tic_tac_toe", MATCHES, concurrency=AT_ONCE)


def peer_rate() -> float:
    with running(NODE, PEER, "serve") as (_, address):
        return float(
            report(NODE, PEER, "play", address, AT_ONCE, PEER_WARMING_SECONDS, PEER_SECONDS)
        )


def run(rounds: int) -> Iterator[Outcome]:
    rates = [(odeon_rate("full"), odeon_rate("process"), peer_rate()) for _ in range(rounds)]
    synced, unsynced, theirs = map(list, zip(*rates, strict=True))
    peer = Figure("boardgame.io, in memory", "moves/s", theirs)
    title = f"Recorded moves of {AT_ONCE} matches of tic-tac-toe at once"
    yield Outcome(title, Figure("Odeon", "moves/s", synced), peer, at_least=30)
    yield Outcome("The same with `--sync process`", Figure("Odeon", "moves/s", unsynced), peer)
