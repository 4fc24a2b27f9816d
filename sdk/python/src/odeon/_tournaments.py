"""A tournament as it stands, and following one."""

from collections.abc import Iterator
from dataclasses import dataclass

from odeon import _checks as checks
from odeon._backoff import resumed
from odeon._connection import Connection
from odeon.errors import UnavailableError
from odeon.v1 import tournaments_pb2

_STAGES = {
    tournaments_pb2.STAGE_CHECK_IN: "check_in",
    tournaments_pb2.STAGE_RUNNING: "running",
    tournaments_pb2.STAGE_PAUSED: "paused",
    tournaments_pb2.STAGE_FINISHED: "finished",
}


@dataclass(frozen=True)
class Placing:
    """One entrant's line in the standings."""

    name: str
    rank: int  # From 1. Those whom nothing parts share one.
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int  # Among the losses.
    buchholz: float
    sonneborn_berger: float
    elo: float | None  # None without a rated game.
    elo_95: float | None  # Half the width of its 95% interval.
    group: int  # Ratings compare only within one.

    @staticmethod
    def of(message: tournaments_pb2.Placing) -> "Placing":
        return Placing(
            message.name,
            message.rank,
            message.points,
            message.games,
            message.wins,
            message.draws,
            message.losses,
            message.forfeits,
            message.buchholz,
            message.sonneborn_berger,
            message.elo if message.HasField("elo") else None,
            message.elo_95 if message.HasField("elo_95") else None,
            message.group,
        )


@dataclass(frozen=True)
class Tournament:
    """A tournament as it stands."""

    name: str
    game: str
    stage: str  # "check_in", "running", "paused" or "finished"
    round: int  # The latest that has begun, from 1.
    games_done: int
    games_planned: int  # 0 where that is open.
    remark: str  # What keeps it from going on, or what stopped it.
    standings: list[Placing]  # Best first.

    @staticmethod
    def of(message: tournaments_pb2.Tournament) -> "Tournament":
        return Tournament(
            message.name,
            message.game,
            _STAGES.get(message.stage, "running"),
            message.round,
            message.games_done,
            message.games_planned,
            message.remark,
            [Placing.of(placing) for placing in message.standings],
        )


def enter(connection: Connection, name: str) -> None:
    connection.call(tournaments_pb2.EnterTournamentRequest(name=_checked(name)))


def watch(connection: Connection, name: str) -> Iterator[Tournament]:
    request = tournaments_pb2.WatchTournamentRequest(name=_checked(name))
    return resumed(lambda: _follow(connection, request), connection.patience)


def _checked(name: str) -> str:
    return checks.text("a tournament's name", name)


def _follow(
    connection: Connection, request: tournaments_pb2.WatchTournamentRequest
) -> Iterator[Tournament]:
    with connection.follow(request) as stream:
        for update in (update for frame in stream for update in frame.updates):
            yield Tournament.of(update)
            if update.stage == tournaments_pb2.STAGE_FINISHED:
                return
    raise UnavailableError(f"the server at {connection.address} ended the stream")
