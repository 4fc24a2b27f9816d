"""Episodes in which the learner has every seat, and acts for one at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.rl._checking import Indexes
from odeon.rl._episodes import SAME_STEP, Episodes, Moments
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._rows import ILLEGAL, has_ended
from odeon.rl._table import Table


class SelfPlay(Episodes):
    """An observation is for the seat that acts next, and a reward for the one that has acted."""

    def __init__(self, batch: RemoteBatch, autoreset: int, history: int, **fields: Any) -> None:
        """`fields` are those of the message Open."""
        self._table = Table(batch, history)
        super().__init__(batch, autoreset, self._table.size)
        # The part of each seat's return that has been given as rewards.
        self._paid = np.zeros((batch.count, batch.seats), np.float64)
        batch.open(autoreset=autoreset, report_all=True, **fields)

    def _reset(self, environments: Indexes, seeds: Sequence[int]) -> None:
        self._table.begin(self.batch.reset(environments, seeds))
        self._paid[environments] = 0

    def _now(self) -> Moments:
        return self._moments(self.everywhere, np.zeros_like(self._paid))

    def _step(self, actions: Indexes) -> tuple[Moments, Moments | None]:
        rows = self._table.act(self.everywhere, self.seats, actions)
        restarted = self._ended.copy()
        ends = None
        is_end = has_ended(rows.standings)
        if self._autoreset == SAME_STEP and is_end.any():
            self._table.update(rows[is_end])
            ended = np.unique(rows.environments[is_end])
            ends = self._moments(ended, self._table.returns[ended] - self._paid[ended])
            restarted[ended] = True
            ended_episodes = np.full(self.batch.count, -1, np.int64)
            ended_episodes[rows.environments[is_end]] = rows.episodes[is_end]
            rows = rows[rows.episodes != ended_episodes[rows.environments]]
        self._table.update(rows)
        paid = np.where(restarted[:, None], 0.0, self._table.returns)
        gains = np.where(restarted[:, None], 0.0, paid - self._paid)
        self._paid = paid
        return self._moments(self.everywhere, gains), ends

    def _masks(self) -> NDArray[np.int8]:
        return self._table.masks(self.everywhere, self.seats)

    def _moments(self, environments: Indexes, gains: NDArray[np.float64]) -> Moments:
        """Moves on to the next seat. An episode's end is shown to the seat that has acted."""
        movers = self.seats[environments]
        ended = self._table.ended()[environments]
        seats = np.where(ended, movers, self._table.first_to_act()[environments])
        self.seats[environments] = seats
        standings = self._table.standings[environments, seats]
        return Moments(
            environments,
            self._table.observe(environments, seats),
            gains[np.arange(len(environments)), movers],
            standings,
            {"seat": seats, "illegal_action": standings == ILLEGAL, "rewards": gains},
        )
