"""Data folders that already hold many ended matches."""

import functools
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import programs
from programs import BUILD, ODEON
from servers import data_folder, server_on

LARGE = 1_000_000
_LOTS = 10
# Of each rare kind in each lot, so that a page of them spans most of the store.
_RARE = 11


@dataclass(frozen=True)
class Store:
    data: Path
    # When half of its matches had been played, in Unix time.
    middle_ns: int


@functools.cache
def _filled(matches: int) -> tuple[tempfile.TemporaryDirectory[str], int]:
    """The folder lasts until this process ends."""
    folder = tempfile.TemporaryDirectory(dir=BUILD, prefix="bench-")
    odeon = functools.partial(programs.run, ODEON, "--data", folder.name, "--json")
    with server_on(Path(folder.name), "--sync", "process") as server:
        for lot in range(_LOTS):
            if lot == _LOTS // 2:
                middle_ns = time.time_ns()
            server.play("connect_four", matches // _LOTS - 2 * _RARE, concurrency=2000)
            odeon("match", "tic_tac_toe", "first", "first", "--count", _RARE)
            waiting, _ = odeon("live", "create", "connect_four", "--count", _RARE)
            odeon("live", "abort", *(match["id"] for match in waiting))
    return folder, middle_ns


@contextmanager
def filled_store(matches: int) -> Iterator[Store]:
    """A copy for the caller alone. The matches are played through a server, once in a run."""
    original, middle_ns = _filled(matches)
    with data_folder() as data:
        shutil.copytree(original.name, data, dirs_exist_ok=True)
        # Else the first commits would wait for the copy to reach the disk.
        os.sync()
        yield Store(data, middle_ns)
