"""The actions that a turn allows."""

from collections.abc import Sequence

import numpy as np

from odeon._turn import Turn
from odeon.tensors._arrays import Masks
from odeon.tensors._layout import Layout
from odeon.tensors._picks import BASE


def mask_of(layout: Layout, turn: Turn, picks: Sequence[int] = ()) -> Masks:
    """1 for each action that is legal after the picks that have been made."""
    mask = np.zeros(layout.actions, np.int8)
    if picks:
        _allow_digits(layout, turn, picks, mask)
        return mask
    if layout.picks:
        offered = turn.actions
        mask[[i for i, each in enumerate(layout.game.actions) if each.name in offered]] = 1
    else:
        mask[np.fromiter(turn.moves, np.int64)] = 1
    if turn.may_decline and layout.decline is not None:
        mask[layout.decline] = 1
    return mask


def _allow_digits(layout: Layout, turn: Turn, picks: Sequence[int], mask: Masks) -> None:
    digit = layout.spelling.digits[picks[0]][len(picks) - 1]
    choices = layout.game.actions[picks[0]].choices
    values = [
        choice.domain.min + offset
        for choice, offset in zip(choices, layout.spelling.offsets(picks), strict=True)
    ]
    least = values[digit.choice]
    for run in turn.runs(picks[0], values[: digit.choice]):
        first = max((run.start - least) // digit.weight, 0)
        last = min((run.stop - 1 - least) // digit.weight, BASE - 1)
        if first <= last:
            mask[first : last + 1] = 1
