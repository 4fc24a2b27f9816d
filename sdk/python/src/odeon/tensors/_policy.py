"""Lets a function from observations to actions play matches as it was trained."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from odeon import _checks as checks
from odeon._controller import Batch, Controller, label_of
from odeon._turn import RESIGN, NoMove, Turn
from odeon.errors import InvalidArgumentError
from odeon.tensors._arrays import Observations
from odeon.tensors._encoder import write_picks
from odeon.tensors._history import MOST_HISTORY
from odeon.tensors._layout import MOST_WINDOW, Layout, layout_of
from odeon.tensors._masks import mask_of
from odeon.tensors._observing import observe

_log = logging.getLogger("odeon")
MOST_FRAME_SKIP = 1000
# The move that stands under frame skip, and the decisions for which it still does.
_HELD = "odeon.held"


class Policy(Controller):
    """A controller that gets what an environment would give, for all waiting turns at once.

    Args:
        choose: Gives an action for each row of the observations. A subclass may override the
            method instead.
        history: As in training.
        window: As in training.
        frame_skip: As in training.
        label: What listings and replays call it.
    """

    frame_skip = 1
    _choose: Callable[[Observations], ArrayLike] | None = None

    def __init__(
        self,
        choose: Callable[[Observations], ArrayLike] | None = None,
        *,
        history: int | None = None,
        window: int | None = None,
        frame_skip: int | None = None,
        label: str | None = None,
    ) -> None:
        if choose is not None and not callable(choose):
            raise InvalidArgumentError(
                f"Policy takes a function from observations to actions, not {type(choose).__name__}"
            )
        self._choose = choose
        if history is not None:
            self.history = checks.whole("history", history, most=MOST_HISTORY)
        if window is not None:
            self.window = checks.whole("window", window, most=MOST_WINDOW)
        if frame_skip is not None:
            self.frame_skip = checks.whole("frame_skip", frame_skip, 1, MOST_FRAME_SKIP)
        if label is not None:
            self.label = checks.text("label", label)

    def choose(self, observations: Observations) -> ArrayLike:
        """Gives a place in each row's mask. Where a move takes picks, it is called for each."""
        if self._choose is None:
            raise InvalidArgumentError("give Policy a function, or override its choose()")
        return self._choose(observations)

    def act_batch(self, batch: Batch) -> list[int | NoMove]:
        """Answers turns of one game."""
        layout = layout_of(batch.schema, self.window)
        held = [_held_move(layout, turn) for turn in batch]
        free = [turn for turn, move in zip(batch, held, strict=True) if move is None]
        chosen = iter(self._decide(layout, free) if free else ())
        moves = [next(chosen) if move is None else move for move in held]
        if self.frame_skip > 1:
            for turn, move, old in zip(batch, moves, held, strict=True):
                left = self.frame_skip if old is None else turn.memory[_HELD][1]
                turn.memory[_HELD] = move, left - 1
        return moves

    def _decide(self, layout: Layout, turns: Sequence[Turn]) -> Sequence[int | NoMove]:
        observations = observe(turns, self.history, self.window)
        if not layout.picks:
            return self._ask(observations, len(turns))
        # The function may write to what it is given, so it gets copies.
        tensors, masks = observations["observation"], observations["action_mask"]
        moves: list[int | NoMove] = [RESIGN] * len(turns)
        picks: dict[int, list[int]] = {row: [] for row in range(len(turns))}
        while rows := list(picks):
            actions = self._ask(
                {"observation": tensors[rows], "action_mask": masks[rows]}, len(rows)
            )
            for row, action in zip(rows, actions, strict=True):
                picks[row].append(action)
                if not 0 <= action < layout.actions or not masks[row, action]:
                    self._report(turns[row], picks.pop(row))
                elif layout.spelling.are_whole(picks[row]):
                    moves[row] = layout.spelling.index(picks.pop(row))
                else:
                    write_picks(layout, tensors[row], picks[row])
                    masks[row] = mask_of(layout, turns[row], picks[row])
        return moves

    def _report(self, turn: Turn, picks: list[int]) -> None:
        # An exception would resign the whole batch.
        _log.error(
            "%s picked %d after %s, against its mask, and resigns seat %d of match %s",
            *(label_of(self), picks[-1], picks[:-1], turn.seat, turn.match_id),
        )

    def _ask(self, observations: Observations, count: int) -> list[int]:
        actions = np.asarray(self.choose(observations))
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            raise InvalidArgumentError(
                f"choose() must give integers of the shape ({count},), "
                f"and gave {actions.dtype} of the shape {actions.shape}"
            )
        answers: list[int] = actions.tolist()
        return answers


def _held_move(layout: Layout, turn: Turn) -> int | None:
    move: int
    move, left = turn.memory.get(_HELD, (0, 0))
    if not left:
        return None
    picks = layout.spelling.of(move) if layout.picks else [move]
    is_legal = all(mask_of(layout, turn, picks[:i])[pick] for i, pick in enumerate(picks))
    return move if is_legal else None
