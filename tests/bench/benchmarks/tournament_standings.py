"""The standings of a running tournament, late in it beside early."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

from measuring import Figure, Outcome
from programs import BenchmarkError
from servers import odeon_server

import odeon
from odeon.v1 import tournaments_pb2 as messages

ROUNDS = 1
ENTRANTS = 20
GAMES_PER_PAIRING = 1600
GAMES = ENTRANTS * (ENTRANTS - 1) // 2 * GAMES_PER_PAIRING
PAUSE_SECONDS = 0.01
PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Reading:
    at: float
    micros: float
    games: int


def readings() -> list[Reading]:
    """Asks for the standings again and again, from a tournament's start to its end."""
    plan = messages.TournamentPlan(
        name="cup",
        game="tic_tac_toe",
        games_per_pairing=GAMES_PER_PAIRING,
        entrants=[messages.Entrant(name=str(each), bot="random") for each in range(ENTRANTS)],
    )
    found: list[Reading] = []
    with odeon_server() as server, odeon.connect(server.address, server.admin_token) as client:
        client.connection.call(messages.CreateTournamentRequest(plan=plan))
        while not found or found[-1].games < GAMES:
            start = time.perf_counter()
            now = client.connection.call(messages.GetTournamentRequest(name="cup")).tournament
            micros = (time.perf_counter() - start) * 1e6
            found.append(Reading(start, micros, sum(each.games for each in now.standings) // 2))
            if start - found[0].at > PATIENCE_SECONDS:
                raise BenchmarkError(f"the standings have {found[-1].games} of {GAMES} games")
            time.sleep(PAUSE_SECONDS)
    return found


def tenth(run_of: list[Reading], begin: float) -> list[Reading]:
    return [each for each in run_of if begin <= each.games / GAMES < begin + 0.1]


def micros(part: list[Reading]) -> float:
    return statistics.mean(each.micros for each in part)


def pace(part: list[Reading]) -> float:
    return (part[-1].games - part[0].games) / (part[-1].at - part[0].at)


def run(rounds: int) -> Iterator[Outcome]:
    runs = [readings() for _ in range(rounds)]
    # The very start and end have fewer games under way.
    early = [tenth(each, 0.01) for each in runs]
    late = [tenth(each, 0.89) for each in runs]
    yield Outcome(
        f"Getting the standings of {ENTRANTS} entrants, while {GAMES:,} games are played",
        Figure("In the last tenth", "µs", [micros(each) for each in late]),
        Figure("In the first", "µs", [micros(each) for each in early]),
        below=2,
    )
    yield Outcome(
        "The games that are played meanwhile",
        Figure("In the last tenth", "games/s", [pace(each) for each in late]),
        Figure("In the first", "games/s", [pace(each) for each in early]),
        at_least=0.5,
    )
