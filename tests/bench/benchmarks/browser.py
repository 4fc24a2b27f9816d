"""The size of the page's script, and what watchers on WebSockets cost a player."""

from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import NODE, SCRIPTS, report
from servers import odeon_server

ROUNDS = 3
ALLOWED_BYTES = 200_000
WATCHERS = 500
MOVES = 40


def round_trip(url: str, watchers: int) -> float:
    return float(report(NODE, SCRIPTS / "watchers.js", url, watchers, MOVES))


def run(rounds: int) -> Iterator[Outcome]:
    with odeon_server("--sync", "full") as server:
        yield Outcome(
            "The page's script, as it is sent",
            Figure("Compressed", "bytes", [len(server.get("/page.js", encoding="gzip"))]),
            Figure("Allowed", "bytes", [ALLOWED_BYTES]),
            below=1,
        )
        watched, alone = alternate(
            rounds, lambda: round_trip(server.url, WATCHERS), lambda: round_trip(server.url, 0)
        )
    yield Outcome(
        "A player's median round trip through the bridge, at ten moves a second",
        Figure(f"With {WATCHERS} watchers", "µs", watched),
        Figure("With none", "µs", alone),
        below=2,
    )
