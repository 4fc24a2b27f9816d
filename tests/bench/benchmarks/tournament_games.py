"""The games of a tournament, beside the same matches from `odeon match`."""

import json
from collections.abc import Iterator

from measuring import Figure, Outcome, alternate
from programs import ODEON, BenchmarkError
from programs import run as run_program
from servers import data_folder, server_on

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


def outcome(rounds: int, who: str, entrant: str, entrants: int) -> Outcome:
    ours, plain = alternate(rounds, lambda: tournament_rate(entrant, entrants), match_rate)
    return Outcome(
        f"a round robin of Connect Four among {entrants} {who}, --sync full",
        Figure("tournament", "games/s", ours),
        Figure("odeon match", "games/s", plain),
        at_least=0.5,
    )


def run(rounds: int) -> Iterator[Outcome]:
    yield outcome(rounds, "built-in bots", BUILT_IN, 16)
    yield outcome(rounds, "commands", COMMAND, 4)
