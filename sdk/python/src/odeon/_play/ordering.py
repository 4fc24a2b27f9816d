"""From the arguments of `play` and `create_matches` to the request that creates the matches."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from odeon import _checks as checks
from odeon._choosing import GameChoice, WorldChoice, game_fields
from odeon._connection import Connection
from odeon._controller import Controller, check_controller, label_of
from odeon._matches import Clock, Fork, Player, Seconds, duration, id_of
from odeon.errors import InvalidArgumentError
from odeon.v1 import game_runner_pb2, match_pb2


def seats_of_entrants(entrants: Sequence[Controller | str]) -> list[match_pb2.Seat]:
    _check_list("entrants", entrants)
    if not entrants or "" in entrants:
        raise InvalidArgumentError("give a controller or a bot's name for each seat")
    return [_seat_of_entrant(number, entrant) for number, entrant in enumerate(entrants)]


def seats_for_others(seats: Sequence[Player | str | None]) -> list[match_pb2.Seat]:
    _check_list("seats", seats)
    return [_seat_for_other(seat) for seat in seats]


def matches_request(
    connection: Connection,
    game: GameChoice | Fork,
    seats: list[match_pb2.Seat],
    count: int,
    seed: int | None,
    settings: Mapping[str, Any] | None,
    world: WorldChoice,
    clock: Clock | str | None,
    first_index: int,
    watch_delay: Seconds,
    keep: bool,
) -> game_runner_pb2.CreateMatchesRequest:
    """Files that `game` and `world` name are uploaded."""
    request = game_runner_pb2.CreateMatchesRequest(
        seats=seats,
        count=checks.whole("count", count),
        seed=None if seed is None else checks.seed(seed),
        first_index=checks.whole("first_index", first_index, 0, 2**63),
        clock=None if clock is None else Clock.of(clock).message(),
        watch_delay=duration("watch_delay", watch_delay),
        keep=bool(keep),
    )
    if not isinstance(game, Fork):
        fields = game_fields(connection, game, 0, settings, world)
        request.MergeFrom(game_runner_pb2.CreateMatchesRequest(**fields))
    elif settings or world:
        raise InvalidArgumentError("a fork has the settings and the world of its match")
    else:
        request.ClearField("seed")  # It has that match's chance.
        request.fork.match_id = id_of(game.match_id)
        request.fork.step = checks.whole("step", game.step)
    return request


def _check_list(what: str, given: object) -> None:
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise InvalidArgumentError(
            f"{what} must be a list with one for each seat, not {reprlib.repr(given)}"
        )


def _seat_of_entrant(number: int, entrant: Controller | str) -> match_pb2.Seat:
    if isinstance(entrant, str):
        return match_pb2.Seat(bot=checks.text("a bot", entrant))
    check_controller(entrant, f"the entrant of seat {number}")
    return match_pb2.Seat(label=checks.text("a label", label_of(entrant)))


def _seat_for_other(seat: Player | str | None) -> match_pb2.Seat:
    if isinstance(seat, Player):
        return match_pb2.Seat(player=checks.text("a player's name", seat.name))
    return match_pb2.Seat(bot="" if seat is None else checks.text("a bot", seat))
