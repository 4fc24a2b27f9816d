"""The render modes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from odeon.errors import InvalidArgumentError
from odeon.frames import can_draw, frame
from odeon.frames._reading import SCENE, declared
from odeon.rl._checking import one_of
from odeon.rl._remote_batch import RemoteBatch

RENDER_MODES = ["ansi", "human", "rgb_array"]

_TURNS_A_SECOND = 4


class Renderer:
    def __init__(self, batch: RemoteBatch, mode: str | None, frame_skip: int) -> None:
        """Closes the batch if its game has no such mode."""
        self._batch = batch
        self._mode = mode
        game = batch.layout.game
        modes = [each for each in RENDER_MODES if each != "rgb_array" or can_draw(game)]
        try:
            one_of(f"render_mode for {game.name}", mode, [None, *modes])
        except InvalidArgumentError:
            batch.close()
            raise
        pace = declared(game, SCENE, "steps_per_second")
        rate = max(1, round(float(pace) / frame_skip)) if pace else _TURNS_A_SECOND
        self.metadata: dict[str, Any] = {"render_modes": modes, "render_fps": rate}

    def render(self, seats: Sequence[int]) -> list[Any]:
        """Takes a viewer for each environment. "human" prints, and like no mode gives None."""
        if self._mode is None:
            return [None] * len(seats)
        environments = range(len(seats))
        self._batch.check_begun(np.array(environments))
        if self._mode == "rgb_array":
            return [frame(view) for view in self._batch.views(environments, seats)]
        drawings = [sight.drawing for sight in self._batch.look(environments, seats, drawn=True)]
        if self._mode == "ansi":
            return drawings
        print(*drawings, sep="\n")
        return [None] * len(seats)

    def show(self, seats: Sequence[int]) -> None:
        """For each reset and step, after which "human" renders unasked."""
        if self._mode == "human":
            self.render(seats)
