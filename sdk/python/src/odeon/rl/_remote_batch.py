"""A batch of environments on a server: the client of Training.Train."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from odeon import _checks as checks
from odeon._choosing import game_fields
from odeon._connection import Connection, Stream, open_connection
from odeon._schema import Schema
from odeon._view import View
from odeon.errors import FailedPreconditionError, UnavailableError, error_for
from odeon.rl._checking import Indexes, one_of
from odeon.rl._options import BatchOptions
from odeon.rl._rows import Rows
from odeon.tensors import Layout
from odeon.v1 import play_pb2, training_pb2, view_pb2
from odeon.v1.training_pb2 import TrainRequest

REFEREE = -2


@dataclass
class _Answer:
    rows: list[training_pb2.Rows] = field(default_factory=list)
    sights: list[training_pb2.Sight] = field(default_factory=list)
    options: play_pb2.ChoiceOptions = field(default_factory=play_pb2.ChoiceOptions)
    done: training_pb2.Done = field(default_factory=training_pb2.Done)


class RemoteBatch:
    """Holds the stream, for one thread at a time.

    The environments are lost with it: when a request is interrupted, when the server goes, in
    another process, and on closing. The next reset or sample then opens a new one.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        count: int,
        options: BatchOptions,
        borrowed: Connection | None = None,
    ) -> None:
        """Learns the game's layout. `open` must follow."""
        self.count = checks.whole("the number of environments", count, least=1)
        window = checks.whole("window", options.get("window", 0))
        one_of("illegal", options.get("illegal", "forfeit"), ("forfeit", "raise"))
        self.refuses_illegal = options.get("illegal") == "raise"
        self.recorded: list[str] = []
        self.last_warning = ""
        self.begun = np.zeros(self.count, np.bool_)
        self._stream: Stream | None = None
        self._pid = os.getpid()
        self._closed = False

        self._owns_connection = borrowed is None
        self._connection = borrowed or open_connection(
            options.get("server"), options.get("token"), options.get("ca")
        )
        try:
            fields = game_fields(
                self._connection,
                game,
                options.get("version"),
                options.get("settings"),
                options.get("world"),
            )
            request = training_pb2.GetLayoutRequest(**fields, window=window)
            response = self._connection.call(request)
        except BaseException:
            self.close()
            raise
        self.layout = Layout(response)
        self.schema = Schema(response.game)
        self.schema.connection = self._connection
        self.seats: int = self.schema.seats
        request.version = response.game.version
        self._opening = training_pb2.Open(game=request, count=self.count)

    def open(self, **fields: Any) -> None:
        """Takes the fields of the message Open."""
        try:
            self._opening.MergeFrom(training_pb2.Open(**fields))
            self._ensure_stream()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closed = True
        self.abandon()
        if self._owns_connection:
            self._connection.close()

    def check_begun(self, environments: Indexes) -> None:
        self._check_usable()
        waiting = environments[~self.begun[environments]]
        if waiting.size:
            raise FailedPreconditionError(
                f"environment {waiting[0]} has no episode; call reset(), as is also needed after"
                " an interrupted call, a lost server, or a move to another process"
            )

    def reset(self, environments: Indexes, seeds: Sequence[int] = ()) -> Rows:
        self._ensure_stream()
        reset = training_pb2.Reset(environments=environments.tolist(), seeds=seeds)
        return self._begin(environments, TrainRequest(reset=reset))

    def sample(self, environments: Indexes, view: View, seeds: Sequence[int]) -> Rows:
        self._ensure_stream()
        sample = training_pb2.Sample(
            environments=environments.tolist(), seeds=seeds, seat=view.seat, view=view.as_change()
        )
        return self._begin(environments, TrainRequest(sample=sample))

    def step(self, environments: Indexes, seats: Indexes, actions: Indexes) -> Rows:
        step = training_pb2.Actions(
            environments=environments.astype("<u4").tobytes(),
            seats=seats.astype("<u2").tobytes(),
            actions=actions.astype("<i8").tobytes(),
        )
        return self._rows(TrainRequest(step=step))

    def clone(self, sources: Indexes, targets: Indexes, seeds: Sequence[int]) -> Rows:
        copy = training_pb2.Copy(sources=sources.tolist(), targets=targets.tolist(), seeds=seeds)
        return self._begin(targets, TrainRequest(clone=copy))

    def save(self, environments: Indexes) -> list[int]:
        save = training_pb2.Save(environments=environments.tolist())
        return list(self._exchange(TrainRequest(save=save)).done.states)

    def restore(self, states: Indexes, targets: Indexes, seeds: Sequence[int]) -> Rows:
        copy = training_pb2.Copy(sources=states.tolist(), targets=targets.tolist(), seeds=seeds)
        return self._begin(targets, TrainRequest(restore=copy))

    def forget(self, states: Indexes) -> None:
        self._exchange(TrainRequest(forget=training_pb2.Forget(states=states.tolist())))

    def look(
        self, environments: Sequence[int], seats: Sequence[int], *, drawn: bool = False
    ) -> list[training_pb2.Sight]:
        look = training_pb2.Look(
            environments=environments, seats=seats, encoding=view_pb2.ENCODING_COMPACT, drawn=drawn
        )
        return self._exchange(TrainRequest(look=look)).sights

    def views(self, environments: Sequence[int], seats: Sequence[int]) -> list[View]:
        return [
            View(self.schema, None if seat == REFEREE else seat).changed(sight.prompt.change)
            for seat, sight in zip(seats, self.look(environments, seats), strict=True)
        ]

    def ask(
        self, environment: int, seat: int, action: int, chosen: Sequence[int]
    ) -> play_pb2.ChoiceOptions:
        ask = training_pb2.AskOptions(
            environment=environment, seat=seat, action=action, chosen=chosen
        )
        return self._exchange(TrainRequest(ask=ask)).options

    def abandon(self) -> None:
        """Gives up all episodes, with the stream."""
        stream, self._stream = self._stream, None
        self.begun = np.zeros(self.count, np.bool_)
        self._pid = os.getpid()
        if stream is not None:
            stream.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_stream": None, "begun": np.zeros_like(self.begun)}

    def _begin(self, environments: Indexes, request: TrainRequest) -> Rows:
        rows = self._rows(request)
        self.begun[environments] = True
        return rows

    def _rows(self, request: TrainRequest) -> Rows:
        return Rows.read(self.layout.message, self._exchange(request).rows)

    def _check_usable(self) -> None:
        if self._closed:
            raise FailedPreconditionError("the environment has been closed")
        if self._pid != os.getpid():
            self.abandon()

    def _ensure_stream(self) -> None:
        # Stable-Baselines3's checker resets an environment that it has closed.
        if self._closed and self._owns_connection:
            self._connection.reopen()
            self._closed = False
        self._check_usable()
        if self._stream is None:
            self._stream = self._connection.stream(TrainRequest)
            try:
                self._exchange(TrainRequest(open=self._opening))
            except BaseException:
                self.abandon()
                raise

    def _exchange(self, request: TrainRequest) -> _Answer:
        self._check_usable()
        if self._stream is None:
            raise FailedPreconditionError("the environments have been lost; call reset()")
        try:
            self._stream.send(request)
            answer = _receive(self._stream)
        except BaseException:
            self.abandon()
            raise
        if answer.done.code:
            raise error_for(answer.done.code, answer.done.message)
        self.recorded += answer.done.recorded
        if answer.done.message:
            self.last_warning = answer.done.message
            warnings.warn(answer.done.message, RuntimeWarning, stacklevel=2)
        return answer


def _receive(stream: Stream) -> _Answer:
    answer = _Answer()
    while (response := stream.receive()) is not None:
        for part in response.parts:
            match part.WhichOneof("part"):
                case "rows":
                    answer.rows.append(part.rows)
                case "sight":
                    answer.sights.append(part.sight)
                case "options":
                    answer.options = part.options
                case "done":
                    answer.done = part.done
                    return answer
    raise UnavailableError("the server has closed the batch")
