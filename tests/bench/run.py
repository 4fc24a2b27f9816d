"""Runs the benchmarks, each beside its peer or baseline. Exits with 1 if a target is missed."""

import argparse
import importlib
import pkgutil
import sys
import time
from pathlib import Path

import reports
from measuring import Outcome
from programs import ROOT, BenchmarkError

# These come first, and the others by name.
HEADLINES = [
    "recorded_moves",
    "many_streams",
    "round_trip",
    "boardgame_io",
    "playouts",
    "vector_environment",
]


def known_names() -> list[str]:
    """Each module in benchmarks/ has `run(rounds)`, which yields its outcomes, and `ROUNDS`."""
    folder = Path(__file__).parent / "benchmarks"
    names = {module.name for module in pkgutil.iter_modules([str(folder)])}
    return HEADLINES + sorted(names.difference(HEADLINES))


def parse_arguments() -> argparse.Namespace:
    known = known_names()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)}; else all")
    parser.add_argument("--rounds", type=int, help="of each side; else each benchmark's own number")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in known:
            parser.error(f"unknown benchmark {name!r}; choose from {', '.join(known)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    arguments.names = arguments.names or known
    return arguments


def measure(name: str, rounds: int | None) -> list[Outcome]:
    benchmark = importlib.import_module(f"benchmarks.{name}")
    rounds = rounds or benchmark.ROUNDS
    start = time.perf_counter()
    outcomes = []
    for outcome in benchmark.run(rounds):
        print(reports.describe(name, outcome), flush=True)
        outcomes.append(outcome)
    print(f"{name} took {time.perf_counter() - start:.0f} s; rounds: {rounds}\n", flush=True)
    return outcomes


def main() -> int:
    arguments = parse_arguments()
    outcomes: dict[str, list[Outcome]] = {}
    faults = []
    for name in arguments.names:
        try:
            outcomes[name] = measure(name, arguments.rounds)
        except BenchmarkError as error:
            faults.append(f"Failed: {name}: {error}")
            print(faults[-1], end="\n\n", flush=True)
        else:
            faults += [f"Missed: {name}: {each.title}" for each in outcomes[name] if not each.met]
    print(reports.table(outcomes), end="\n\n")
    print("\n".join(faults) or "No target was missed.")
    return 1 if faults else 0


if __name__ == "__main__":
    # The SDK is not installed, since checkouts share the environment.
    sys.path[:0] = [str(ROOT / "sdk" / "python" / "src"), str(ROOT / "tests" / "cluster")]
    sys.exit(main())
