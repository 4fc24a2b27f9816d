"""A move as a series of picks: its action, and then each choice in digits of base 1,024."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from odeon.v1 import game_pb2

BASE = 1024


class Digit(NamedTuple):
    """One pick after the action's: `(value - least) // weight % BASE`, which is below `size`."""

    choice: int
    weight: int
    size: int


def _digits_of(action: game_pb2.Action) -> list[Digit]:
    digits = []
    for choice, field in enumerate(action.choices):
        most = field.domain.max - field.domain.min
        weight = 1
        while most // weight >= BASE:
            weight *= BASE
        digits.append(Digit(choice, weight, most // weight + 1))
        while weight := weight // BASE:
            digits.append(Digit(choice, weight, BASE))
    return digits


class Picks:
    """Converts between a game's move indexes and picks. One past the last, of either, declines."""

    def __init__(self, game: game_pb2.Game) -> None:
        self.digits = [_digits_of(action) for action in game.actions] + [[]]
        """By first pick."""
        self.move_count = sum(action.move_count for action in game.actions)
        self._firsts = [action.first_move for action in game.actions] + [self.move_count]
        self._sizes = [
            [field.domain.max - field.domain.min + 1 for field in action.choices]
            for action in game.actions
        ] + [[]]

    def of(self, index: int) -> list[int]:
        """The picks that make a move."""
        action = bisect_right(self._firsts, index) - 1
        rest = index - self._firsts[action]
        offsets: list[int] = []
        for size in reversed(self._sizes[action]):
            rest, offset = divmod(rest, size)
            offsets.insert(0, offset)
        return [action] + [offsets[d.choice] // d.weight % BASE for d in self.digits[action]]

    def are_whole(self, picks: Sequence[int]) -> bool:
        """Whether they make a move."""
        return bool(picks) and len(picks) > len(self.digits[picks[0]])

    def offsets(self, picks: Sequence[int]) -> list[int]:
        """Each choice's value less the least, with 0 for the digits that are yet to come."""
        offsets = [0] * len(self._sizes[picks[0]])
        for digit, pick in zip(self.digits[picks[0]], picks[1:], strict=False):
            offsets[digit.choice] += pick * digit.weight
        return offsets

    def index(self, picks: Sequence[int]) -> int:
        """The move that whole picks make."""
        index = 0
        for size, offset in zip(self._sizes[picks[0]], self.offsets(picks), strict=True):
            index = index * size + offset
        return self._firsts[picks[0]] + index
