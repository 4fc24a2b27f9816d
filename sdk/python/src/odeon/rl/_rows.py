"""The server's packed rows, as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.rl._checking import Indexes
from odeon.v1 import training_pb2

ACTS = training_pb2.STANDING_ACTS
WAITS = training_pb2.STANDING_WAITS
TERMINATED = training_pb2.STANDING_TERMINATED
ILLEGAL = training_pb2.STANDING_ILLEGAL
TRUNCATED = training_pb2.STANDING_TRUNCATED
FAILED = training_pb2.STANDING_FAILED

Standings = NDArray[np.uint8]


def has_ended(standings: Standings) -> NDArray[np.bool_]:
    return standings >= TERMINATED


def is_terminated(standings: Standings) -> NDArray[np.bool_]:
    return has_ended(standings) & ~is_truncated(standings)


def is_truncated(standings: Standings) -> NDArray[np.bool_]:
    """A failure is no outcome of the rules, so it counts as this."""
    return standings >= TRUNCATED


@dataclass(frozen=True)
class Rows:
    """Each array has an entry for each row. Tensors and masks stay packed until asked for."""

    layout: training_pb2.Layout
    environments: Indexes
    seats: Indexes
    policies: NDArray[np.uint8]
    opponents: NDArray[np.uint8]
    standings: Standings
    episodes: NDArray[np.uint32]
    returns: NDArray[np.float32]
    packed_flags: NDArray[np.uint8]
    numbers: NDArray[np.float32]
    packed_masks: NDArray[np.uint8]

    @staticmethod
    def read(layout: training_pb2.Layout, parts: Sequence[training_pb2.Rows]) -> Rows:
        def column(name: str, dtype: str) -> NDArray[Any]:
            return np.frombuffer(b"".join(getattr(part, name) for part in parts), dtype)

        standings = column("standings", "u1")
        count = len(standings)
        return Rows(
            layout,
            column("environments", "<u4").astype(np.int64),
            column("seats", "<u2").astype(np.int64),
            column("policies", "u1"),
            column("opponents", "u1"),
            standings,
            column("episodes", "<u4"),
            column("returns", "<f4"),
            column("flags", "u1").reshape(count, (layout.flags + 7) // 8),
            column("numbers", "<f4").reshape(count, layout.numbers),
            column("masks", "u1").reshape(count, (layout.actions + 7) // 8),
        )

    @staticmethod
    def joined(parts: Sequence[Rows]) -> Rows:
        """By environment, and within one in the order given."""
        columns = zip(*(part._columns() for part in parts), strict=True)
        rows = Rows(parts[0].layout, *map(np.concatenate, columns))
        return rows[np.argsort(rows.environments, kind="stable")]

    def __len__(self) -> int:
        return len(self.standings)

    def __getitem__(self, chosen: NDArray[Any]) -> Rows:
        return Rows(self.layout, *(column[chosen] for column in self._columns()))

    def tensors(self) -> NDArray[np.float32]:
        """A new array."""
        flags = self.layout.flags
        tensors = _bits(self.packed_flags, flags + self.layout.numbers).astype(np.float32)
        tensors[:, flags:] = self.numbers
        return tensors

    def masks(self) -> NDArray[np.int8]:
        """A new array."""
        return _bits(self.packed_masks, self.layout.actions).astype(np.int8)

    def _columns(self) -> list[Any]:
        return [column for column in vars(self).values() if column is not self.layout]


def _bits(packed: NDArray[np.uint8], count: int) -> NDArray[np.uint8]:
    """Any past the end of a row are padding."""
    if count > 8 * packed.shape[1]:
        return np.unpackbits(packed, axis=1, count=count, bitorder="little")
    # One long row is unpacked several times as fast as many short ones.
    whole = np.unpackbits(packed.reshape(-1), bitorder="little")
    return whole.reshape(len(packed), 8 * packed.shape[1])[:, :count]
