"""The games of a tournament, beside the same matches from `odeon match`."""

import json
from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import ODEON, BenchmarkError
from programs import run as run_program
from servers import data_folder, server_on

ROUNDS = 3
GAMES = 30_000
AT_ONCE = 1024
BUILT_IN = 'bot = "random"'
COMMAND = f"command = {json.dumps([str(ODEON), 'bot', 'random'])}"


def match_rate() -> float:
    with data_folder() as data, server_on(data, "--sync", "full"):
        results, seconds = run_program(
            ODEON,
            *("match", "connect_four", "random", "random", "--count", GAMES),
            *("--concurrency", AT_ONCE, "--data", data, "--json"),
        )
    if sum(result["end"] == "finished" for result in results) != GAMES:
        raise BenchmarkError("not every match finished")
    return GAMES / seconds


def tournament_rate(entrant: str, entrants: int) -> float:
    pairings = entrants * (entrants - 1) // 2
    text = f'name = "cup"\ngame = "connect_four"\nconcurrency = {AT_ONCE}\n'
    text += f"games_per_pairing = {GAMES // pairings}\n"
    for number in range(entrants):
        text += f'[[entrants]]\nname = "{number}"\nconcurrency = {AT_ONCE}\n{entrant}\n'
    with data_folder() as data, data_folder() as own, server_on(data, "--sync", "full"):
        (own / "cup.toml").write_text(text)
        standings, seconds = run_program(
            ODEON, "tournament", "run", own / "cup.toml", "--data", data, "--json"
        )
    if sum(each["games"] - each["forfeits"] for each in standings) != 2 * GAMES:
        raise BenchmarkError("not every game of the tournament was played out")
    return GAMES / seconds


def run(rounds: int) -> Iterator[Outcome]:
    built_in, plain, commands = alternate(
        rounds,
        lambda: tournament_rate(BUILT_IN, 16),
        match_rate,
        lambda: tournament_rate(COMMAND, 4),
    )
    for who, samples in (("16 built-in bots", built_in), ("four commands", commands)):
        yield Outcome(
            f"A round robin among {who}",
            Figure("Odeon", "games/s", samples),
            Figure("`odeon match`", "games/s", plain),
            at_least=0.5,
        )
