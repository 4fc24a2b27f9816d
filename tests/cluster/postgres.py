"""Debian's PostgreSQL, as an unprivileged user on a free loopback port.

Run as a program, it prints the URL of an empty database, and serves until nobody reads its output.
"""

import contextlib
import os
import random
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "s3cret-of-the-store"


def free_port() -> int:
    """Below those that Linux gives to connections, which could take it while its server is down."""
    while True:
        port = random.randrange(10_000, 32_768)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def _program(name: str) -> str:
    # Debian keeps the server's programs off PATH.
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(found[-1]) if found else name


class Postgres:
    """A server that comes back with its data, on its port, when it is started again."""

    def __init__(self, parent: Path | None = None, *, sync: bool = False) -> None:
        self.port = free_port()
        self._sync = sync
        self._databases = 0
        # Not under TMPDIR, which another user may be unable to enter.
        self._folder = Path(tempfile.mkdtemp(prefix="odeon-postgres-", dir=parent or "/tmp"))
        (self._folder / "password").write_text(PASSWORD)
        self._unprivileged = []
        if os.geteuid() == 0:
            # Popen's `user` would fork, and gRPC can crash a fork that is made during a call.
            self._unprivileged = ["setpriv", "--reuid", "nobody"]
            shutil.chown(self._folder, "nobody")
            shutil.chown(self._folder / "password", "nobody")
        words = ["--no-sync", "--locale=C", "--auth=scram-sha-256", "--pwfile=password", "-Uodeon"]
        subprocess.run(
            [*self._unprivileged, _program("initdb"), *words, "data"],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        self.start()

    def __enter__(self) -> "Postgres":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        words = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        words += ["-c", "log_min_messages=fatal", "-c", f"fsync={self._sync}"]
        self._process = subprocess.Popen(
            [*self._unprivileged, _program("postgres"), *words], cwd=self._folder
        )
        ask = [_program("pg_isready"), "--quiet", "--dbname", self.url("postgres")]
        while subprocess.run(ask).returncode != 0:
            if self._process.poll() is not None:
                raise RuntimeError("PostgreSQL did not start")
            time.sleep(0.01)

    def stop(self) -> None:
        """As in a crash: without a checkpoint, and with no word to its clients."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    @property
    def pid(self) -> int:
        return self._process.pid

    def url(self, database: str) -> str:
        return f"postgres://odeon:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        self._databases += 1
        ask(self.url("postgres"), f"CREATE DATABASE store{self._databases}")
        return self.url(f"store{self._databases}")


def ask(url: str, sql: str) -> str:
    words = [_program("psql"), "--no-psqlrc", "-qAt", "--dbname", url, "--command", sql]
    return subprocess.check_output(words, text=True).strip()


if __name__ == "__main__":
    with Postgres() as server:
        print(server.url("postgres"), flush=True)
        output = select.poll()
        output.register(1, select.POLLERR)
        output.poll()
