"""Plays the seats of a batch's opponents that are Controllers."""

import math
import random
import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from odeon._controller import Controller, answer_turns, tell_end
from odeon._seat import Seat
from odeon._turn import DECLINE, RESIGN, Turn
from odeon.rl._checking import Indexes
from odeon.rl._pool import Entry
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._rows import ACTS, FAILED, ILLEGAL, TRUNCATED, Rows

_RESIGNS = -1
_ENDS: dict[int, str] = {ILLEGAL: "forfeit", TRUNCATED: "truncated", FAILED: "aborted"}


@dataclass
class _Episode:
    """One that a controller plays."""

    number: int
    policy: int
    match_id: str
    seats: dict[int, Seat] = field(default_factory=dict)
    to_act: list[int] = field(default_factory=list)
    has_resigned: bool = False


class League:
    def __init__(self, batch: RemoteBatch, pool: Sequence[Entry], restarts_at_once: bool) -> None:
        self._batch = batch
        self._restarts_at_once = restarts_at_once
        self._controllers = {
            policy: entry.opponent
            for policy, entry in enumerate(pool, start=1)
            if isinstance(entry.opponent, Controller)
        }
        self._episodes: dict[int, _Episode] = {}
        # For each environment, the source of its controllers' seeds.
        self._generators: dict[int, random.Random] = defaultdict(random.Random)
        self.needs_events = bool(self._controllers)

    def restart(self, environments: Indexes, seeds: Sequence[int]) -> None:
        """Goes before a reset, which has a seed for each environment or none."""
        if not self._controllers:
            return
        for environment in environments.tolist():
            self._end(environment, [0.0] * self._batch.seats, "aborted")
        for environment, seed in zip(environments.tolist(), seeds, strict=False):
            self._generators[environment] = random.Random(seed)

    def play(self, rows: Rows, environments: Indexes) -> Rows:
        """Takes the rows of a request, and plays until the learner has one for each environment.

        A seat that is to act together with the learner is left until the learner has answered, so
        that no episode can end between the learner's observation and its action.
        """
        if not self._controllers:
            return rows
        waiting = set(environments.tolist())
        learners = []
        while True:
            own = rows[rows.policies == 0]
            learners.append(own)
            self._hear(rows)
            settled = own[own.standings == ACTS] if self._restarts_at_once else own
            waiting.difference_update(settled.environments.tolist())
            due = [
                (environment, seat)
                for environment in sorted(waiting & self._episodes.keys())
                for seat in self._episodes[environment].to_act
            ]
            if not due:
                return Rows.joined(learners)
            rows = self._answer(due)

    def _hear(self, rows: Rows) -> None:
        ends: dict[tuple[int, int], dict[int, tuple[int, float]]] = defaultdict(dict)
        prompts = []
        columns = rows.environments, rows.episodes, rows.seats, rows.policies
        for environment, number, seat, policy, standing, gained in zip(
            *(column.tolist() for column in (*columns, rows.standings, rows.returns)), strict=True
        ):
            if standing != ACTS:
                ends[environment, number][seat] = standing, gained
            elif policy:
                prompts.append((environment, number, seat, policy))

        for (environment, number), seats in ends.items():
            if environment in self._episodes and self._episodes[environment].number == number:
                self._end_by_rows(environment, seats)
        for environment, number, seat, policy in prompts:
            if (environment, number) in ends:
                continue
            if environment not in self._episodes:
                self._episodes[environment] = _Episode(number, policy, uuid.uuid4().hex)
            self._episodes[environment].to_act.append(seat)

    def _end_by_rows(self, environment: int, seats: dict[int, tuple[int, float]]) -> None:
        # A learner that was never asked has no row.
        returns = [seats[s][1] if s in seats else math.nan for s in range(self._batch.seats)]
        standing = max(standing for standing, _ in seats.values())
        has_resigned = self._episodes[environment].has_resigned
        self._end(
            environment, returns, _ENDS.get(standing, "forfeit" if has_resigned else "finished")
        )

    def _end(self, environment: int, returns: Sequence[float], end: str) -> None:
        if episode := self._episodes.pop(environment, None):
            for seat in episode.seats.values():
                tell_end(self._controllers[episode.policy], seat.end(returns, end))

    def _answer(self, due: Sequence[tuple[int, int]]) -> Rows:
        environments, seats = zip(*due, strict=True)
        places: dict[int, list[int]] = defaultdict(list)
        for place, environment in enumerate(environments):
            places[self._episodes[environment].policy].append(place)
            self._episodes[environment].to_act = []

        turns = self._turns(environments, seats)
        actions = np.empty(len(due), np.int64)
        for policy, own in places.items():
            answers = answer_turns(self._controllers[policy], [turns[place] for place in own])
            for place, answer in zip(own, answers, strict=True):
                if answer is RESIGN:
                    self._episodes[environments[place]].has_resigned = True
                    actions[place] = _RESIGNS
                elif answer is DECLINE:
                    actions[place] = self._batch.schema.move_count
                else:
                    actions[place] = answer
        return self._batch.step(np.array(environments), np.array(seats), actions)

    def _turns(self, environments: Sequence[int], seats: Sequence[int]) -> list[Turn]:
        turns = []
        sights = self._batch.look(environments, seats)
        for environment, number, sight in zip(environments, seats, sights, strict=True):
            episode = self._episodes[environment]
            if number not in episode.seats:
                seed = self._generators[environment].getrandbits(64)
                episode.seats[number] = Seat(self._batch.schema, number, episode.match_id, seed)
            seat = episode.seats[number]
            seat.clear_view()
            turns.append(seat.prompt(sight.prompt, partial(self._batch.ask, environment, number)))
        return turns
