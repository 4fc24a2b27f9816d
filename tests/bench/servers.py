"""`odeon serve`, and what the benchmarks ask of it."""

import json
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, ODEON, TABLES, BenchmarkError, run, running, status


@dataclass(frozen=True)
class Server:
    """A running `odeon serve`."""

    pid: int
    address: str
    url: str
    admin_token: str

    def play(self, game: str, count: int, concurrency: int) -> float:
        """Plays matches between random bots in another process. Returns the moves a second."""
        results, seconds = run(
            ODEON,
            *("match", game, "random", "random", "--count", count, "--concurrency", concurrency),
            *("--server", self.address, "--json"),
        )
        finished = {result["id"] for result in results if result["end"] == "finished"}
        if len(finished) != count:
            raise BenchmarkError(f"{len(finished)} of {count} matches finished")
        return sum(int(result["steps"]) for result in results) / seconds

    def play_tables(
        self, tables: int, streams_each: int, seconds: int, think_ms: int = 0
    ) -> dict[str, float]:
        """Has tables.cc play. Gives the `matches`, and the moves' `rate`, `median_us`, `p99_us`."""
        arguments = (self.address, tables, streams_each, seconds, think_ms)
        (figures,), _ = run(TABLES, *arguments, timeout=seconds + 120)
        return dict(figures)

    def get(self, path: str, encoding: str = "identity") -> bytes:
        request = urllib.request.Request(self.url + path, headers={"Accept-Encoding": encoding})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return bytes(response.read())

    def metrics(self) -> dict[str, float]:
        """Each series, by its name and labels as they are written."""
        lines = self.get("/metrics").decode().splitlines()
        pairs = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {series: float(value) for series, value in pairs}

    def resident_mib(self) -> float:
        return status(self.pid, "VmRSS") / 1024

    def peak_resident_mib(self) -> float:
        return status(self.pid, "VmHWM") / 1024


@contextmanager
def data_folder() -> Iterator[Path]:
    # Not in the system's temporary folder, which may be memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=BUILD, prefix="bench-") as data:
        yield Path(data)


@contextmanager
def server_on(data: Path, *flags: object, program: Path = ODEON) -> Iterator[Server]:
    addresses = ("--listen", "127.0.0.1:0", "--http", "127.0.0.1:0")
    with running(program, "serve", *addresses, "--data", data, "--json", *flags) as (pid, line):
        ready = json.loads(line)
        token = (data / "admin-token").read_text().strip()
        yield Server(pid, ready["grpc"], f"http://{ready['http']}", token)


@contextmanager
def odeon_server(*flags: object) -> Iterator[Server]:
    """A server on an empty data folder."""
    with data_folder() as data, server_on(data, *flags) as server:
        yield server
