"""Odeon's random games, as odeon_random_games prints them."""

import os
import subprocess
from collections.abc import Iterator
from typing import NamedTuple


class State(NamedTuple):
    position: str
    seat: int | None = None
    legal: frozenset[str] = frozenset()
    move: str | None = None
    # Only where the rules have ended the game.
    returns: tuple[float, ...] | None = None


Game = list[State]


def random_games(game: str, count: int, seed: int = 1, **settings: str) -> Iterator[Game]:
    words = [os.environ["ODEON_RANDOM_GAMES"], game, str(count), str(seed)]
    words += [f"{key}={value}" for key, value in settings.items()]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as program:
        assert program.stdout is not None
        states: Game = []
        for line in program.stdout:
            kind, position, *rest = line.rstrip("\n").split("\t")
            if kind == "move":
                moves = rest[1].split(",")
                legal = frozenset(moves)
                assert len(legal) == len(moves), f"a move is listed twice: {line}"
                states.append(State(position, int(rest[0]), legal, rest[2]))
                continue
            returns = tuple(map(float, rest[0].split(","))) if kind == "end" else None
            yield [*states, State(position, returns=returns)]
            states = []
            count -= 1
    assert program.returncode == 0 and count == 0, f"{words} stopped {count} games short"
