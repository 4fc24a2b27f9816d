"""`odeon serve`, and what the benchmarks ask of it."""

import json
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, ODEON, BenchmarkError, run, running, status_kib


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

    def live_matches(self) -> int:
        return len(run(ODEON, "live", "list", "--server", self.address, "--json")[0])

    def metric(self, name: str) -> float:
        """The value of a series without labels."""
        with urllib.request.urlopen(f"{self.url}/metrics") as page:
            lines = page.read().decode().splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))

    def resident_kib(self) -> float:
        return status_kib(self.pid, "VmRSS")

    def peak_resident_kib(self) -> float:
        return status_kib(self.pid, "VmHWM")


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
