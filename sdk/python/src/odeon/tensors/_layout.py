"""Where each part of a view lies in a tensor. The server decides, and the client follows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from odeon import _checks as checks
from odeon._schema import Schema
from odeon.errors import FailedPreconditionError, InvalidArgumentError
from odeon.tensors._picks import Picks
from odeon.v1 import training_pb2

MOST_WINDOW = 127


class Layout:
    """The tensors and masks of a game under one set of settings."""

    def __init__(self, response: training_pb2.GetLayoutResponse) -> None:
        self.game = response.game
        self.message = response.layout
        self.size = self.message.flags + self.message.numbers
        """The length of a tensor, without history."""
        self.actions = self.message.actions
        """The length of a mask."""
        self.picks = self.message.picks
        """The most actions that a move takes, or 0 if an action is a move's index."""
        self.decline = self.message.decline if self.message.HasField("decline") else None
        """The action that declines, in a game that takes the first answer."""
        self.spelling = Picks(self.game)

    def split(self, tensors: ArrayLike) -> dict[str, NDArray[Any]]:
        """Gives each block by name, without copying. Any history is left out.

        The last axis becomes [classes, length, places], or on a map [classes, length, y, x].
        """
        array = np.asarray(tensors)
        if array.ndim == 0 or array.shape[-1] < self.size:
            raise InvalidArgumentError(
                f"a tensor of {self.game.name} has {self.size} values; got the shape {array.shape}"
            )
        grid = (self.message.map.height, self.message.map.width)
        blocks = {}
        for block in self.message.blocks:
            end = block.offset + block.classes * block.length * block.places
            shape = (block.classes, block.length, *(grid if block.on_map else (block.places,)))
            blocks[block.name] = array[..., block.offset : end].reshape(*array.shape[:-1], *shape)
        return blocks


def layout_of(schema: Schema, window: int = 0) -> Layout:
    """Asks the schema's server, once for each window."""
    window = checks.whole("window", window, most=MOST_WINDOW)
    key = ("layout", window)
    layout: Layout | None = schema.cache.get(key)
    if layout is None:
        if schema.connection is None:
            raise FailedPreconditionError(f"this schema of {schema.name} came from no server")
        game = schema.message
        request = training_pb2.GetLayoutRequest(
            game=game.name,
            version=game.version,
            settings={
                each.name: each.value for each in game.settings if each.value != each.default_value
            },
            world=game.world.digest,
            window=window,
        )
        layout = schema.cache[key] = Layout(schema.connection.call(request))
    return layout
