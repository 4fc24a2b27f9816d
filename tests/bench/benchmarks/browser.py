"""The size of the page's script, and what watchers on WebSockets cost a player."""

import shutil
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from measuring import Figure, Outcome, alternate
from programs import run as run_program
from servers import odeon_server

ALLOWED_BYTES = 200_000
WATCHERS = 500
MOVES = 60
NODE = Path(shutil.which("node") or "node")
SCRIPT = Path(__file__).parents[1] / "watchers.js"


def script_bytes(url: str) -> float:
    request = urllib.request.Request(f"{url}/page.js", headers={"Accept-Encoding": "gzip"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return len(response.read())


def round_trip(url: str, watchers: int) -> float:
    (micros,), _ = run_program(NODE, SCRIPT, url, watchers, MOVES)
    return float(micros)


def run(rounds: int) -> Iterator[Outcome]:
    with odeon_server("--sync", "full") as server:
        yield Outcome(
            "the page's script, as it is sent",
            Figure("compressed", "bytes", [script_bytes(server.url)]),
            Figure("allowed", "bytes", [ALLOWED_BYTES]),
            below=1,
        )
        watched, alone = alternate(
            rounds, lambda: round_trip(server.url, WATCHERS), lambda: round_trip(server.url, 0)
        )
    yield Outcome(
        "a player's median round trip through the bridge, at ten moves a second",
        Figure(f"with {WATCHERS} watchers", "us", watched),
        Figure("with none", "us", alone),
        below=2,
    )
