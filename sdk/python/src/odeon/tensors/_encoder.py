"""Turns views into the tensors that the server would send for them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from odeon.errors import InvalidArgumentError
from odeon.tensors._arrays import Integers, Tensors
from odeon.tensors._cells import Cells
from odeon.tensors._layout import Layout
from odeon.tensors._placement import Placement
from odeon.v1 import game_pb2, training_pb2

_ACTORS = 1
_FLOOR = 0
_UNSEEN = 255
_PICK_CODINGS = (training_pb2.CODING_ACTION, training_pb2.CODING_PICKS, training_pb2.CODING_PICKED)


def encode(
    layout: Layout,
    cells: Sequence[Mapping[int, int]],
    seats: Sequence[int],
    picks: Sequence[Sequence[int]] | None = None,
) -> Tensors:
    """Gives a new array with a tensor for each view.

    Args:
        layout: That of the views' game.
        cells: `view.cells` of each view.
        seats: Whose each view is.
        picks: Those that each seat has made towards a move. None unless given.
    """
    if len(seats) != len(cells):
        raise InvalidArgumentError(f"there are {len(cells)} views, but {len(seats)} seats")
    known = range(layout.game.kinds[_ACTORS].count)
    for seat in seats:
        if seat not in known:
            raise InvalidArgumentError(
                f"a tensor is of a seat's view, and {layout.game.name} has no seat {seat!r}"
            )
    job = _Job(layout, Cells(layout.game, cells), np.array(seats, np.int64))
    for block in layout.message.blocks:
        if block.coding not in _PICK_CODINGS:
            job.write(block)
    if layout.picks:
        for tensor, made in zip(job.tensors, picks or [()] * len(cells), strict=True):
            write_picks(layout, tensor, made)
    return job.tensors


def write_picks(layout: Layout, tensor: Tensors, picks: Sequence[int]) -> None:
    """Replaces what one tensor says of the picks that have been made."""
    for block in layout.message.blocks:
        if block.coding not in _PICK_CODINGS:
            continue
        values = tensor[block.offset : block.offset + block.classes * block.length]
        values[:] = 0
        if block.coding == training_pb2.CODING_PICKS:
            values[len(picks)] = 1
        elif picks and block.coding == training_pb2.CODING_ACTION:
            values[picks[0]] = 1
        elif picks:
            digits = zip(picks[1:], layout.spelling.digits[picks[0]], strict=False)
            values[: len(picks) - 1] = [(pick + 1) / digit.size for pick, digit in digits]


class _Job:
    """The encoding of one batch, a block at a time."""

    def __init__(self, layout: Layout, cells: Cells, seats: Integers) -> None:
        self.tensors = np.zeros((cells.count, layout.size), np.float32)
        self._layout = layout
        self._cells = cells
        self._seats = seats

    @cached_property
    def _placement(self) -> Placement:
        return Placement(self._layout.message.map, self._cells, self._seats)

    def write(self, block: training_pb2.Block) -> None:
        if block.coding == training_pb2.CODING_OWN_SEAT:
            self.tensors[np.arange(self._cells.count), block.offset + self._seats] = 1
        elif block.coding == training_pb2.CODING_TERRAIN:
            self._write_terrain(block)
        else:
            self._write_attribute(block, self._layout.game.attributes[block.attribute])

    def _from_viewer(self, view: Integers, seat: Integers) -> Integers:
        return (seat - self._seats[view]) % self._layout.game.kinds[_ACTORS].count

    def _write_attribute(self, block: training_pb2.Block, attribute: game_pb2.Attribute) -> None:
        view, row, element, value = self._cells.of(attribute)
        if block.on_map:
            place = self._placement.of_kind(attribute.kind)[view, row]
        elif attribute.kind == _ACTORS:
            place = self._from_viewer(view, row - 1)
        else:
            place = np.maximum(row - 1, 0)
        index = block.offset + element * block.places + place
        kept = (place >= 0) & (place < block.places) & (element < block.length)

        if block.coding in (training_pb2.CODING_LINEAR, training_pb2.CODING_LOG):
            self._write_numbers(block, attribute, view[kept], index[kept], value[kept])
            return
        if block.coding == training_pb2.CODING_ONE_HOT:
            found = value - block.low
        elif block.coding == training_pb2.CODING_SEAT:
            seat = value - (attribute.domain.type == game_pb2.Domain.TYPE_LINK)
            found = np.minimum(self._from_viewer(view, seat) + 1, block.classes - 1) * (seat >= 0)
        elif block.coding == training_pb2.CODING_SEEN:
            found = np.minimum(self._from_viewer(view, row - 1), block.classes - 1)
        else:
            raise InvalidArgumentError(
                f"the block {block.name} has a coding that this version of the SDK does not know"
            )
        kept &= (found >= 0) & (found < block.classes)
        self.tensors[view[kept], (index + found * block.length * block.places)[kept]] = 1

    def _write_numbers(
        self,
        block: training_pb2.Block,
        attribute: game_pb2.Attribute,
        view: Integers,
        index: Integers,
        value: Integers,
    ) -> None:
        unit = 2.0**-attribute.domain.fraction_bits
        most = unit * max(abs(block.low), abs(block.high), 1)
        real = value * unit
        if block.coding == training_pb2.CODING_LOG:
            real, most = np.copysign(np.log1p(np.abs(real)), real), np.log1p(most)
        numbers = np.clip(real * (1 / most), -1, 1).astype(np.float32)
        if block.on_map:
            # Of those that share a cell, keep the furthest from 0.
            order = np.lexsort((-numbers, -np.abs(numbers)))
            _, firsts = np.unique((view * self._layout.size + index)[order], return_index=True)
            view, index, numbers = view[order[firsts]], index[order[firsts]], numbers[order[firsts]]
        self.tensors[view, index] = numbers

    def _write_terrain(self, block: training_pb2.Block) -> None:
        view, offset, tile = self._cells.between(self._layout.game.terrain_address, 1 << 32)
        y, x = np.divmod(offset, np.maximum(self._cells.scene("world_width"), 1)[view])
        spot = self._placement.spots(view, x, y)
        ground = (tile != _FLOOR).astype(np.int64) + (tile == _UNSEEN)
        shown = spot >= 0
        self.tensors[view[shown], (block.offset + ground * block.places + spot)[shown]] = 1
