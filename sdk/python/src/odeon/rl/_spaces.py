"""The spaces of a layout, for all the libraries."""

from typing import Any

import numpy as np
from gymnasium import spaces

from odeon.tensors import Layout


def observation_space(layout: Layout, size: int) -> "spaces.Space[Any]":
    """`size` is that of a tensor with its history."""
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (size,), np.float32),
        action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
    )


def action_space(layout: Layout) -> "spaces.Discrete[np.int64]":
    return spaces.Discrete(layout.actions)
