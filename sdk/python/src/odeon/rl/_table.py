"""How things stand for every seat of a batch without opponents."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.errors import InvalidArgumentError
from odeon.rl._checking import Indexes, check_legal
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._rows import ACTS, WAITS, Rows, has_ended
from odeon.tensors import History

Observation = dict[str, NDArray[Any]]


class Table:
    """The latest row of each seat. Its arrays are indexed by environment, and then by seat."""

    def __init__(self, batch: RemoteBatch, history: int = 0) -> None:
        shape = (batch.count, batch.seats)
        self._batch = batch
        self._history = History(batch.layout, batch.count * batch.seats, history)
        self._episodes = np.full(shape, -1, np.int64)
        self._tensors = np.zeros((*shape, self._history.size), np.float32)
        self._masks = np.zeros((*shape, batch.layout.actions), np.int8)
        self.standings = np.full(shape, WAITS, np.uint8)
        self.returns = np.zeros(shape, np.float64)
        self.size: int = self._history.size

    def begin(self, rows: Rows) -> None:
        """Takes the rows of environments that have been reset or replaced."""
        self._episodes[rows.environments] = -1
        self.update(rows)

    def update(self, rows: Rows) -> None:
        places = rows.environments, rows.seats
        first = self._episodes[places] != rows.episodes
        self._tensors[places] = self._history.push(self._slots(*places), rows.tensors(), first)
        self._masks[places] = rows.masks()
        self._episodes[places] = rows.episodes
        self.standings[places] = rows.standings
        self.returns[places] = rows.returns

    def act(self, environments: Indexes, seats: Indexes, actions: Indexes) -> Rows:
        """Sends answers, and gives the rows that follow, for `update`."""
        live = ~self.ended()[environments]
        places = environments[live], seats[live]
        if self._batch.refuses_illegal:
            check_legal(*places, actions[live], self._masks[places])
        rows = self._batch.step(environments, seats, actions)
        # No row comes for a seat whose answer waits for those of others.
        self.standings[places] = WAITS
        self._masks[places] = 0
        self._history.acted(self._slots(*places), actions[live])
        return rows

    def check_acting(self, environments: Indexes, seats: Indexes) -> None:
        idle = np.flatnonzero(self.standings[environments, seats] != ACTS)
        if idle.size:
            environment, seat = environments[idle[0]], seats[idle[0]]
            why = (
                "its episode has ended"
                if self.ended()[environment]
                else f"seat {seat} is not to act"
            )
            raise InvalidArgumentError(f"environment {environment}: {why}")

    def ended(self) -> NDArray[np.bool_]:
        return has_ended(self.standings[:, 0])

    def first_to_act(self) -> Indexes:
        """For each environment the least seat that is to act, or else 0."""
        return np.asarray(np.argmax(self.standings == ACTS, axis=1), np.int64)

    def observe(self, environments: Indexes | int, seats: Indexes | int) -> Observation:
        """In new arrays."""
        tensors = np.array(self._tensors[environments, seats])
        return {"observation": tensors, "action_mask": self.masks(environments, seats)}

    def masks(self, environments: Indexes | int, seats: Indexes | int) -> NDArray[np.int8]:
        """In a new array."""
        return np.array(self._masks[environments, seats])

    def _slots(self, environments: Indexes, seats: Indexes) -> Indexes:
        return environments * self._batch.seats + seats
