"""Trains MaskablePPO on Connect Four against `random`, and draws its learning curve."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from sb3_contrib import MaskablePPO

import odeon

ENVIRONMENTS = 256
STEPS_PER_UPDATE = 32


class Curve:
    """The share of episodes that the learner has won, between one update and the next."""

    def __init__(self) -> None:
        self.moves: list[int] = []
        self.shares: list[float] = []
        self._returns: list[float] = []

    def hear(self, rewards: np.ndarray, dones: np.ndarray) -> None:
        # Connect Four pays only at the end: 1, 0 or -1.
        self._returns += rewards[dones].tolist()

    def add_point(self, moves: int) -> None:
        self.moves.append(moves)
        self.shares.append(self._returns.count(1) / len(self._returns))
        self._returns.clear()

    def draw(self, file: Path) -> None:
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots()
        axes.plot(self.moves, self.shares)
        axes.set(title="MaskablePPO against random in Connect Four", ylim=(0.4, 1))
        axes.set(xlabel="The learner's moves", ylabel="Episodes won while exploring")
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.3)
        figure.savefig(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=500_000, help="(default: 500000)")
    parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
    parser.add_argument("--model", type=Path, default=Path("connect_four.zip"))
    parser.add_argument("--curve", type=Path, default=Path("learning_curve.png"))
    parser.add_argument("--server", help="HOST:PORT (default: a private one)")
    arguments = parser.parse_args()

    # For a network this small, more threads only get in the server's way.
    torch.set_num_threads(1)
    envs = odeon.make_sb3("connect_four", ENVIRONMENTS, opponent="random", server=arguments.server)
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        n_steps=STEPS_PER_UPDATE,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=arguments.seed,
        device="cpu",
    )
    curve = Curve()
    start = time.monotonic()

    def on_step(variables: dict[str, np.ndarray], _: object) -> bool:
        curve.hear(variables["rewards"], variables["dones"])
        if model.num_timesteps % (ENVIRONMENTS * STEPS_PER_UPDATE) == 0:
            curve.add_point(model.num_timesteps)
            seconds = time.monotonic() - start
            print(f"{seconds:4.0f} s {curve.moves[-1]:>9,} moves {curve.shares[-1]:6.1%} won")
        return True

    model.learn(arguments.moves, callback=on_step)
    envs.close()
    model.save(arguments.model)
    curve.draw(arguments.curve)
    print(f"Wrote {arguments.model} and {arguments.curve}")


if __name__ == "__main__":
    main()
