"""Games as Gymnasium's Env and VectorEnv."""

from __future__ import annotations

import dataclasses
from os import PathLike
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from odeon.errors import InvalidArgumentError
from odeon.rl import _spaces as spaces
from odeon.rl._checking import Indexes, one_action
from odeon.rl._episodes import DISABLED, NEXT_STEP, SAME_STEP, outcomes
from odeon.rl._learner import open_episodes
from odeon.rl._options import LearnerOptions
from odeon.rl._registration import ANY_GAME
from odeon.rl._rendering import RENDER_MODES, Renderer
from odeon.rl._rows import is_terminated, is_truncated
from odeon.rl._seeding import Seeds, draw_seed, server_seeds
from odeon.rl._table import Observation

if TYPE_CHECKING:
    from typing_extensions import Unpack

Info = dict[str, Any]
Flags = NDArray[np.bool_]

_AUTORESETS = {
    AutoresetMode.NEXT_STEP: NEXT_STEP,
    AutoresetMode.SAME_STEP: SAME_STEP,
    AutoresetMode.DISABLED: DISABLED,
}


def make(
    game: str | PathLike[str], *, render_mode: str | None = None, **options: Unpack[LearnerOptions]
) -> GameEnv:
    """One environment of a game, against `opponent`, which is "random" unless given."""
    env = GameEnv(game, render_mode=render_mode, **options)
    keywords = {"game": game, "render_mode": render_mode, **options}
    env.spec = dataclasses.replace(gymnasium.spec(ANY_GAME), kwargs=keywords)
    return env


def make_vec(
    game: str | PathLike[str],
    num_envs: int,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    render_mode: str | None = None,
    **options: Unpack[LearnerOptions],
) -> GameVectorEnv:
    """Environments that the server steps together, with one message each way."""
    envs = GameVectorEnv(
        game, num_envs, autoreset_mode=autoreset_mode, render_mode=render_mode, **options
    )
    modes = {"autoreset_mode": autoreset_mode, "render_mode": render_mode}
    keywords = {"game": game, "num_envs": num_envs, **modes, **options}
    envs.spec = dataclasses.replace(gymnasium.spec(ANY_GAME), kwargs=keywords)
    return envs


class GameEnv(gymnasium.Env[Observation, Any]):
    """What `make` gives. `recorded` has the ids of the episodes that have been stored."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        game: str | PathLike[str],
        *,
        render_mode: str | None = None,
        **options: Unpack[LearnerOptions],
    ) -> None:
        self._episodes = open_episodes(game, 1, DISABLED, options)
        batch = self._episodes.batch
        self._renderer = Renderer(batch, render_mode, options.get("frame_skip", 1))
        self._seeded_by: np.random.Generator | None = None
        self.render_mode = render_mode
        self.metadata = self._renderer.metadata
        self.observation_space = spaces.observation_space(batch.layout, self._episodes.size)
        self.action_space = spaces.action_space(batch.layout)
        self.schema = batch.schema
        self.layout = batch.layout
        self.recorded = batch.recorded

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        # Later episodes follow from the first one's seed on the server, as a vector's do.
        is_new = self.np_random is not self._seeded_by
        now = self._episodes.reset(
            self._episodes.everywhere, [draw_seed(self.np_random) if is_new else None]
        )
        self._seeded_by = self.np_random
        self._renderer.show(self._episodes.seats.tolist())
        return now.observation_at(0), now.infos()[0]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        now, _ = self._episodes.step([one_action("environment 0", action, self.layout.actions)])
        self._renderer.show(self._episodes.seats.tolist())
        return (
            now.observation_at(0),
            float(now.rewards[0]),
            bool(is_terminated(now.standings)[0]),
            bool(is_truncated(now.standings)[0]),
            now.infos()[0],
        )

    def action_masks(self) -> Flags:
        """The mask of the latest observation, as sb3-contrib asks for it."""
        return self._episodes.masks().astype(np.bool_).reshape(-1)

    def render(self) -> Any:
        """What the learner's seat sees."""
        return self._renderer.render(self._episodes.seats.tolist())[0]

    def close(self) -> None:
        self._episodes.batch.close()


class GameVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """What `make_vec` gives. `recorded` has the ids of the episodes that have been stored."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str | PathLike[str],
        num_envs: int,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Unpack[LearnerOptions],
    ) -> None:
        mode = _autoreset_mode(autoreset_mode)
        self._episodes = open_episodes(game, num_envs, _AUTORESETS[mode], options)
        batch = self._episodes.batch
        self._renderer = Renderer(batch, render_mode, options.get("frame_skip", 1))
        self._seeded_by: np.random.Generator | None = None
        self.num_envs = batch.count
        self.autoreset_mode = mode
        self.render_mode = render_mode
        self.metadata = self._renderer.metadata | {"autoreset_mode": mode}
        self.single_observation_space = spaces.observation_space(batch.layout, self._episodes.size)
        self.single_action_space = spaces.action_space(batch.layout)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.schema = batch.schema
        self.layout = batch.layout
        self.recorded = batch.recorded

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Environment i gets the seed plus i. The option "reset_mask" picks some of them."""
        seeds = server_seeds(seed, self.num_envs)
        chosen = self._reset_mask((options or {}).get("reset_mask"))
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        elif seed is None and self.np_random is not self._seeded_by:
            seeds = [draw_seed(self.np_random) for _ in seeds]
        self._seeded_by = self.np_random
        # A closed batch opens again, and Gymnasium closes only what it takes to be open.
        self.closed = False
        environments = np.flatnonzero(chosen)
        now = self._episodes.reset(environments, [seeds[each] for each in environments])
        self._renderer.show(self._episodes.seats.tolist())
        return now.observation, self._info(
            {k: v[chosen] for k, v in now.info.items()}, environments
        )

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        now, ends = self._episodes.step(actions)
        rewards, standings = outcomes(now, ends)
        info = self._info(now.info, now.environments)
        if ends is not None:
            final = np.fromiter(map(ends.observation_at, range(len(ends.environments))), object)
            info |= self._info({"final_obs": final}, ends.environments)
            info["final_info"] = self._info(ends.info, ends.environments)
            info["_final_info"] = info["_final_obs"].copy()
        if self.render_mode == "human":
            self.render()
        return now.observation, rewards, is_terminated(standings), is_truncated(standings), info

    def action_masks(self) -> Flags:
        """The masks of the latest observations."""
        return self._episodes.masks().astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        """What the learner's seat sees, in each environment."""
        return tuple(self._renderer.render(self._episodes.seats.tolist()))

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also calls this on an object whose constructor has raised.
        if hasattr(self, "_episodes"):
            self._episodes.batch.close()

    def _reset_mask(self, mask: object) -> Flags:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        array = np.asarray(mask)
        if array.dtype != np.bool_ or array.shape != (self.num_envs,):
            raise InvalidArgumentError(
                f"reset_mask must have the dtype bool and the shape ({self.num_envs},),"
                f" not {array.dtype} and {array.shape}"
            )
        return array

    def _info(self, entries: dict[str, NDArray[Any]], environments: Indexes) -> Info:
        """Gives each key an entry for every environment, and a mask of those that count."""
        if len(environments) == self.num_envs:
            return entries | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in entries}
        present = np.zeros(self.num_envs, np.bool_)
        present[environments] = True
        info: Info = {}
        for key, values in entries.items():
            blank = None if values.dtype == object else 0
            info[key] = np.full((self.num_envs, *values.shape[1:]), blank, values.dtype)
            info[key][environments] = values
            info[f"_{key}"] = present.copy()
        return info


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    for mode in AutoresetMode:
        if given in (mode, mode.value, mode.name, mode.name.lower()):
            return mode
    names = ", ".join(repr(mode.value) for mode in AutoresetMode)
    raise InvalidArgumentError(f"autoreset_mode must be one of {names}, not {given!r}")
