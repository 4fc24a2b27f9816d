"""Plays hosted matches with the weights of learn.py, or with ODEON_TOKEN plays for that player."""

import os

import numpy as np

import odeon

weights = np.load("weights.npy")
policy = odeon.Policy(
    lambda seen: np.where(seen["action_mask"], seen["observation"] @ weights, -1e9).argmax(axis=1)
)

if os.environ.get("ODEON_TOKEN"):
    odeon.run(policy)
else:
    with odeon.connect() as client:
        for opponent in ["random", "mcts:100"]:
            results = client.play("connect_four", [policy, opponent], count=100, seed=1)
            print(f"against {opponent}: won {sum(each.returns[0] > 0 for each in results)} of 100")
