"""The class that a bot derives from, and the calling of its methods."""

from __future__ import annotations

import bdb
import functools
import logging
import reprlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from odeon._moves import Move
from odeon._schema import Schema
from odeon._turn import RESIGN, Answer, Ending, NoMove, Turn
from odeon.errors import IllegalMoveError, InvalidArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_log = logging.getLogger("odeon")


class Controller:
    """Plays any number of seats in any number of matches. Override `act` or `act_batch`.

    Keep what belongs to one seat of one match in `turn.memory`.
    """

    # What listings and replays call it. The name of its class unless given.
    label: str = ""
    # For a Batch's arrays: the number of earlier views and moves, and the side of the map.
    history: int = 0
    window: int = 0

    def act(self, turn: Turn) -> Answer:
        """Returns a legal move, its index or its text, or DECLINE or RESIGN."""
        if not acts_in_batches(self):
            raise NotImplementedError(f"{type(self).__name__} must define act or act_batch")
        answer: Answer = self.act_batch(Batch([turn], self.history, self.window))[0]
        return answer

    def act_batch(self, batch: Batch) -> Sequence[Answer] | NDArray[Any]:
        """Returns an answer for each of all the turns that are waiting in one game."""
        return [self.act(turn) for turn in batch]

    def on_end(self, ending: Ending) -> None:
        """Is told of the end of each of its seats' matches."""


class Batch(Sequence[Turn]):
    """Turns of one game, and their stacked arrays, which are made when first asked for."""

    def __init__(self, turns: Sequence[Turn], history: int = 0, window: int = 0) -> None:
        self._turns = list(turns)
        self._history = history
        self._window = window

    @property
    def schema(self) -> Schema:
        return self._turns[0].schema

    @functools.cached_property
    def observations(self) -> dict[str, NDArray[Any]]:
        """Both arrays, as an environment gives them."""
        from odeon.tensors import observe

        return dict(observe(self._turns, history=self._history, window=self._window))

    @property
    def observation(self) -> NDArray[np.float32]:
        """A row for each turn."""
        return self.observations["observation"]

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """A row for each turn, in which 1 is legal."""
        return self.observations["action_mask"]

    def __len__(self) -> int:
        return len(self._turns)

    def __iter__(self) -> Iterator[Turn]:
        return iter(self._turns)

    @overload
    def __getitem__(self, place: int) -> Turn: ...
    @overload
    def __getitem__(self, place: slice) -> list[Turn]: ...
    def __getitem__(self, place: int | slice) -> Turn | list[Turn]:
        return self._turns[place]


def acts_in_batches(controller: Controller) -> bool:
    return type(controller).act_batch is not Controller.act_batch


def label_of(controller: Controller) -> str:
    return controller.label or type(controller).__name__


def check_controller(controller: object, what: str = "the controller") -> Controller:
    if isinstance(controller, type) and issubclass(controller, Controller):
        raise InvalidArgumentError(f"{what} is a class; give an instance: {controller.__name__}()")
    if not isinstance(controller, Controller):
        raise InvalidArgumentError(
            f"{what} must derive from odeon.Controller, unlike {reprlib.repr(controller)}"
        )
    if type(controller).act is Controller.act and not acts_in_batches(controller):
        raise InvalidArgumentError(f"{type(controller).__name__} must define act or act_batch")
    return controller


def answer_turns(
    controller: Controller, turns: Sequence[Turn], *, strict: bool = False
) -> list[Move | NoMove]:
    """The controller's answers, checked.

    An exception or an illegal answer is logged and becomes RESIGN, or with `strict` is raised.
    """
    if not acts_in_batches(controller):
        return [answer_turn(controller, turn, strict) for turn in turns]
    by_schema: dict[Schema, list[Turn]] = {}
    for turn in turns:
        by_schema.setdefault(turn.schema, []).append(turn)
    answers: dict[Turn, Move | NoMove] = {}
    for alike in by_schema.values():
        answers.update(zip(alike, _answer_batch(controller, alike, strict), strict=True))
    return [answers[turn] for turn in turns]


def answer_turn(controller: Controller, turn: Turn, strict: bool) -> Move | NoMove:
    try:
        return turn.settle(controller.act(turn))
    except Exception as error:
        return _give_up(controller, [turn], error, strict)


def tell_end(controller: Controller, ending: Ending, *, strict: bool = False) -> None:
    try:
        controller.on_end(ending)
    except Exception as error:
        if strict or isinstance(error, bdb.BdbQuit):
            raise
        _log.exception("%s failed at the end of match %s", label_of(controller), ending.match_id)


def _answer_batch(controller: Controller, turns: list[Turn], strict: bool) -> list[Move | NoMove]:
    try:
        given: Any = controller.act_batch(Batch(turns, controller.history, controller.window))
        given = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(given, str) or not isinstance(given, Sequence) or len(given) != len(turns):
            raise IllegalMoveError(
                f"act_batch must return {len(turns)} answers, one for each turn, "
                f"not {reprlib.repr(given)}"
            )
    except Exception as error:
        return [_give_up(controller, turns, error, strict)] * len(turns)
    answers = []
    for turn, answer in zip(turns, given, strict=True):
        try:
            answers.append(turn.settle(answer))
        except IllegalMoveError as error:
            answers.append(_give_up(controller, [turn], error, strict))
    return answers


def _give_up(controller: Controller, turns: list[Turn], error: Exception, strict: bool) -> NoMove:
    # Whoever quits a debugger means the program to stop.
    if strict or isinstance(error, bdb.BdbQuit):
        raise error
    first = turns[0]
    which = f"seat {first.seat}" + (f" of match {first.match_id}" if first.match_id else "")
    others = f", and {len(turns) - 1} more in its batch" if len(turns) > 1 else ""
    _log.error("%s failed, and resigns %s%s", label_of(controller), which, others, exc_info=error)
    return RESIGN
