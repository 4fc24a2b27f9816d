"""One environment whose seats are all the caller's, under PettingZoo's names."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np

from odeon.errors import AbortedError, FailedPreconditionError, InvalidArgumentError
from odeon.rl import _spaces as spaces
from odeon.rl._checking import check_keywords, one_action
from odeon.rl._episodes import DISABLED
from odeon.rl._options import EpisodeOptions, episode_fields, history_of
from odeon.rl._remote_batch import REFEREE, RemoteBatch
from odeon.rl._rendering import Renderer
from odeon.rl._rows import ACTS, ILLEGAL, is_terminated, is_truncated
from odeon.rl._seeding import server_seed
from odeon.rl._table import Observation, Table

_THE_ENVIRONMENT = np.zeros(1, np.int64)


class Agents:
    def __init__(
        self, game: str | PathLike[str], render_mode: str | None, options: EpisodeOptions
    ) -> None:
        check_keywords(options, EpisodeOptions.__annotations__)
        fields, history = episode_fields(options), history_of(options)
        self.batch = RemoteBatch(game, 1, options)
        self._renderer = Renderer(self.batch, render_mode, fields["frame_skip"])
        self.batch.open(autoreset=DISABLED, report_all=True, **fields)
        self._table = Table(self.batch, history)
        self._seats = {f"player_{seat}": seat for seat in range(self.batch.seats)}
        self._paid = np.zeros(self.batch.seats)
        self.names = list(self._seats)
        self.metadata = self._renderer.metadata | {"name": f"odeon_{self.batch.schema.name}"}
        layout, size = self.batch.layout, self._table.size
        # One for each agent, so that each can have its own seed.
        self.observation_spaces: dict[str, Any] = {
            name: spaces.observation_space(layout, size) for name in self.names
        }
        self.action_spaces: dict[str, Any] = {
            name: spaces.action_space(layout) for name in self.names
        }

    def reset(self, seed: int | None) -> None:
        drawn = server_seed(seed)
        self._table.begin(self.batch.reset(_THE_ENVIRONMENT, [] if drawn is None else [drawn]))
        self._paid[:] = 0
        if self.ended():
            raise AbortedError(f"no episode could begin: {self.batch.last_warning}")
        self._renderer.show([REFEREE])

    def step(self, actions: Mapping[str, Any]) -> dict[str, float]:
        """Takes actions of agents that are to act, and gives what every agent has gained."""
        self.check_live()
        bound = self.batch.layout.actions
        checked = [one_action(name, action, bound) for name, action in actions.items()]
        seats = np.array([self._seats[name] for name in actions], np.int64)
        self._table.update(
            self._table.act(np.zeros_like(seats), seats, np.array(checked, np.int64))
        )
        gains = self._table.returns[0] - self._paid
        self._paid = self._table.returns[0].copy()
        self._renderer.show([REFEREE])
        return self._by_name(gains)

    def check_begun(self) -> None:
        self.batch.check_begun(_THE_ENVIRONMENT)

    def check_live(self) -> None:
        self.check_begun()
        if self.ended():
            raise FailedPreconditionError("the episode has ended; call reset()")

    def seat_of(self, name: str) -> int:
        if name not in self._seats:
            raise InvalidArgumentError(
                f"there is no agent {name!r}; they run from {self.names[0]} to {self.names[-1]}"
            )
        return self._seats[name]

    def ended(self) -> bool:
        return bool(self._table.ended()[0])

    def acting(self) -> list[str]:
        return [self.names[seat] for seat in np.flatnonzero(self._table.standings[0] == ACTS)]

    def observe(self, name: str) -> Observation:
        self.check_begun()
        return self._table.observe(0, self.seat_of(name))

    def terminations(self) -> dict[str, bool]:
        return self._by_name(is_terminated(self._table.standings[0]))

    def truncations(self) -> dict[str, bool]:
        return self._by_name(is_truncated(self._table.standings[0]))

    def infos(self) -> dict[str, dict[str, Any]]:
        illegal = self._by_name(self._table.standings[0] == ILLEGAL)
        return {name: {"illegal_action": value} for name, value in illegal.items()}

    def render(self) -> Any:
        return self._renderer.render([REFEREE])[0]

    def _by_name(self, values: Any) -> dict[str, Any]:
        return dict(zip(self.names, values.tolist(), strict=True))
