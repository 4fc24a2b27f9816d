"""A server of this process's own, for a program that names none."""

import json
import multiprocessing.util
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from odeon.errors import UnavailableError

_START_SECONDS = 60
_STOP_SECONDS = 5
_SHOWN_LOG_CHARACTERS = 2000


class PrivateServer:
    """`odeon serve` on free loopback ports and a temporary folder, for its parent alone.

    It stops when its standard input closes, so it ends with its parent however that ends.
    """

    def __init__(self) -> None:
        program = _find_program()
        self.folder = Path(tempfile.mkdtemp(prefix="odeon-"))
        self._parent = os.getpid()
        try:
            self.process = _spawn(program, self.folder)
        except OSError as error:
            shutil.rmtree(self.folder)
            raise UnavailableError(f"cannot start {program}: {error.strerror}") from None
        # Unlike atexit, this is run in the workers of multiprocessing too, and never by a fork.
        self.stop = multiprocessing.util.Finalize(None, self._stop, exitpriority=-100)
        try:
            self.address = self._await_address(program)
            self.token = (self.folder / "data" / "admin-token").read_text().strip()
        except BaseException:
            self.stop()
            raise

    @property
    def alive(self) -> bool:
        # A fork cannot ask after its parent's child, which its copy of the pipe keeps running.
        return self._parent != os.getpid() or self.process.poll() is None

    def _await_address(self, program: str) -> str:
        assert self.process.stdout is not None
        watchdog = threading.Timer(_START_SECONDS, self.process.kill)
        watchdog.start()
        try:
            return str(json.loads(self.process.stdout.readline())["grpc"])
        except (ValueError, LookupError, TypeError):
            log = (self.folder / "log").read_text(errors="replace")[-_SHOWN_LOG_CHARACTERS:].strip()
            raise UnavailableError(
                f"{program} did not start a server: {log or 'it gave no reason; is it Odeon?'}"
            ) from None
        finally:
            watchdog.cancel()

    def _stop(self) -> None:
        with self.process:
            self.process.terminate()
            try:
                self.process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


def _find_program() -> str:
    named = os.environ.get("ODEON_PROGRAM")
    if program := shutil.which(named or "odeon"):
        return program
    if named:
        raise UnavailableError(f"ODEON_PROGRAM is {named}, which is no program that can be run")
    raise UnavailableError(
        "there is no server to use: give `server` or ODEON_SERVER as HOST:PORT, or for a private "
        "one put the program odeon on PATH or name it in ODEON_PROGRAM"
    )


def _spawn(program: str, folder: Path) -> "subprocess.Popen[bytes]":
    command = [program, "serve", "--json", "--until-stdin-closes", "--data", str(folder / "data")]
    command += ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    command += ["--guests", "no", "--sync", "process"]
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("ODEON_") and name != "GRPC_ENABLE_FORK_SUPPORT"
    }
    with (folder / "log").open("wb") as log:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=environment,
            # A Ctrl-C that the parent survives, as in a notebook, must not reach it. Each system
            # knows one of these two.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


_lock = threading.Lock()
_server: PrivateServer | None = None


def private_server() -> PrivateServer:
    """Starts one, unless this process has one running or has inherited one."""
    global _server
    with _lock:
        if _server is None or not _server.alive:
            _server = PrivateServer()
        return _server
