"""The learner's moves in `make_vec`, beside all the moves of PettingZoo's Connect Four."""

import time
from collections.abc import Iterator

import numpy as np
from measuring import Figure, Outcome, alternate
from pettingzoo_peer import connect_four_rate
from programs import BenchmarkError
from servers import odeon_server

import odeon

ROUNDS = 5
ENVIRONMENTS = 1024
SECONDS = 2


def odeon_rate(address: str) -> float:
    envs = odeon.make_vec("connect_four", ENVIRONMENTS, opponent="random", server=address)
    generator = np.random.default_rng(1)
    observation, _ = envs.reset(seed=1)
    moves = episodes = 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        masks = observation["action_mask"]
        # The step after an episode's end only resets, and its mask is empty.
        moves += int(masks.any(axis=1).sum())
        actions = np.where(masks, generator.random(masks.shape), -1).argmax(axis=1)
        observation, _, terminated, _, info = envs.step(actions)
        episodes += int(terminated.sum())
        if info["illegal_action"].any():
            raise BenchmarkError("a move was illegal")
    envs.close()
    if episodes == 0:
        raise BenchmarkError("no episode ended")
    return moves / elapsed


def run(rounds: int) -> Iterator[Outcome]:
    with odeon_server() as server:
        ours, theirs = alternate(
            rounds, lambda: odeon_rate(server.address), lambda: connect_four_rate(SECONDS)
        )
    yield Outcome(
        f"The learner's moves in {ENVIRONMENTS:,} environments of Connect Four",
        Figure("Odeon", "moves/s", ours),
        Figure("PettingZoo, both seats'", "moves/s", theirs),
        at_least=100,
    )
