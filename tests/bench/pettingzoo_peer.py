"""PettingZoo's own Connect Four, in this process."""

import random
import time

import pettingzoo


def connect_four_rate(seconds: float) -> float:
    """Plays random games for about that long. Returns the moves a second, of both seats."""
    env = pettingzoo.make("aec", "classic/connect_four-v3")
    choose = random.Random(1).choice
    moves = 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choose(observation["action_mask"].nonzero()[0].tolist()))
                moves += 1
    env.close()
    return moves / elapsed
