"""What one seat has learned of its match, wherever that is played."""

import functools
import hashlib
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from odeon._event import Event, read_events
from odeon._moves import Move
from odeon._schema import Schema
from odeon._turn import Asker, Ending, NoMove, Turn
from odeon._view import View
from odeon.v1 import play_pb2, view_pb2


class Seat:
    """Turns changes, events and prompts into the turns of a controller. `seed` is the run's."""

    def __init__(
        self, schema: Schema, number: int, match_id: str = "", seed: int = 0, match_index: int = 0
    ) -> None:
        self.schema = schema
        self.number = number
        self.match_id = match_id
        self.match_index = match_index
        self.seed_commitment = ""
        self.increment = 0.0
        self.memory: dict[Any, Any] = {}
        self.last_answer: Move | NoMove | None = None
        self.view = View(schema, number)
        self._run_seed = seed
        self._events: list[Event] = []

    @functools.cached_property
    def seed(self) -> int:
        # Hashed, since the run's seed is also that of the deal.
        key = f"controller {self._run_seed} {self.match_index} {self.number}".encode()
        return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest(), "little")

    @functools.cached_property
    def random(self) -> Random:
        return Random(self.seed)

    def clear_view(self) -> None:
        """For when the next change is from an empty view."""
        self.view = View(self.schema, self.number)

    def update(self, change: view_pb2.ViewChange, events: Sequence[view_pb2.Event] = ()) -> None:
        self.view = self.view.changed(change)
        if events:
            self.hear_events(events)

    def hear_events(self, events: Sequence[view_pb2.Event]) -> None:
        self._events += read_events(self.schema, events)

    def prompt(self, prompt: play_pb2.Prompt, ask: Asker) -> Turn:
        """Takes the prompt's change and events, and gives its turn."""
        self.update(prompt.change, prompt.events)
        return self.turn(prompt, ask, time.monotonic())

    def turn(self, prompt: play_pb2.Prompt, ask: Asker, arrived: float | None) -> Turn:
        """The turn of a prompt whose change and events have been taken.

        Its time runs from `arrived`, on the monotonic clock, or without that stands still.
        """
        events, self._events = self._events, []
        return Turn(self, events, prompt, ask, arrived)

    def end(self, returns: Sequence[float], end: str = "finished", reason: str = "") -> Ending:
        events, self._events = self._events, []
        return Ending(
            self.view, events, self.number, self.match_id, end, reason, list(returns), self.memory
        )
