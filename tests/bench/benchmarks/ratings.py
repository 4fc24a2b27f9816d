"""Rating a million games from a file, beside playing as many at random."""

import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import programs
from measuring import Figure, Outcome, alternate

ROUNDS = 3
GAMES = 1_000_000
PLAYERS = 100
# The most that a tournament has, with the games of a long Swiss.
MANY_PLAYERS = 2000
GAMES_OF_MANY = 20_000


def write_results(file: Path, players: int, games: int) -> None:
    dice = random.Random(1)
    strengths = [10 ** (dice.gauss(0, 200) / 400) for _ in range(players)]
    with file.open("w") as output:
        output.write("white,black,result\n")
        for _ in range(games):
            white, black = dice.sample(range(players), 2)
            share = strengths[white] / (strengths[white] + strengths[black])
            halves = (dice.random() < share) + (dice.random() < share)
            output.write(f"player {white},player {black},{('0-1', '1/2-1/2', '1-0')[halves]}\n")


def rating_ms(file: Path, games: int) -> float:
    lines, seconds = programs.run(programs.ODEON, "rate", file, "--json")
    if sum(line["games"] for line in lines) != 2 * games or not all(x["elo_95"] for x in lines):
        raise programs.BenchmarkError("not all games were rated")
    return 1000 * seconds


def playing_ms() -> float:
    _, seconds = programs.run(
        programs.ODEON, "game", "playouts", "connect_four", "--count", GAMES, "--seed", 1, "--json"
    )
    return 1000 * seconds


def run(rounds: int) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        long, wide = Path(folder) / "long.csv", Path(folder) / "wide.csv"
        write_results(long, PLAYERS, GAMES)
        write_results(wide, MANY_PLAYERS, GAMES_OF_MANY)
        of_long, played, of_wide = alternate(
            rounds,
            partial(rating_ms, long, GAMES),
            playing_ms,
            partial(rating_ms, wide, GAMES_OF_MANY),
        )
    playing = Figure(f"Playing {GAMES:,}", "ms", played)
    title = f"Rating {GAMES:,} games of {PLAYERS} players"
    yield Outcome(title, Figure("Odeon", "ms", of_long), playing, below=1)
    title = f"Rating {GAMES_OF_MANY:,} games of {MANY_PLAYERS:,} players"
    yield Outcome(title, Figure("Odeon", "ms", of_wide), playing)
