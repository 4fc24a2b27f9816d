"""Plays hosted matches of Connect Four with the policy that train.py has saved."""

import argparse
from pathlib import Path

from sb3_contrib import MaskablePPO

import odeon


def load(file: Path) -> odeon.Policy:
    model = MaskablePPO.load(file, device="cpu")
    return odeon.Policy(
        lambda seen: model.predict(seen, action_masks=seen["action_mask"], deterministic=True)[0]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=Path("connect_four.zip"))
    parser.add_argument("--against", default="random", help="a built-in bot (default: random)")
    parser.add_argument("--count", type=int, default=1000, help="of matches (default: 1000)")
    parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
    parser.add_argument("--server", help="HOST:PORT (default: a private one)")
    arguments = parser.parse_args()
    if arguments.count < 2:
        parser.error("--count must be at least 2, for one match in each seat")

    policy = load(arguments.model)
    returns: list[float] = []
    with odeon.connect(arguments.server) as client:
        for seat, players in enumerate([(policy, arguments.against), (arguments.against, policy)]):
            count = (arguments.count + seat) // 2
            results = client.play("connect_four", players, count=count, seed=arguments.seed + seat)
            returns += [result.returns[seat] for result in results]
    print(f"won {returns.count(1)}, drew {returns.count(0)}, lost {returns.count(-1)}")


if __name__ == "__main__":
    main()
