"""Games and policies for the tests of tensors, frames and datasets."""

import json

import numpy as np

import odeon


def pointer_game(folder, width=2500):
    """A game of too many moves for a mask: its x takes two digits. It lasts five steps."""
    game = {
        "name": f"pointer_{width}",
        "summary": "Point anywhere.",
        "arena": {"width": width, "height": 100},
        "rates": {"frames": 1},
        "time_limit": 5,
        "objects": [
            {
                "name": "sight",
                "count": 1,
                "size": 4,
                "components": {"type": "MoveTowards", "target": "pointer", "speed": 5000},
            }
        ],
    }
    path = folder / f"{game['name']}.json"
    path.write_text(json.dumps(game))
    return path


class Recorder(odeon.Policy):
    """Plays at random, and keeps each row that it was given with its action. For one seat."""

    def __init__(self, **options):
        super().__init__(**options)
        self.generator = np.random.default_rng(1)
        self.tensors, self.masks, self.actions = [], [], []

    def choose(self, observations):
        masks = observations["action_mask"]
        actions = np.where(masks, self.generator.random(masks.shape), -1).argmax(axis=1)
        self.tensors += list(observations["observation"])
        self.masks += list(masks)
        self.actions += actions.tolist()
        return actions
