"""Follows a page as its reader would. docs/development.md gives the rules."""

import os
import re
import shlex
import sys
import threading
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import markdown
import output
from markdown import ROOT, Block
from postgres import free_port
from terminal import CommandError, Terminal

# Only so that a hang fails.
_SECONDS_FOR_A_PAGE = 300
# Commands that do not end. Each is left running, as in a terminal of its own.
_SERVES = re.compile(r"^[^#]*\w serve\b")
_LASTS = re.compile(r"# (until Ctrl-C|leave it running)$")


@dataclass(frozen=True)
class Notes:
    """A page's table in pages.toml, which explains the fields."""

    not_run: dict[str, str] = field(default_factory=dict)
    lines_not_run: dict[str, str] = field(default_factory=dict)
    instead: dict[str, str] = field(default_factory=dict)
    given: str = ""
    then: str = ""
    varies: list[str] = field(default_factory=list)

    def excuses(self, block: Block) -> bool:
        return any(words in f"```{block.language}\n{block.text}" for words in self.not_run)


NOTES = {
    page: Notes(**table)
    for page, table in tomllib.loads(Path(__file__).with_name("pages.toml").read_text()).items()
}


def is_tutorial(page: str) -> bool:
    return page.startswith("docs/tutorials/")


def blocks_to_run(page: str) -> list[Block]:
    # A tutorial's Python is quoted from an example, which its commands run.
    languages = ("sh", "diff") if is_tutorial(page) else ("sh", "python")
    notes = NOTES.get(page, Notes())
    return [
        block
        for block in markdown.blocks(ROOT / page)
        if block.language in languages and not notes.excuses(block)
    ]


class Reader:
    """Has a terminal in a copy of the project, a data folder and two ports, all in `scratch`."""

    def __init__(self, page: str, scratch: Path, environment: dict[str, str]) -> None:
        self._page = page
        self._notes = NOTES.get(page, Notes())
        self._scratch = scratch
        grpc, http = free_port(), free_port()
        self._addresses = {"0.0.0.0:": "127.0.0.1:", ":50051": f":{grpc}", ":8080": f":{http}"}
        own = {
            "XDG_DATA_HOME": str(scratch / "data"),
            "ODEON_LISTEN": f"127.0.0.1:{grpc}",
            "ODEON_HTTP": f"127.0.0.1:{http}",
        }
        self.terminal = Terminal(scratch / "odeon", environment | own)

    def follow(self) -> None:
        """Raises AssertionError at the first block that fails, or prints other than is shown."""
        watchdog = threading.Timer(_SECONDS_FOR_A_PAGE, self.terminal.close)
        watchdog.daemon = True
        watchdog.start()
        try:
            self.terminal.ask(". tests/docs/stand_ins.sh")
            self._type(self._notes.given, f"{self._page}, given")
            blocks = blocks_to_run(self._page)
            for block in blocks:
                if block.language == "sh":
                    self._type(self._adapted(block.text), block.place, block.shown)
                elif block.language == "diff":
                    self._edit(block)
            if python := [block.text for block in blocks if block.language == "python"]:
                self._run_python(python)
            self._type(self._notes.then, f"{self._page}, then")
        finally:
            watchdog.cancel()

    def _adapted(self, text: str) -> str:
        skipped = tuple(self._notes.lines_not_run)
        text = "".join(line for line in text.splitlines(True) if not line.startswith(skipped))
        for old, new in self._notes.instead.items():
            text = text.replace(old, new)
        return text

    def _on_loopback(self, text: str) -> str:
        assert "example.org:" not in text, f"{self._page} names another host in:\n{text}"
        for old, new in self._addresses.items():
            text = text.replace(old, new)
        return text

    def _type(self, text: str, place: str, shown: str | None = None) -> None:
        # Commands that last keep writing to their block's files.
        out, errors, typed = (
            self._scratch / f"{Path(place).name}.{ending}" for ending in ("out", "err", "in")
        )
        out.touch()
        errors.touch()
        typed.write_text(output.typed_in(shown or "") or "quit\n")
        wanted = shown and self._on_loopback(shown)

        def as_shown() -> bool:
            return not wanted or output.agrees(wanted, out.read_text(), self._notes.varies)

        try:
            for commands, lasts in _parts(self._on_loopback(text)):
                size = out.stat().st_size
                self.terminal.run(commands, out, errors, typed)
                while lasts and not (out.stat().st_size > size and as_shown()):
                    self.terminal.ask("kill -0 $! 2>/dev/null || { wait $!; false; }")
                    time.sleep(0.02)
            problem = None if as_shown() else f"the page shows:\n{shown}"
        except (CommandError, BrokenPipeError) as error:
            problem = str(error)
        printed = out.read_text()[-3000:] + errors.read_text()[-3000:]
        assert not problem, f"{place}: {problem}\nThe commands:\n{text}\nThey printed:\n{printed}"

    def _edit(self, block: Block) -> None:
        """Changes the one file of the working folder that has the lines which a diff removes."""
        lines = block.text.splitlines(True)
        old, new = ("".join(each[1:] for each in lines if each[0] != sign) for sign in "+-")
        folder = Path(self.terminal.ask("pwd").strip())
        files = [each for each in folder.iterdir() if each.is_file() and old in each.read_text()]
        assert len(files) == 1, f"{block.place}: the diff fits {files}"
        files[0].write_text(files[0].read_text().replace(old, new))

    def _run_python(self, blocks: list[str]) -> None:
        """Runs them as one program, with the tests' own packages."""
        program = self._scratch / "page.py"
        program.write_text(self._on_loopback("\n".join(map(self._adapted, blocks))))
        path = shlex.quote(os.fspath(ROOT / "sdk" / "python" / "src"))
        command = f"PYTHONPATH={path} {shlex.join([sys.executable, str(program)])}"
        self._type(command, f"the Python of {self._page}")


def _parts(text: str) -> Iterator[tuple[str, bool]]:
    """Cuts after each command that lasts, and puts it in the background. Says if a part has one."""
    part = ""
    for line in text.replace("\\\n", "").splitlines():
        if _LASTS.search(line):
            # Such a command may tell its progress on standard error alone.
            yield f"{part}{{ {line}\n}} 2>&1 & lasting+=($!)", True
        elif _SERVES.search(line):
            yield f"{part}{{ {line}\n}} & lasting+=($!)", True
        else:
            part += line + "\n"
            continue
        part = ""
    yield part, False
