"""Episodes in which the learner has one seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.rl._checking import Indexes
from odeon.rl._episodes import SAME_STEP, Episodes, Moments
from odeon.rl._league import League
from odeon.rl._pool import Entry
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._rows import ILLEGAL, Rows
from odeon.rl._table import Observation
from odeon.tensors import History


class Versus(Episodes):
    def __init__(
        self, batch: RemoteBatch, pool: Sequence[Entry], autoreset: int, history: int, **fields: Any
    ) -> None:
        """The pool is empty in a game of one seat. `fields` are those of the message Open."""
        self._history = History(batch.layout, batch.count, history)
        super().__init__(batch, autoreset, self._history.size)
        self._league = League(batch, pool, restarts_at_once=autoreset == SAME_STEP)
        self._has_opponents = bool(pool)
        self._episodes = np.full(batch.count, -1, np.int64)
        # The part of each return that has been given as rewards.
        self._paid = np.zeros(batch.count, np.float64)
        # Each environment's latest row, and with a history its tensor.
        self._latest: Rows | None = None
        self._stacked = np.zeros((batch.count, self.size), np.float32) if history else None
        batch.open(
            opponents=[entry.message() for entry in pool],
            autoreset=autoreset,
            keep_events=self._league.needs_events,
            **fields,
        )

    def _reset(self, environments: Indexes, seeds: Sequence[int]) -> None:
        self._league.restart(environments, seeds)
        rows = self._league.play(self.batch.reset(environments, seeds), environments)
        self._episodes[environments] = -1
        self._take(rows)
        if self._latest is not None:
            kept = self._latest[~np.isin(self._latest.environments, environments)]
            rows = Rows.joined([kept, rows])
        self._latest = rows

    def _now(self) -> Moments:
        assert self._latest is not None
        tensors = self._latest.tensors() if self._stacked is None else self._stacked.copy()
        return self._moments(self._latest, tensors, np.zeros(self.batch.count))

    def _step(self, actions: Indexes) -> tuple[Moments, Moments | None]:
        rows = self.batch.step(self.everywhere, self.seats, actions)
        rows = self._league.play(rows, self.everywhere)
        self._history.acted(self.everywhere, actions)
        ends = None
        if len(rows) > self.batch.count:
            is_last = np.append(np.diff(rows.environments) != 0, True)
            ends = self._take(rows[~is_last])
            rows = rows[is_last]
        self._latest = rows
        return self._take(rows), ends

    def _masks(self) -> NDArray[np.int8]:
        assert self._latest is not None
        return self._latest.masks()

    def _take(self, rows: Rows) -> Moments:
        """Takes at most one row of each environment."""
        # A slice is much the faster, and rows come in order.
        environments = slice(None) if len(rows) == self.batch.count else rows.environments
        first = self._episodes[environments] != rows.episodes
        self._episodes[environments] = rows.episodes
        self.seats[environments] = rows.seats
        # A first observation has no reward, so what came before it, such as an ante, is held over.
        paid = np.where(first, 0.0, rows.returns.astype(np.float64))
        rewards = np.where(first, 0.0, paid - self._paid[environments])
        self._paid[environments] = paid
        tensors = self._history.push(rows.environments, rows.tensors(), first)
        if self._stacked is not None:
            self._stacked[environments] = tensors
        return self._moments(rows, tensors, rewards)

    def _moments(
        self, rows: Rows, tensors: NDArray[np.float32], rewards: NDArray[np.float64]
    ) -> Moments:
        info: dict[str, NDArray[Any]] = {
            "seat": rows.seats.copy(),
            "illegal_action": rows.standings == ILLEGAL,
        }
        if self._has_opponents:
            info["opponent"] = rows.opponents.astype(np.int64) - 1
        observation: Observation = {"observation": tensors, "action_mask": rows.masks()}
        return Moments(rows.environments, observation, rewards, rows.standings, info)
