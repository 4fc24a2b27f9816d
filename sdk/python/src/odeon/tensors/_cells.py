"""The cells of many views at once, read attribute by attribute."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from odeon.tensors._arrays import Integers
from odeon.v1 import game_pb2


class Values(NamedTuple):
    """An entry for each value of one attribute that is in a view."""

    view: Integers
    row: Integers
    element: Integers
    value: Integers


class Cells:
    """Views of one game, as columns that are sorted by address and then by view."""

    def __init__(self, game: game_pb2.Game, views: Sequence[Mapping[int, int]]) -> None:
        self.game = game
        self.count = len(views)
        sizes = [len(view) for view in views]
        total = sum(sizes)
        addresses = np.fromiter(chain.from_iterable(views), np.int64, total)
        values = np.fromiter(chain.from_iterable(view.values() for view in views), np.int64, total)
        order = np.argsort(addresses, kind="stable")
        self._addresses = addresses[order]
        self._values = values[order]
        self._views = np.repeat(np.arange(self.count), sizes)[order]

    def between(self, first: int, end: int) -> tuple[Integers, Integers, Integers]:
        """The view, the address less `first` and the value of each cell in a range."""
        part = slice(*self._addresses.searchsorted((first, end)))
        return self._views[part], self._addresses[part] - first, self._values[part]

    def of(self, attribute: game_pb2.Attribute) -> Values:
        """Whatever the views hold of an attribute."""
        rows = self.game.kinds[attribute.kind].count + 1
        end = attribute.address + rows * attribute.length * attribute.width
        view, offset, value = self.between(attribute.address, end)
        if attribute.domain.wide:
            low = offset % 2 == 0
            # Both halves are in view or neither is, so they come in the same order.
            value = (value[~low] << 32) + (value[low] & 0xFFFF_FFFF)
            view, offset = view[low], offset[low]
        row, element = np.divmod(offset // attribute.width, attribute.length)
        return Values(view, row, element, value)

    def find(self, kind: int, name: str) -> game_pb2.Attribute | None:
        """A kind's attribute by name."""
        return next((a for a in self.game.attributes if a.kind == kind and a.name == name), None)

    def scene(self, name: str) -> Integers:
        """An attribute of the scene in each view, or 0 where there is none."""
        values = np.zeros(self.count, np.int64)
        attribute = self.find(0, name)
        if attribute is not None:
            found = self.of(attribute)
            values[found.view] = found.value
        return values
