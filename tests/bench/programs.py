"""The built programs, each run as a process of its own."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[2] / "build"
ODEON = BUILD / "odeon"
ECHO = BUILD / "tests" / "bench" / "odeon_echo"

_ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("ODEON_")}
_TIMEOUT_SECONDS = 600


class BenchmarkError(Exception):
    """A program failed, or did not do the work that was being timed."""


def _command(program: Path, *arguments: object) -> list[str]:
    if not program.exists():
        raise BenchmarkError(f"{program} is not built; run `make bench`")
    return [str(program), *map(str, arguments)]


def run(program: Path, *arguments: object) -> tuple[list[Any], float]:
    """Returns each line of the output, read as JSON, and the seconds from start to exit."""
    command = _command(program, *arguments)
    # A file, since reading a pipe would take a core from what is being timed.
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        done = subprocess.run(
            command,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            env=_ENVIRONMENT,
            timeout=_TIMEOUT_SECONDS,
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise BenchmarkError(f"{' '.join(command)} failed: {done.stderr.strip()}")
        output.seek(0)
        return [json.loads(line) for line in output], seconds


@contextmanager
def _running(program: Path, *arguments: object) -> Iterator[tuple[int, str]]:
    """Gives the process's id and the first line of its output, and stops it afterwards."""
    command = _command(program, *arguments)
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=_ENVIRONMENT
        ) as process,
    ):
        try:
            assert process.stdout is not None
            line = process.stdout.readline().strip()
            if not line:
                log.seek(0)
                raise BenchmarkError(f"{' '.join(command)} did not start: {log.read().strip()}")
            yield process.pid, line
        finally:
            process.terminate()


@dataclass(frozen=True)
class Server:
    """A running `odeon serve`."""

    pid: int
    address: str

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

    def resident_kib(self) -> float:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith("VmRSS:"))


@contextmanager
def odeon_server(sync: str = "full") -> Iterator[Server]:
    """A server on an empty data folder."""
    # Not in the system's temporary folder, which may be memory, where a sync costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=BUILD, prefix="bench-") as data,
        _running(
            ODEON,
            *("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"),
            *("--sync", sync, "--data", data, "--json"),
        ) as (pid, line),
    ):
        yield Server(pid, json.loads(line)["grpc"])


def echo_rate(streams: int, seconds: int) -> float:
    """The round trips a second of a bare gRPC echo between two processes."""
    with _running(ECHO, "serve") as (_, address):
        (rate,), _ = run(ECHO, "load", address, streams, seconds)
        return float(rate)
