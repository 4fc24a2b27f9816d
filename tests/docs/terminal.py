"""A shell that is given commands one after another, as a reader types them."""

import contextlib
import os
import shlex
import signal
import subprocess
from pathlib import Path


class CommandError(Exception):
    """A command has failed. The shell is then gone."""


class Terminal:
    """One bash, whose variables and working folder last from one `run` to the next."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self._shell = subprocess.Popen(
            ["bash", "-e", "-o", "pipefail"],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        # What it has left running keeps the pipe open, so its end must be told.
        self.ask("exec 9>&1; trap \"printf '\\n\\2\\n' >&9\" EXIT")

    def run(self, commands: str, out: Path, errors: Path, typed: Path) -> None:
        """Adds what they print to `out` and `errors`. They read `typed`."""
        files = (shlex.quote(str(file)) for file in (out, errors, typed))
        self.ask("eval {} >>{} 2>>{} <{}".format(shlex.quote(commands), *files))

    def ask(self, command: str) -> str:
        """Gives what it prints."""
        assert self._shell.stdin and self._shell.stdout
        self._shell.stdin.write(f"{command}\nprintf '\\n\\1\\n'\n")
        self._shell.stdin.flush()
        answer = ""
        for line in self._shell.stdout:
            if line == "\1\n":
                return answer[:-1]
            if line == "\2\n":
                break
            answer += line
        raise CommandError(f"exit status {self._shell.wait()}")

    def close(self) -> None:
        """Ends the shell and all that it has started."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._shell.pid, signal.SIGKILL)
        self._shell.wait()
