#!/usr/bin/env python3
"""Runs clang-tidy on the named C++ files, except where it has passed on the same input before.

A header is checked through a source file that includes it, and a source file with those that it is
compiled with. build/ must be configured, and the protocol's headers generated. Passes are
remembered under $XDG_CACHE_HOME/odeon/tidy.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TIDY = "clang-tidy-22"
SCAN = "clang-scan-deps-22"
ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "odeon" / "tidy"
KEEP_SECONDS = 30 * 24 * 3600
# Clang cannot read GCC's precompiled headers, and the compiler's warnings are the build's to judge.
DROPPED_FLAGS = re.compile(r" (-include \S*cmake_pch\S*|-W\S+)")
# Headers are included through links in the build folder, which are no help in a report.
HEADER_LINKS = re.compile(r"/build/include/\w+/odeon/")


@dataclass
class Unit:
    """A source file, how it is compiled, and every file that compiling it reads."""

    source: Path
    directory: str
    arguments: list[str]
    inputs: set[Path] = field(default_factory=set)


def read_units() -> dict[Path, Unit]:
    database = ROOT / "build" / "compile_commands.json"
    if not database.exists():
        sys.exit(f"{database} is missing; run `make lint` once")
    units = {}
    for entry in json.loads(database.read_text()):
        source = Path(entry["file"]).resolve()
        generated = source.is_relative_to(database.parent.resolve())
        if (not generated or source.parent.name == "Unity") and source.exists():
            arguments = [*shlex.split(DROPPED_FLAGS.sub("", entry["command"])), "-w"]
            units[source] = Unit(source, entry["directory"], arguments)
    return units


def write_database(units: dict[Path, Unit], folder: Path) -> Path:
    entries = [
        {"file": str(unit.source), "directory": unit.directory, "arguments": unit.arguments}
        for unit in units.values()
    ]
    database = folder / "compile_commands.json"
    database.write_text(json.dumps(entries))
    return database


@functools.cache
def real_path(name: str) -> Path:
    return Path(name).resolve()


def find_inputs(units: dict[Path, Unit], database: Path) -> None:
    """Leaves the inputs empty where a unit cannot be preprocessed; clang-tidy will say why."""
    scan = [SCAN, f"--compilation-database={database}", "--format=experimental-full"]
    output = subprocess.run(scan, capture_output=True, check=False).stdout
    for scanned in json.loads(output)["translation-units"]:
        for command in scanned["commands"]:
            units[real_path(command["input-file"])].inputs = set(
                map(real_path, command["file-deps"])
            )


def choose(files: list[Path], units: dict[Path, Unit]) -> tuple[list[Unit], list[Path]]:
    """Returns units that cover the files, and the files that none covers."""
    chosen = [units[file] for file in files if file in units]
    uncovered = []
    # Source files first, since their units cover most headers.
    for file in sorted(files, key=lambda file: file.suffix != ".cc"):
        if file in units or any(file in unit.inputs for unit in chosen):
            continue
        if includers := [unit for unit in units.values() if file in unit.inputs]:
            chosen.append(min(includers, key=lambda unit: len(unit.inputs)))
        else:
            uncovered.append(file)
    return chosen, uncovered


@functools.cache
def digest(file: Path) -> str:
    # The lists of files that are compiled together hold whole paths.
    return hashlib.sha256(file.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


@functools.cache
def tidy_version() -> str:
    return subprocess.check_output([TIDY, "--version"], text=True).partition("\n")[0]


def pass_marker(unit: Unit) -> Path:
    """Named for all that the verdict depends on, but not for where the checkout lies."""
    files = [Path(__file__).resolve(), ROOT / ".clang-tidy", *unit.inputs]
    contents = sorted(f"{file} {digest(file)}".replace(str(ROOT), "") for file in files)
    command = shlex.join(unit.arguments).replace(str(ROOT), "")
    key = "\n".join([tidy_version(), command, *contents])
    return PASSES / hashlib.sha256(key.encode()).hexdigest()


def check(unit: Unit, database: Path) -> bool:
    marker = pass_marker(unit)
    if not marker.exists():
        start = time.monotonic()
        tidy = [TIDY, "--quiet", "-p", str(database.parent), str(unit.source)]
        result = subprocess.run(tidy, capture_output=True, text=True, check=False)
        report = f"{unit.source.relative_to(ROOT)}: {time.monotonic() - start:.1f} s"
        if result.returncode != 0:
            findings = HEADER_LINKS.sub("/", result.stdout or result.stderr)
            print(f"{report}, FAILED\n{findings}", end="", flush=True)
            return False
        print(report, flush=True)
    if unit.inputs:
        marker.touch()
    return True


def forget_unused_passes() -> None:
    for marker in PASSES.iterdir():
        if marker.stat().st_mtime < time.time() - KEEP_SECONDS:
            marker.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=real_path, metavar="FILE")
    files = parser.parse_args().files
    units = read_units()
    PASSES.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as folder:
        database = write_database(units, Path(folder))
        find_inputs(units, database)
        chosen, uncovered = choose(files, units)
        # The largest first, so that no core is left with a long one at the end.
        chosen.sort(key=lambda unit: -len(unit.inputs))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(lambda unit: check(unit, database), chosen))

    forget_unused_passes()
    for file in uncovered:
        print(f"{file}: no target of the test preset compiles or includes it")
    print(f"clang-tidy: {verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return 0 if all(verdicts) and not uncovered else 1


if __name__ == "__main__":
    sys.exit(main())
