"""A game as a VecEnv of Stable-Baselines3."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from odeon.rl import _spaces as spaces
from odeon.rl._episodes import SAME_STEP, outcomes
from odeon.rl._learner import open_episodes
from odeon.rl._options import LearnerOptions
from odeon.rl._rendering import Renderer
from odeon.rl._rows import has_ended, is_truncated
from odeon.rl._seeding import server_seeds
from odeon.rl._table import Observation

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices
    from typing_extensions import Unpack


def make_sb3(
    game: str | PathLike[str],
    num_envs: int,
    *,
    render_mode: str | None = None,
    **options: Unpack[LearnerOptions],
) -> GameVecEnv:
    """Environments that the server steps together, with the masks that MaskablePPO asks for."""
    return GameVecEnv(game, num_envs, render_mode=render_mode, **options)


class GameVecEnv(VecEnv):  # type: ignore[misc, unused-ignore]
    """What `make_sb3` gives. Its environments are no objects, so they share its attributes."""

    def __init__(
        self,
        game: str | PathLike[str],
        num_envs: int,
        *,
        render_mode: str | None = None,
        **options: Unpack[LearnerOptions],
    ) -> None:
        self._episodes = open_episodes(game, num_envs, SAME_STEP, options)
        batch = self._episodes.batch
        self._renderer = Renderer(batch, render_mode, options.get("frame_skip", 1))
        self._actions: object = None
        self.render_mode = render_mode
        self.schema = batch.schema
        self.layout = batch.layout
        self.recorded = batch.recorded
        super().__init__(
            batch.count,
            spaces.observation_space(batch.layout, self._episodes.size),
            spaces.action_space(batch.layout),
        )
        self.metadata = self._renderer.metadata

    def reset(self) -> Observation:
        seeds = server_seeds(self._seeds, self.num_envs)
        now = self._episodes.reset(self._episodes.everywhere, seeds)
        self.reset_infos = now.infos()
        self._reset_seeds()
        self._reset_options()
        self._renderer.show(self._episodes.seats.tolist())
        return now.observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(
        self,
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        now, ends = self._episodes.step(self._actions)
        rewards, standings = outcomes(now, ends)
        infos = now.infos()
        if ends is not None:
            for place, info in enumerate(ends.infos()):
                environment = ends.environments[place]
                self.reset_infos[environment] = infos[environment]
                infos[environment] = info | {"terminal_observation": ends.observation_at(place)}
        for info, truncated in zip(infos, is_truncated(standings).tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        self._renderer.show(self._episodes.seats.tolist())
        return now.observation, rewards.astype(np.float32), has_ended(standings), infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The masks of the latest observations."""
        return self._episodes.masks().astype(np.bool_)

    def get_images(self) -> list[Any]:
        return self._render_each() if self.render_mode == "rgb_array" else [None] * self.num_envs

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        methods: dict[str, Any] = {"action_masks": self.action_masks, "render": self._render_each}
        if method_name not in methods:
            raise AttributeError(
                f"the environments have no method {method_name!r}; they have {', '.join(methods)}"
            )
        results = methods[method_name](*args, **kwargs)
        return [results[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if len(set(self._get_indices(indices))) != self.num_envs:
            raise AttributeError(f"{attr_name!r} can only be set for all environments at once")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._episodes.batch.close()

    def _render_each(self) -> list[Any]:
        return self._renderer.render(self._episodes.seats.tolist())
