"""Matches, their clocks and their results, as values."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from google.protobuf.duration_pb2 import Duration

from odeon import _checks as checks
from odeon.errors import InvalidArgumentError
from odeon.v1 import match_pb2

Seconds = float | timedelta

# A later server may have more, which are "unknown".
ENDS = {
    match_pb2.END_FINISHED: "finished",
    match_pb2.END_TRUNCATED: "truncated",
    match_pb2.END_FORFEIT: "forfeit",
    match_pb2.END_ABORTED: "aborted",
    match_pb2.END_ADJUDICATED: "adjudicated",
}


def duration(name: str, time: Seconds) -> Duration:
    whole, micros = divmod(round(checks.seconds(name, time) * 1e6), 10**6)
    return Duration(seconds=whole, nanos=1000 * micros)


@dataclass(frozen=True, kw_only=True)
class Clock:
    """The time that each seat has, in seconds. Zero is no limit."""

    move_time: Seconds = 0  # For one answer.
    bank: Seconds = 0  # For all of a seat's answers.
    increment: Seconds = 0  # Added to the bank after each answer.
    join_time: Seconds = 0  # To take the seat. Here zero is one minute.
    late_plays_default: bool = False  # A late seat plays the default action, and does not forfeit.
    tick: Seconds = 0  # Plays in real time, with a step at each tick.
    real_time: bool = False  # The same at the game's own pace.

    @staticmethod
    def of(clock: "Clock | str") -> "Clock":
        """Also from "10+0.1", which is a bank and an increment."""
        if isinstance(clock, Clock):
            return clock
        try:
            bank, plus, increment = clock.partition("+")
            return Clock(bank=float(bank), increment=float(increment) if plus else 0)
        except (AttributeError, TypeError, ValueError):
            raise InvalidArgumentError(
                f"a clock is an odeon.Clock, or seconds as in '10+0.1', not {clock!r}"
            ) from None

    @property
    def presses(self) -> bool:
        """Whether an answer can come too late."""
        return bool(self.move_time or self.bank or self.tick or self.real_time)

    def message(self) -> match_pb2.Clock:
        times = ("move_time", "bank", "increment", "join_time", "tick")
        message = match_pb2.Clock(real_time=self.real_time)
        for name in times:
            getattr(message, name).CopyFrom(duration(name, getattr(self, name)))
        if self.late_plays_default:
            message.lateness = match_pb2.LATENESS_DEFAULT_ACTION
        return message


@dataclass(frozen=True)
class Fork:
    """A step of an ended match, from which others go on. 0 is the start."""

    match_id: str
    step: int


@dataclass(frozen=True)
class Result:
    """How a match came out.

    Where the server has deleted the match it holds only what the seats were told: `steps` is then
    0, and `digest` and `forfeited_seats` are empty.
    """

    id: str
    game: str
    steps: int
    end: str  # "finished", "truncated", "forfeit", "aborted" or "adjudicated"
    reason: str  # Why, unless the rules ended it.
    returns: list[float]  # In seat order.
    digest: str  # Of the final state. Withheld while a live match has the same deal.
    forfeited_seats: list[int]
    index: int = 0  # The match's place in its run.
    own_seats: tuple[int, ...] = ()  # Those that the run's controllers played.

    @staticmethod
    def of(
        message: match_pb2.Result,
        match_id: str,
        game: str,
        index: int = 0,
        own_seats: tuple[int, ...] = (),
    ) -> "Result":
        return Result(
            match_id,
            game,
            message.steps,
            ENDS.get(message.end, "unknown"),
            message.reason,
            message.returns[:],
            message.digest,
            message.forfeited_seats[:],
            index,
            own_seats,
        )


@dataclass(frozen=True)
class Match:
    """What anyone may know of a match."""

    id: str
    game: str
    version: int
    settings: dict[str, str]  # Those that differ from their defaults.
    world: str  # Its digest, if there is one.
    seats: list[str]  # The label of each, or else its player.
    players: list[str]  # Empty for a seat that is no player's.
    created: datetime
    seed_commitment: str  # While it is live.
    fork: Fork | None
    result: Result | None  # None while it is live.

    @staticmethod
    def of(message: match_pb2.Match) -> "Match":
        forked, ended = message.HasField("fork"), message.HasField("result")
        return Match(
            message.id,
            message.game,
            message.version,
            dict(message.settings),
            message.world,
            [seat.label or seat.player for seat in message.seats],
            [seat.player for seat in message.seats],
            message.create_time.ToDatetime(timezone.utc),
            message.seed_commitment,
            Fork(message.fork.match_id, message.fork.step) if forked else None,
            Result.of(message.result, message.id, message.game) if ended else None,
        )


@dataclass(frozen=True)
class Player:
    """In `create_matches`: a seat for the player of this name."""

    name: str


@dataclass(frozen=True)
class CreatedMatch:
    id: str
    # In seat order. Whoever has one can take that seat. Empty for a player's seat or a bot's.
    seat_tokens: list[str]


def id_of(match: Match | Result | CreatedMatch | str) -> str:
    return checks.text("a match's id", getattr(match, "id", match))
