"""The turns of hosted matches, as the observations that training gives."""

from collections.abc import Sequence

import numpy as np

from odeon import _checks as checks
from odeon._turn import DECLINE, Turn
from odeon.errors import InvalidArgumentError
from odeon.tensors._arrays import Observations, Tensors
from odeon.tensors._encoder import encode
from odeon.tensors._history import MOST_HISTORY, History
from odeon.tensors._layout import Layout, layout_of
from odeon.tensors._masks import mask_of


def observe(turns: Sequence[Turn], history: int = 0, window: int = 0) -> Observations:
    """Stacks the "observation" and the "action_mask" of turns of one game.

    History is kept in each turn's memory, and covers the seat's turns that were observed with the
    same options. Where a move takes several picks, this is the observation for the first.
    """
    history = checks.whole("history", history, most=MOST_HISTORY)
    if not turns:
        raise InvalidArgumentError("there are no turns to observe")
    schema = turns[0].schema
    if any(turn.schema is not schema and turn.schema.message != schema.message for turn in turns):
        raise InvalidArgumentError("turns that are stacked must have the same game and settings")
    layout = layout_of(schema, window)
    tensors = encode(layout, [turn.view.cells for turn in turns], [turn.seat for turn in turns])
    if history:
        key = f"odeon.history.{history}.{window}"
        tensors = np.concatenate(
            [
                _with_history(layout, turn, tensors[row : row + 1], history, key)
                for row, turn in enumerate(turns)
            ]
        )
    masks = np.stack([mask_of(layout, turn) for turn in turns])
    return {"observation": tensors, "action_mask": masks}


def _with_history(layout: Layout, turn: Turn, tensor: Tensors, n: int, key: str) -> Tensors:
    past: History
    past, decision = turn.memory.get(key) or (History(layout, 1, n), turn.decision)
    if decision != turn.decision:
        answer = turn.last_answer
        declined = layout.spelling.move_count if answer is DECLINE else None
        past.played(0, int(answer) if isinstance(answer, int) else declined)
    turn.memory[key] = past, turn.decision
    return past.push([0], tensor, [False])
