"""Learns Connect Four against `random` with a linear policy, and writes weights.npy."""

import numpy as np

import odeon

GAMES = 512
ROUNDS = 60
LEARNING_RATE = 2.0

random = np.random.default_rng(1)
envs = odeon.make_vec("connect_four", GAMES, opponent="random")
seen, _ = envs.reset(seed=1)
weights = np.zeros((seen["observation"].shape[1], seen["action_mask"].shape[1]))

for number in range(1, ROUNDS + 1):
    returns = np.zeros(GAMES)
    playing = np.ones(GAMES, dtype=bool)
    history = []
    while playing.any():
        scores = np.where(seen["action_mask"], seen["observation"] @ weights, -1e9)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        # The greatest score, after Gumbel noise, is a draw by those odds.
        actions = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
        slope = np.eye(scores.shape[1])[actions] - odds
        history.append((seen["observation"], slope * playing[:, None]))
        seen, rewards, terminated, truncated, _ = envs.step(actions)
        returns += rewards * playing
        playing &= ~(terminated | truncated)

    advantage = (returns - returns.mean())[:, None]
    for observation, slope in history:
        weights += LEARNING_RATE / GAMES * observation.T @ (slope * advantage)
    if number == 1 or number % 20 == 0:
        print(f"round {number}: won {np.mean(returns > 0):.0%}")
    seen, _ = envs.reset()

envs.close()
np.save("weights.npy", weights)
