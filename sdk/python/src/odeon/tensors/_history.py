"""Adds a seat's earlier views, and the moves that it made from them, to its tensors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from odeon import _checks as checks
from odeon.tensors._arrays import Integers, Tensors
from odeon.tensors._layout import Layout

MOST_HISTORY = 1000


class History:
    """Remembers the last `n` moves in each of some slots. A slot follows one seat of one episode.

    A tensor with history is the present view, and then `n` times a view and the move that was made
    from it, latest first. A move is a flag for its action and one for each further pick, in columns
    that each action has to itself. What lies before the episode is 0.
    """

    def __init__(self, layout: Layout, slots: int, n: int) -> None:
        n = checks.whole("history", n, most=MOST_HISTORY)
        self._layout = layout
        self._n = n
        # By first pick: the column of the action, and the first of each of its digits.
        self._columns: list[list[int]] = []
        width = layout.size
        for digits in layout.spelling.digits[: None if layout.decline is not None else -1]:
            self._columns.append([])
            for size in (1, *(digit.size for digit in digits)):
                self._columns[-1].append(width)
                width += size
        self.size = layout.size + n * width
        """The length of a tensor with its history."""
        slots = slots if n else 0
        self._past = np.zeros((slots, n, width), np.float32)
        self._latest = np.zeros((slots, layout.size), np.float32)
        self._picks: list[tuple[int, ...]] = [()] * slots

    def push(self, slots: ArrayLike, tensors: Tensors, first: ArrayLike) -> Tensors:
        """Gives each slot's tensor with its history. Where `first` is set an episode begins."""
        if not self._n:
            return tensors
        at = np.asarray(slots, np.int64)
        for slot in at[np.asarray(first, np.bool_)].tolist():
            self._past[slot] = 0
            self._picks[slot] = ()
        # What is remembered of a move is the view before its first pick.
        fresh = np.array([not self._picks[slot] for slot in at.tolist()], np.bool_)
        self._latest[at[fresh]] = tensors[fresh]
        past = self._past[at].reshape(len(at), self.size - self._layout.size)
        return np.concatenate([tensors, past], axis=1)

    def acted(self, slots: ArrayLike, actions: ArrayLike) -> None:
        """Takes a place in each slot's mask. The history moves on once a move is whole."""
        if not self._n:
            return
        spelling = self._layout.spelling
        done: list[int] = []
        moves: list[Sequence[int]] = []
        for slot, action in zip(
            np.asarray(slots).tolist(), np.asarray(actions).tolist(), strict=True
        ):
            picks = self._extended(self._picks[slot], action)
            if picks and not spelling.are_whole(picks):
                self._picks[slot] = picks
            else:
                self._picks[slot] = ()
                done.append(slot)
                moves.append(picks)
        self._shift(np.array(done, np.int64), moves)

    def played(self, slot: int, move: int | None) -> None:
        """Takes a whole move's index, or None for a turn that passed without one."""
        if self._n:
            self._shift(np.array([slot]), [() if move is None else self._layout.spelling.of(move)])

    def _extended(self, picks: tuple[int, ...], action: int) -> tuple[int, ...]:
        """Empty for an action that is part of no move, as one that forfeits may be."""
        spelling = self._layout.spelling
        if not self._layout.picks:
            return tuple(spelling.of(action)) if 0 <= action < self._layout.actions else ()
        size = spelling.digits[picks[0]][len(picks) - 1].size if picks else len(self._columns)
        return (*picks, action) if 0 <= action < size else ()

    def _shift(self, slots: Integers, moves: Sequence[Sequence[int]]) -> None:
        entries = np.zeros((len(slots), self._past.shape[2]), np.float32)
        entries[:, : self._layout.size] = self._latest[slots]
        for row, picks in enumerate(moves):
            if picks:
                for column, pick in zip(self._columns[picks[0]], (0, *picks[1:]), strict=True):
                    entries[row, column + pick] = 1
        self._past[slots, 1:] = self._past[slots, :-1]
        self._past[slots, 0] = entries
