"""The real program, as a server on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SDK = Path(__file__).resolve().parents[1]
ROOT = SDK.parents[1]
PROGRAM = Path(os.environ.get("ODEON_PROGRAM") or ROOT / "build" / "odeon")
if not PROGRAM.exists():
    raise RuntimeError(f"{PROGRAM} is missing; run `make`, or set ODEON_PROGRAM")


def command(*words):
    """Runs a command of the program, and gives its lines of JSON."""
    output = subprocess.check_output([PROGRAM, *map(str, words), "--json"], env=clean_environment())
    return [json.loads(line) for line in output.splitlines()]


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

    def __init__(self, data, *flags):
        self.data = Path(data)
        self.address = "127.0.0.1:0"
        self._flags = [str(flag) for flag in flags]
        self.start()

    def start(self):
        words = [PROGRAM, "serve", "--json", "--data", self.data, "--listen", self.address]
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
