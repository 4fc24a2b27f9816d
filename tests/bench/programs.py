"""The built programs, each run as a process of its own."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
ODEON = BUILD / "odeon"
ARCADE_STEPS = BUILD / "tests" / "bench" / "odeon_arcade_steps"
CROWD = BUILD / "tests" / "bench" / "odeon_crowd"
ECHO = BUILD / "tests" / "bench" / "odeon_echo"
READER = BUILD / "tests" / "bench" / "odeon_reader"
REAL_TIME = BUILD / "tests" / "bench" / "odeon_real_time"
SKIRMISH_TURNS = BUILD / "tests" / "bench" / "odeon_skirmish_turns"
SWISS_ROUNDS = BUILD / "tests" / "bench" / "odeon_swiss_rounds"
TABLES = BUILD / "tests" / "bench" / "odeon_tables"
WORLD_LATENCY = BUILD / "tests" / "bench" / "odeon_world_latency"
# The same program with the test games, of which one can last any number of steps.
OWN_GAMES = BUILD / "tests" / "cli" / "own_games"
NODE = Path(shutil.which("node") or "node")
SCRIPTS = Path(__file__).resolve().parent

_ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("ODEON_")}
_TIMEOUT_SECONDS = 600


class BenchmarkError(Exception):
    """A program failed, or did not do the work that was being timed."""


def _command(program: Path, *arguments: object) -> list[str]:
    if not program.exists():
        raise BenchmarkError(f"{program} is not built; run `make bench`")
    return [str(program), *map(str, arguments)]


def run(
    program: Path, *arguments: object, timeout: float = _TIMEOUT_SECONDS
) -> tuple[list[Any], float]:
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
            timeout=timeout,
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise BenchmarkError(f"{' '.join(command)} failed: {done.stderr.strip()}")
        output.seek(0)
        return [json.loads(line) for line in output], seconds


def report(program: Path, *arguments: object) -> Any:
    """The one line that a program prints, read as JSON."""
    (line,), _ = run(program, *arguments)
    return line


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, live or ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        lists = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in " ".join(lists).split())


def status(pid: int, field: str) -> float:
    """A count, or a size in KiB, from the kernel's account of a process; 0 once that has exited."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((float(line.split()[1]) for line in lines if line.startswith(f"{field}:")), 0)


def peak_mib(program: Path, *arguments: object) -> float:
    """Runs a program to its end, drops its output, and returns its greatest resident size."""
    command = _command(program, *arguments)
    peak = 0.0
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=_ENVIRONMENT) as child,
    ):
        while child.poll() is None:
            peak = max(peak, status(child.pid, "VmHWM") / 1024)
            time.sleep(0.005)
        log.seek(0)
        if child.returncode != 0:
            raise BenchmarkError(f"{' '.join(command)} failed: {log.read().strip()}")
    return peak


@contextmanager
def running(program: Path, *arguments: object) -> Iterator[tuple[int, str]]:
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
