"""Writes a new folder of samples with the built program. See README.md beside this file."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "build" / "odeon"


def output(*words: object) -> str:
    return subprocess.check_output([str(word) for word in words], text=True)


class Store:
    def __init__(self, data: Path) -> None:
        self._data = data

    def run(self, *words: object) -> list[Any]:
        lines = output(PROGRAM, *words, "--data", self._data, "--json").splitlines()
        return [json.loads(line) for line in lines]


def play_every_built_in_game(store: Store, scratch: Path) -> None:
    built_in = Store(scratch / "empty")
    for game in built_in.run("game", "list"):
        (shown,) = built_in.run("game", "show", game["name"])
        store.run("match", game["name"], *["random"] * len(shown["seats"]), "--seed", 1)


def write_steps(store: Store, file: Path) -> None:
    with file.open("w") as steps:
        for match in store.run("replay", "list"):
            (step,) = store.run("replay", "show", match["id"], "--step", min(match["steps"], 3))
            kept = {key: value for key, value in step.items() if key not in ("text", "view")}
            print(json.dumps(kept, separators=(",", ":")), file=steps)


def write_dump(store: Store, file: Path) -> None:
    command = [sys.executable, str(HERE.parent / "cluster" / "postgres.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as postgres:
        assert postgres.stdout is not None
        url = postgres.stdout.readline().strip()
        store.run("store", "copy", url)
        output("pg_dump", "--format", "custom", "--schema", "odeon", "--file", file, url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("latest", type=Path, help="the folder whose store is carried on")
    parser.add_argument("new", type=Path)
    arguments = parser.parse_args()
    new: Path = arguments.new
    new.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        shutil.copy(arguments.latest / "odeon.db", scratch)
        store = Store(scratch)
        play_every_built_in_game(store, scratch)
        store.run("backup", new / "odeon.db")
        store.run("replay", "export", "--all", "-o", new / "matches.replay")
        write_steps(store, new / "steps.jsonl")
        (tournament,) = store.run("tournament", "export", "sample", "--format", "json")
        (new / "tournament.json").write_text(json.dumps(tournament) + "\n")
        write_dump(store, new / "postgres.dump")


if __name__ == "__main__":
    main()
