"""The real program, as a server on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

SDK = Path(__file__).resolve().parents[1]
ROOT = SDK.parents[1]
PROGRAM = Path(os.environ.get("ODEON_PROGRAM") or ROOT / "build" / "odeon")
# The same with the games of the C++ tests, such as "artillery", whose moves are too many to list.
TEST_GAMES_PROGRAM = PROGRAM.parent / "tests" / "cli" / "own_games"
if not PROGRAM.exists():
    raise RuntimeError(f"{PROGRAM} is missing; run `make`, or set ODEON_PROGRAM")


def command(*words):
    """Runs a command of the program, and gives its lines of JSON."""
    output = subprocess.check_output([PROGRAM, *map(str, words), "--json"], env=clean_environment())
    return [json.loads(line) for line in output.splitlines()]


def shared_data(name):
    """A folder of the outside data."""
    folder = ROOT.parent / "shared" / "data" / name
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{folder} is absent")
    return folder


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("ODEON_")}


def python(source, *arguments, **options):
    """Starts a Python program, with pipes for its output."""
    words = [sys.executable, "-u", "-c", source, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(words, text=True, **pipes, **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came to hold"
        time.sleep(0.01)
    return value


class Server:
    """`odeon serve`. It comes back on the same folder and port when it is started again."""

    def __init__(self, data, *flags, program=None):
        self._program = program or PROGRAM
        self.data = Path(data)
        self.address = "127.0.0.1:0"
        self._flags = [str(flag) for flag in flags]
        self.start()

    def start(self):
        words = [self._program, "serve", "--json", "--data", self.data, "--listen", self.address]
        words += ["--http", "127.0.0.1:0", "--sync", "process", *self._flags]
        environment = clean_environment()
        environment.pop("GRPC_ENABLE_FORK_SUPPORT", None)
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, env=environment)
        ready = json.loads(self.process.stdout.readline())
        self.address, self.http = ready["grpc"], ready["http"]
        self.admin_token = (self.data / "admin-token").read_text().strip()

    def kill(self):
        with self.process:
            self.process.kill()

    def stop(self):
        """Fails unless it ends well."""
        if self.process.returncode is None:
            with self.process:
                self.process.terminate()
            assert self.process.returncode == 0


def _built_in_games():
    with tempfile.TemporaryDirectory() as data:
        return [game["name"] for game in command("game", "list", "--data", data)]


GAMES = _built_in_games()
