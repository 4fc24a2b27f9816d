"""Rating a million games from a file, beside playing as many at random."""

import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import programs
from measuring import Figure, Outcome, alternate

GAMES = 1_000_000
PLAYERS = 100
# The most that a tournament has, with the games of a long Swiss.
MANY_PLAYERS = 2000
ROUNDS_OF_MANY = 20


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
    playing = f"playing {GAMES:,} games"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "results.csv"
        write_results(file, PLAYERS, GAMES)
        rated, played = alternate(rounds, partial(rating_ms, file, GAMES), playing_ms)
        yield Outcome(
            f"rating {GAMES:,} games of {PLAYERS} players",
            Figure("rating", "ms", rated),
            Figure(playing, "ms", played),
            below=1,
        )
        games = MANY_PLAYERS * ROUNDS_OF_MANY // 2
        write_results(file, MANY_PLAYERS, games)
        rated, played = alternate(rounds, partial(rating_ms, file, games), playing_ms)
        yield Outcome(
            f"rating {games:,} games of {MANY_PLAYERS:,} players",
            Figure("rating", "ms", rated),
            Figure(playing, "ms", played),
        )
