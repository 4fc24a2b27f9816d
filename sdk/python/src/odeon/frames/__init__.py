"""Pictures of views, for boards, maps and arcade games."""

import numpy as np
from numpy.typing import NDArray

from odeon._view import View
from odeon.errors import InvalidArgumentError
from odeon.frames._arena import draw_arena, is_arena
from odeon.frames._board import board_of, draw_board
from odeon.frames._grid import draw_grid, size_of_grid
from odeon.frames._reading import Reading
from odeon.v1 import game_pb2

__all__ = ["can_draw", "frame"]


def can_draw(game: game_pb2.Game) -> bool:
    """Whether the game has an arena, a board or a map."""
    return is_arena(game) or board_of(game) is not None or size_of_grid(game) is not None


def frame(view: View) -> NDArray[np.uint8]:
    """Draws what the view holds, as [height, width, RGB]. A game's frames all have one size."""
    reading = Reading(view)
    if is_arena(reading.game):
        image = draw_arena(reading)
    elif (board := board_of(reading.game)) is not None:
        image = draw_board(reading, board)
    elif (size := size_of_grid(reading.game)) is not None:
        image = draw_grid(reading, size)
    else:
        raise InvalidArgumentError(
            f"{reading.game.name} has no board, map or arena to draw; render it as text"
        )
    return np.array(image, np.uint8)
