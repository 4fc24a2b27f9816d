"""Random games on one thread with no server, beside OpenSpiel's rollouts in C++."""

import statistics
import time
from collections.abc import Iterator

import programs
from measuring import Figure, Outcome
from open_spiel_rollouts import play_out

ROUNDS = 5
# The games that Odeon and OpenSpiel play in a round, which take each about a second.
GAMES = {
    "tic_tac_toe": (3_000_000, 1_000_000),
    "connect_four": (800_000, 100_000),
    "othello": (100_000, 3_000),
    "chess": (4_000, 600),
    "kuhn_poker": (8_000_000, 2_000_000),
    "leduc_poker": (4_000_000, 800_000),
}
# Between the two sides' mean returns. It is over five standard errors, in chess.
TOLERANCE = 0.1


def rates(game: str) -> tuple[float, float]:
    """One round, of Odeon and then of OpenSpiel."""
    ours, theirs = GAMES[game]
    (played,), our_seconds = programs.run(
        programs.ODEON, "game", "playouts", game, "--count", ours, "--seed", 1, "--json"
    )
    start = time.perf_counter()
    their_return = play_out(game, theirs)
    their_seconds = time.perf_counter() - start
    our_return = played["mean_returns"][0]
    if abs(our_return - their_return) > TOLERANCE:
        raise programs.BenchmarkError(f"{game} returns {our_return}; in OpenSpiel, {their_return}")
    return ours / our_seconds, theirs / their_seconds


def outcome(title: str, samples: list[tuple[float, float]], at_least: float) -> Outcome:
    return Outcome(
        title,
        Figure("Odeon", "games/s", [ours for ours, _ in samples]),
        Figure("OpenSpiel", "games/s", [theirs for _, theirs in samples]),
        at_least=at_least,
    )


def run(rounds: int) -> Iterator[Outcome]:
    samples = [{game: rates(game) for game in GAMES} for _ in range(rounds)]
    mean = statistics.geometric_mean
    means = [
        (mean(ours for ours, _ in each.values()), mean(theirs for _, theirs in each.values()))
        for each in samples
    ]
    yield outcome("Random games: the geometric mean of those below", means, at_least=3)
    for game in GAMES:
        yield outcome(f"`{game}`", [each[game] for each in samples], at_least=1)
