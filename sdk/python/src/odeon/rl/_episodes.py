"""A batch as one learner sees it: one action goes in, and one observation comes out, for each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.errors import AbortedError, FailedPreconditionError
from odeon.rl._checking import Indexes, action_array, check_legal
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._rows import Standings, has_ended
from odeon.rl._table import Observation
from odeon.v1 import training_pb2

NEXT_STEP = training_pb2.AUTORESET_NEXT_STEP
SAME_STEP = training_pb2.AUTORESET_SAME_STEP
DISABLED = training_pb2.AUTORESET_DISABLED


@dataclass(frozen=True)
class Moments:
    """What the learner is told of some environments. All arrays are the caller's to keep."""

    environments: Indexes
    observation: Observation
    rewards: NDArray[np.float64]
    standings: Standings
    info: dict[str, NDArray[Any]]

    def observation_at(self, place: int) -> Observation:
        return {key: values[place].copy() for key, values in self.observation.items()}

    def infos(self) -> list[dict[str, Any]]:
        """One for each environment, with Python's own numbers."""
        columns = (each.tolist() if each.ndim == 1 else each for each in self.info.values())
        return [dict(zip(self.info, values, strict=True)) for values in zip(*columns, strict=True)]


def outcomes(now: Moments, ends: Moments | None) -> tuple[NDArray[np.float64], Standings]:
    """The rewards and standings of a step, which are the old episode's where a new one began."""
    if ends is None:
        return now.rewards, now.standings
    rewards, standings = now.rewards.copy(), now.standings.copy()
    rewards[ends.environments] = ends.rewards
    standings[ends.environments] = ends.standings
    return rewards, standings


class Episodes(ABC):
    """The checks and the order of work that playing against others and self-play have in common."""

    def __init__(self, batch: RemoteBatch, autoreset: int, size: int) -> None:
        self.batch = batch
        self.size = size
        self.everywhere = np.arange(batch.count, dtype=np.int64)
        # Whose observation each environment has last given.
        self.seats = np.zeros(batch.count, np.int64)
        self._autoreset = autoreset
        self._ended = np.zeros(batch.count, np.bool_)

    def reset(self, environments: Indexes, seeds: Sequence[int | None]) -> Moments:
        """Takes rising environments and a seed for each. Gives all, whether reset or not."""
        if len(environments) < self.batch.count:
            self.batch.check_begun(np.setdiff1d(self.everywhere, environments))
        seeded = np.array([seed is not None for seed in seeds], np.bool_)
        with self._all_or_nothing():
            if seeded.any():
                self._reset(environments[seeded], [seed for seed in seeds if seed is not None])
            if not seeded.all():
                self._reset(environments[~seeded], [])
            now = self._now()
            self._ended = has_ended(now.standings)
            self._check_started(environments)
        return now

    def step(self, actions: object) -> tuple[Moments, Moments | None]:
        """Gives all environments, and under SAME_STEP also the ends of those that began anew."""
        self.batch.check_begun(self.everywhere)
        if self._autoreset == DISABLED and self._ended.any():
            raise FailedPreconditionError(
                f"environment {np.argmax(self._ended)}: its episode has ended; call reset()"
            )
        checked = action_array(actions, self.everywhere, self.batch.layout.actions, self._ended)
        if self.batch.refuses_illegal:
            self._check_legal(self.everywhere[~self._ended], checked[~self._ended])
        with self._all_or_nothing():
            now, ends = self._step(checked)
            self._ended = has_ended(now.standings)
            if self._autoreset == SAME_STEP:
                self._check_started(self.everywhere)
        return now, ends

    def masks(self) -> NDArray[np.int8]:
        self.batch.check_begun(self.everywhere)
        return self._masks()

    @abstractmethod
    def _reset(self, environments: Indexes, seeds: Sequence[int]) -> None: ...

    @abstractmethod
    def _now(self) -> Moments:
        """With no rewards."""

    @abstractmethod
    def _step(self, actions: Indexes) -> tuple[Moments, Moments | None]: ...

    @abstractmethod
    def _masks(self) -> NDArray[np.int8]: ...

    def _check_legal(self, environments: Indexes, actions: Indexes) -> None:
        check_legal(environments, self.seats[environments], actions, self._masks()[environments])

    def _check_started(self, environments: Indexes) -> None:
        failed = environments[self._ended[environments]]
        if failed.size:
            raise AbortedError(
                f"environment {failed[0]} could not begin an episode: {self.batch.last_warning}"
            )

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Work that stops halfway, as at Ctrl-C, leaves the server ahead of this object."""
        try:
            yield
        except BaseException:
            self.batch.abandon()
            raise
