"""What a controller is given: a decision to make, and at last the end."""

from __future__ import annotations

import bisect
import enum
import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, overload

from odeon import _checks as checks
from odeon._domain import Domain
from odeon._event import Event
from odeon._moves import Action, Move, find_action
from odeon._schema import Schema
from odeon._view import View
from odeon.errors import FailedPreconditionError, IllegalMoveError, InvalidArgumentError
from odeon.v1 import play_pb2

if TYPE_CHECKING:
    from odeon._seat import Seat

# Above this a frame would be refused whole. A server's own limit is 16 KiB unless it is raised.
_MAX_METADATA_BYTES = 1 << 20


class NoMove(enum.Enum):
    DECLINE = "decline"
    RESIGN = "resign"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return self.name


# Lets the step pass, in a game that takes the first answer.
DECLINE: Final = NoMove.DECLINE
# Gives up the match.
RESIGN: Final = NoMove.RESIGN

# A move, its index or its text, DECLINE or RESIGN.
Answer = SupportsIndex | str | NoMove
# Gives the options of an action's next choice, from the action's index and the raw values so far.
Asker = Callable[[int, Sequence[int]], play_pb2.ChoiceOptions]


class Options(Sequence[Any]):
    """The values of one choice that lead to a legal move, rising. There may be billions."""

    def __init__(self, domain: Domain, runs: list[range]) -> None:
        self._domain = domain
        self._runs = runs
        self._starts = [0, *itertools.accumulate(map(len, runs))]

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, place: int) -> Any: ...
    @overload
    def __getitem__(self, place: slice) -> list[Any]: ...
    def __getitem__(self, place: int | slice) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        run = bisect.bisect_right(self._starts, place) - 1
        return self._domain.read(self._runs[run][place - self._starts[run]])

    def __iter__(self) -> Iterator[Any]:
        return map(self._domain.read, itertools.chain.from_iterable(self._runs))

    def __contains__(self, value: object) -> bool:
        try:
            raw = self._domain.raw("", value)
        except InvalidArgumentError:
            return False
        return any(raw in run for run in self._runs)

    def __repr__(self) -> str:
        return f"<{len(self)} options: {self[:8]}{'...' if len(self) > 8 else ''}>"


class Turn:
    """One decision of one seat. It holds only what the seat may know."""

    __slots__ = (
        "_arrived",
        "_ask",
        "_bank",
        "_indexes",
        "_moves",
        "_offers",
        "_seat",
        "_time_left",
        "annotations",
        "cancelled",
        "decision",
        "events",
        "last_answer",
        "may_decline",
        "view",
    )

    def __init__(
        self,
        seat: Seat,
        events: list[Event],
        prompt: play_pb2.Prompt,
        ask: Asker,
        arrived: float | None,
    ) -> None:
        self.view: View = seat.view
        self.events = events  # Since the seat's last turn.
        self.last_answer: Move | NoMove | None = seat.last_answer
        self.decision = prompt.decision  # Counted for each seat, from 1.
        self.may_decline = prompt.may_decline
        # True once the answer would be dropped, as when another seat has taken the step.
        self.cancelled = False
        self.annotations: list[play_pb2.Annotate] = []
        self._seat = seat
        self._ask = ask
        self._arrived = arrived
        self._indexes: list[int] = prompt.indexes[:]
        self._moves: list[Move] | None = None
        self._offers = {} if self._indexes else _read_offers(prompt)
        self._time_left: float | None = None
        self._bank: float | None = None
        if prompt.HasField("time_left_micros"):
            self._time_left = prompt.time_left_micros / 1e6
            self._bank = prompt.bank_micros / 1e6 if prompt.HasField("bank_micros") else None

    def __repr__(self) -> str:
        return f"<Turn {self.decision} of seat {self.seat} in {self.schema.name}>"

    @property
    def schema(self) -> Schema:
        return self._seat.schema

    @property
    def seat(self) -> int:
        """From 0."""
        return self._seat.number

    @property
    def match_id(self) -> str:
        return self._seat.match_id

    @property
    def match_index(self) -> int:
        """The match's place in its run."""
        return self._seat.match_index

    @property
    def seed_commitment(self) -> str:
        """The server's commitment to the deal, which the replay proves."""
        return self._seat.seed_commitment

    @property
    def memory(self) -> dict[Any, Any]:
        """Kept for this seat from its first turn to the end of its match."""
        return self._seat.memory

    @property
    def seed(self) -> int:
        """64 bits that depend only on the run's seed, the match's index and the seat."""
        return self._seat.seed

    @property
    def random(self) -> Random:
        """The seat's own generator, which starts from `seed`."""
        return self._seat.random

    @property
    def time_left(self) -> float | None:
        """The seconds that are left now for this answer, or None without a limit."""
        return self._left(self._time_left)

    @property
    def bank(self) -> float | None:
        """The seconds that are left now in the seat's bank, or None without one."""
        return self._left(self._bank)

    @property
    def increment(self) -> float:
        """The seconds that the bank gains after each answer."""
        return self._seat.increment

    @property
    def listed(self) -> bool:
        """Whether the game has few enough moves for `moves`."""
        return self._seat.schema.lists_moves

    @property
    def moves(self) -> list[Move]:
        """Every legal move, by rising index."""
        if self._moves is None:
            schema = self._seat.schema
            if not schema.lists_moves:
                raise FailedPreconditionError(
                    f"{schema.name} has {schema.move_count:,} moves, which are too many to list; "
                    "make one from turn.actions, turn.options() and turn.move()"
                )
            self._moves = list(map(schema.moves.__getitem__, self._indexes))
        return self._moves

    @property
    def actions(self) -> list[str]:
        """The names of the actions that have a legal move."""
        return [a.name for a in self.schema.actions if a.name in self._offers or self._among(a, [])]

    def move(self, move: int | str, *values: Any) -> Move:
        """As `Schema.move`: `turn.move("drop 4")`, or `turn.move("buy", 2, "tea", 4)`."""
        return self.schema.move(move, *values)

    def options(self, action: str, *chosen: Any) -> Options:
        """The values that the action's next choice may have, after those chosen."""
        index = find_action(self.schema.actions, action)
        found = self.schema.actions[index]
        _check_more_follow(found, chosen)
        return Options(found.choices[len(chosen)].domain, self.runs(index, found.raw(chosen)))

    def runs(self, action: int, chosen: Sequence[int] = ()) -> list[range]:
        """The same as `options`, by the action's index and in raw values."""
        found = self.schema.actions[action]
        _check_more_follow(found, chosen)
        made = list(zip(found.choices, map(int, chosen), strict=False))
        if not all(choice.domain.min <= raw <= choice.domain.max for choice, raw in made):
            return []
        if self.listed:
            return _runs_of([found.decode(i)[len(chosen)] for i in self._among(found, chosen)])
        offer = self._offers.get(found.name)
        if offer is None:
            return []
        for choice, raw in made:
            if choice.name in offer and not any(raw in run for run in offer[choice.name]):
                return []
        if all(choice.name in offer for choice in found.choices[: len(chosen) + 1]):
            return list(offer[found.choices[len(chosen)].name])
        return _read_runs(self._ask(action, [raw for _, raw in made]))

    def annotate(self, key: str, value: object, *, public: bool = False) -> None:
        """Attaches `str(value)` to the seat, for itself or for everyone. "" removes the key.

        It is sent with the answer, and kept in the replay.
        """
        written = play_pb2.Annotate(
            key=checks.text("a metadata key", key),
            value=checks.text("a metadata value", str(value)),
            public=bool(public),
        )
        if written.ByteSize() > _MAX_METADATA_BYTES:
            raise InvalidArgumentError(f"the metadata {key[:64]!r} takes more than a MiB")
        self.annotations.append(written)

    def settle(self, answer: Answer) -> Move | NoMove:
        """Takes this as the seat's answer. Raises IllegalMoveError if it is known to be illegal."""
        self._seat.last_answer = checked = self._checked(answer)
        return checked

    def _checked(self, answer: Answer) -> Move | NoMove:
        schema = self._seat.schema
        if type(answer) is Move and answer in self._indexes:
            return answer
        if answer is None:
            raise IllegalMoveError("the answer is None; return a move, such as turn.moves[0]")
        if answer is RESIGN:
            return RESIGN
        if answer is DECLINE or (self.may_decline and _is_number(answer, schema.move_count)):
            if not self.may_decline:
                raise IllegalMoveError(f"a seat of {schema.name} cannot decline")
            return DECLINE
        move = schema.move(_plain(answer))
        if schema.lists_moves and move not in self._indexes:
            legal = [schema.moves[index].text for index in self._indexes[:10]]
            more = ", ..." if len(self._indexes) > len(legal) else ""
            raise IllegalMoveError(f"{move} is not legal now; choose from {', '.join(legal)}{more}")
        return move

    def _left(self, at_arrival: float | None) -> float | None:
        if at_arrival is None or self._arrived is None:
            return at_arrival
        return max(0.0, at_arrival - (time.monotonic() - self._arrived))

    def _among(self, action: Action, chosen: Sequence[int]) -> list[int]:
        """The legal indexes of the action that begin with these values, which lie together."""
        rest = [choice.domain for choice in action.choices[len(chosen) :]]
        least = action.encode([*chosen, *(domain.min for domain in rest)])
        most = action.encode([*chosen, *(domain.max for domain in rest)])
        indexes = self._indexes
        return indexes[bisect.bisect_left(indexes, least) : bisect.bisect_right(indexes, most)]


@dataclass(frozen=True)
class Ending:
    """The last that a seat learns of its match."""

    view: View
    events: list[Event]  # Since its last turn.
    seat: int
    match_id: str
    end: str  # "finished", "truncated", "forfeit", "aborted" or "adjudicated"
    reason: str  # Why, unless the rules ended it.
    returns: list[float]  # In seat order.
    memory: dict[Any, Any]


def _plain(answer: Any) -> Any:
    """What an array or a tensor of one value holds."""
    return answer.item() if getattr(answer, "shape", None) == () else answer


def _is_number(answer: Any, number: int) -> bool:
    value = _plain(answer)
    return type(value) is int and value == number


def _check_more_follow(action: Action, chosen: Sequence[Any]) -> None:
    if len(chosen) >= len(action.choices):
        raise InvalidArgumentError(f"no choice follows these {len(chosen)} in {action.form!r}")


def _read_runs(options: play_pb2.ChoiceOptions) -> list[range]:
    return [range(run.first, run.last + 1) for run in options.runs]


def _read_offers(prompt: play_pb2.Prompt) -> dict[str, dict[str, list[range]]]:
    return {
        offer.action: {options.choice: _read_runs(options) for options in offer.choices}
        for offer in prompt.actions
    }


def _runs_of(rising: list[int]) -> list[range]:
    runs: list[range] = []
    for value in rising:
        first = runs.pop().start if runs and value <= runs[-1].stop else value
        runs.append(range(first, value + 1))
    return runs
