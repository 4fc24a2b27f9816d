"""Games as PettingZoo's AECEnv and ParallelEnv."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from pettingzoo import AECEnv, ParallelEnv

from odeon.errors import InvalidArgumentError
from odeon.rl._agents import Agents
from odeon.rl._options import EpisodeOptions
from odeon.rl._table import Observation

if TYPE_CHECKING:
    from gymnasium import Space
    from typing_extensions import Unpack

Infos = dict[str, dict[str, Any]]


def aec_env(
    game: str | PathLike[str], *, render_mode: str | None = None, **options: Unpack[EpisodeOptions]
) -> GameAECEnv:
    """A game whose agents act one after another. None sees a move before its step is taken."""
    return GameAECEnv(game, render_mode=render_mode, **options)


def parallel_env(
    game: str | PathLike[str], *, render_mode: str | None = None, **options: Unpack[EpisodeOptions]
) -> GameParallelEnv:
    """A game whose agents act together. The action of one whose mask is empty is ignored."""
    return GameParallelEnv(game, render_mode=render_mode, **options)


class _GameEnv:
    """What the two interfaces have in common."""

    def __init__(
        self,
        game: str | PathLike[str],
        *,
        render_mode: str | None = None,
        **options: Unpack[EpisodeOptions],
    ) -> None:
        self._agents = Agents(game, render_mode, options)
        self.render_mode = render_mode
        self.metadata = self._agents.metadata
        self.possible_agents = list(self._agents.names)
        self.agents: list[str] = []
        self.observation_spaces = self._agents.observation_spaces
        self.action_spaces = self._agents.action_spaces
        self.schema = self._agents.batch.schema
        self.layout = self._agents.batch.layout
        self.recorded = self._agents.batch.recorded

    def observation_space(self, agent: str) -> Space[Observation]:
        space: Space[Observation] = self.observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> Space[Any]:
        space: Space[Any] = self.action_spaces[agent]
        return space

    def render(self) -> Any:
        """What the referee sees, which includes every agent's secrets."""
        return self._agents.render()

    def close(self) -> None:
        self._agents.batch.close()


class GameAECEnv(_GameEnv, AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """What `aec_env` gives. `recorded` has the ids of the episodes that have been stored."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._agents.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._refresh()

    def step(self, action: Any) -> None:
        self._agents.check_begun()
        if self._agents.ended() and self.agents:
            self._was_dead_step(action)
            return
        self.rewards = self._agents.step({self.agent_selection: action})
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._refresh()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        # Before a reset there are no agents, so the loop would silently do nothing.
        self._agents.check_begun()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self._agents.check_begun()
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        return self._agents.observe(agent)

    def _refresh(self) -> None:
        self.terminations = self._agents.terminations()
        self.truncations = self._agents.truncations()
        self.infos = self._agents.infos()
        self.agent_selection = (self._agents.acting() or self.agents)[0]


class GameParallelEnv(_GameEnv, ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """What `parallel_env` gives. `recorded` has the ids of the episodes that have been stored."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._agents.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._agents.infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents = self._agents
        agents.check_live()
        if not isinstance(actions, Mapping):
            raise InvalidArgumentError(f"the actions must be a dict by agent, not {actions!r:.80}")
        for name in actions:
            agents.seat_of(name)
        acting = agents.acting()
        for name in acting:
            if name not in actions:
                raise InvalidArgumentError(f"{name} is to act, but has no action")
        rewards = agents.step({name: actions[name] for name in acting})
        if agents.ended():
            self.agents = []
        ends = agents.terminations(), agents.truncations()
        return self._observations(), rewards, *ends, agents.infos()

    def _observations(self) -> dict[str, Observation]:
        return {name: self._agents.observe(name) for name in self.possible_agents}
