"""Where the things in views lie on a layout's map."""

import numpy as np

from odeon.tensors._arrays import Integers
from odeon.tensors._cells import Cells
from odeon.v1 import game_pb2, training_pb2

NOWHERE = -1
_ACTORS = 1
# Stands for a coordinate that is not in view.
_UNKNOWN = 1 << 40


class Placement:
    """The part of the world that each view's map shows."""

    def __init__(self, shape: training_pb2.Map, cells: Cells, seats: Integers) -> None:
        self._shape = shape
        self._cells = cells
        self._spots: dict[int, Integers] = {}
        self._corner = np.zeros((2, cells.count), np.int64)
        self._wrap = np.zeros((2, cells.count), np.int64)
        if shape.HasField("body"):
            self._centre_on(cells.game.attributes[shape.body], seats)

    def spots(self, view: Integers, x: Integers, y: Integers) -> Integers:
        """The map's cell, in reading order, that shows each cell of a world, or NOWHERE."""
        inside = np.ones(len(view), np.bool_)
        spots = np.zeros(len(view), np.int64)
        for axis, place, side in ((1, y, self._shape.height), (0, x, self._shape.width)):
            corner, wrap = self._corner[axis, view], self._wrap[axis, view]
            at = place - corner
            if wrap.any():
                first = side // 2 - wrap // 2
                at = np.where(wrap > 0, first + (at - first) % np.maximum(wrap, 1), at)
            inside &= (place != _UNKNOWN) & (corner != _UNKNOWN) & (at >= 0) & (at < side)
            spots = spots * side + at
        return np.where(inside, spots, NOWHERE)

    def of_kind(self, kind: int) -> Integers:
        """The spot of each entity of a kind, by view and row."""
        if kind not in self._spots:
            x, y = self._coordinates(kind)
            view, row = np.nonzero(x != _UNKNOWN)
            spots = self._spots[kind] = np.full(x.shape, NOWHERE, np.int64)
            spots[view, row] = self.spots(view, x[view, row], y[view, row])
        return self._spots[kind]

    def _coordinates(self, kind: int) -> Integers:
        """In cells, by axis, view and row."""
        shape = (2, self._cells.count, self._cells.game.kinds[kind].count + 1)
        table = np.full(shape, _UNKNOWN, np.int64)
        for axis, name in enumerate("xy"):
            attribute = self._cells.find(kind, name)
            if attribute is not None:
                found = self._cells.of(attribute)
                whole = found.value >> attribute.domain.fraction_bits
                table[axis, found.view, found.row] = whole // int(self._shape.cell)
        return table

    def _centre_on(self, body: game_pb2.Attribute, seats: Integers) -> None:
        kind, rows = _ACTORS, seats + 1
        if body.domain.type == game_pb2.Domain.TYPE_LINK:
            links = self._cells.of(body)
            own = links.row == rows[links.view]
            kind, rows = body.domain.kind, np.zeros_like(seats)
            rows[links.view[own]] = links.value[own]
        centre = self._coordinates(kind)[:, np.arange(len(seats)), rows]
        half = np.array([[self._shape.width // 2], [self._shape.height // 2]])
        self._corner = np.where(centre == _UNKNOWN, _UNKNOWN, centre - half)
        world = np.stack([self._cells.scene("world_width"), self._cells.scene("world_height")])
        self._wrap = world * (self._cells.scene("wraps") != 0)
