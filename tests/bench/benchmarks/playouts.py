"""Random games on one thread with no server, beside OpenSpiel's rollouts in C++."""

import time
from collections.abc import Iterator
from functools import partial

import programs
import pyspiel
from measuring import Figure, Outcome, alternate

# Each side plays this many games in a round, and Odeon must be this many times as fast.
GAMES = {
    "tic_tac_toe": (2_000_000, 2),
    "connect_four": (400_000, 2),
    "othello": (20_000, 1),
    "chess": (5_000, 1),
    "leduc_poker": (2_000_000, 1),
}


def odeon_rate(game: str, count: int) -> float:
    _, seconds = programs.run(
        programs.ODEON, "game", "playouts", game, "--count", count, "--seed", 1, "--json"
    )
    return count / seconds


def open_spiel_rate(game: str, count: int) -> float:
    rules = pyspiel.load_game(game)
    # Python cannot call the evaluator. A search of one simulation calls it once, at the root.
    evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
    search = pyspiel.MCTSBot(rules, evaluator, 2.0, 1, 100, False, 1, False)
    # A search cannot begin with chance, so OpenSpiel is spared the deal.
    root = rules.new_initial_state()
    while root.is_chance_node():
        root.apply_action(root.legal_actions()[0])
    start = time.perf_counter()
    search.mcts_search(root)
    return count / (time.perf_counter() - start)


def run(rounds: int) -> Iterator[Outcome]:
    for game, (count, target) in GAMES.items():
        ours, theirs = alternate(
            rounds, partial(odeon_rate, game, count), partial(open_spiel_rate, game, count)
        )
        yield Outcome(
            f"random playouts of {game}",
            Figure("Odeon", "games/s", ours),
            Figure("OpenSpiel", "games/s", theirs),
            at_least=target,
        )
