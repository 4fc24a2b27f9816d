"""Runs the benchmarks, each beside its peer or baseline. Exits with 1 if a target is missed."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from measuring import Outcome
from programs import BenchmarkError

SDK = Path(__file__).resolve().parents[2] / "sdk" / "python" / "src"
CLUSTER = Path(__file__).resolve().parents[1] / "cluster"


def known_names() -> list[str]:
    """Each module in benchmarks/ has `run(rounds)`, which yields its outcomes."""
    folder = Path(__file__).parent / "benchmarks"
    return sorted(module.name for module in pkgutil.iter_modules([str(folder)]))


def parse_arguments() -> argparse.Namespace:
    known = known_names()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)}; else all")
    parser.add_argument("--rounds", type=int, default=5, help="of each side (default: 5)")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in known:
            parser.error(f"unknown benchmark {name!r}; choose from {', '.join(known)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    arguments.names = arguments.names or known
    return arguments


def main() -> int:
    arguments = parse_arguments()
    # Not installed, since checkouts share the environment.
    sys.path[:0] = [str(SDK), str(CLUSTER)]
    outcomes: list[Outcome] = []
    for name in arguments.names:
        try:
            for outcome in importlib.import_module(f"benchmarks.{name}").run(arguments.rounds):
                print(f"{name}: {outcome}\n", flush=True)
                outcomes.append(outcome)
        except BenchmarkError as error:
            print(f"{name}: {error}", file=sys.stderr)
            return 1
    missed = [outcome.title for outcome in outcomes if not outcome.met]
    print("Missed: " + "; ".join(missed) if missed else "No target was missed.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
