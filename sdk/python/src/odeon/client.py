"""A server, as a program uses it."""

import os
import reprlib
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from odeon import checks, choosing, evaluation, tournaments, watching
from odeon.choosing import GameChoice, WorldChoice
from odeon.connection import Connection, open_connection
from odeon.controller import Controller, acts_in_batches, check_controller, label_of
from odeon.errors import InvalidArgumentError
from odeon.matches import (
    ENDS,
    Clock,
    CreatedMatch,
    Fork,
    Match,
    Player,
    Result,
    Seconds,
    duration,
    id_of,
)
from odeon.payoffs import Payoffs
from odeon.play import runs
from odeon.play.new_matches import NewMatches, new_request_id
from odeon.play.remote_seat import Claim
from odeon.replays import Replay, Viewer
from odeon.schema import Schema
from odeon.v1 import game_runner_pb2, match_pb2, players_pb2, replays_pb2, view_pb2
from odeon.worlds import Worlds

_DEFAULT_SERVER = "127.0.0.1:50051"
_DEFAULT_CONCURRENCY = 256
_MAX_THREADS = 4096
_OUTCOMES = {
    "win": replays_pb2.OUTCOME_WIN,
    "draw": replays_pb2.OUTCOME_DRAW,
    "loss": replays_pb2.OUTCOME_LOSS,
}

# A match, or its id.
MatchChoice = Match | Result | CreatedMatch | str


class Client:
    """Made by `connect`. Any number of threads may use it at once, and it may be pickled."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.worlds = Worlds(connection)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Client of {self.address}>"

    @property
    def address(self) -> str:
        return self.connection.address

    def close(self) -> None:
        self.connection.close()

    def games(self) -> dict[str, str]:
        """The summary of each game, by its name."""
        pages = self.connection.pages(game_runner_pb2.ListGamesRequest())
        return {game.name: game.summary for page in pages for game in page.games}

    def game(
        self, game: GameChoice, settings: Mapping[str, Any] | None = None, world: WorldChoice = None
    ) -> Schema:
        fields = choosing.game_fields(self.connection, game, 0, settings, world)
        response = self.connection.call(game_runner_pb2.GetGameRequest(**fields))
        return Schema(response.game, self.connection)

    def add_game(self, file: str | os.PathLike[str]) -> str:
        """Uploads a JSON game as the latest of its name. Gives "name@version"."""
        added = choosing.add_game(self.connection, file)
        return f"{added.name}@{added.version}"

    def play(
        self,
        game: GameChoice | Fork,
        entrants: Sequence[Controller | str],
        count: int = 1,
        *,
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
        world: WorldChoice = None,
        clock: Clock | str | None = None,
        first_index: int = 0,
        watch_delay: Seconds = 0,
        keep: bool = False,
        concurrency: int | None = None,
        threads: int | None = None,
        strict: bool = False,
        on_result: Callable[[Result], None] | None = None,
    ) -> list[Result]:
        """Creates matches, plays them to their ends, and gives their results in order.

        Each entrant takes a seat: a Controller, or one of the server's bots, as in "mcts:200". A
        controller that fails resigns that seat, or with `strict` ends the run with its exception.
        A run that fails or is interrupted aborts the matches that it has under way.
        """
        controllers = _controllers_of(entrants)
        seats = [
            match_pb2.Seat(label=checks.text("a label", label_of(controller)))
            if controller is not None
            else match_pb2.Seat(bot=checks.text("a bot", entrant))
            for entrant, controller in zip(entrants, controllers, strict=True)
        ]
        own = list({id(each): each for each in controllers if each is not None}.values())
        pressed = clock is not None and Clock.of(clock).presses
        # Under a clock, whatever a turn waits behind is charged to its seat.
        threads = _threads(threads, default=int(pressed and len(own) > 1))
        if concurrency is None:
            queues = pressed and not all(map(acts_in_batches, own))
            concurrency = max(1, threads) if queues else _DEFAULT_CONCURRENCY
        concurrency = checks.whole("concurrency", concurrency, 1)
        request = self._request(
            game, seats, count, seed, settings, world, clock, first_index, watch_delay, keep
        )
        results: list[Result] = []

        def deliver(result: Result) -> None:
            results.append(result)
            if on_result is not None:
                on_result(result)

        run_seed = _seed_or_fresh(seed)
        matches = NewMatches(self.connection, request, controllers, run_seed, concurrency)
        options = runs.RunOptions(deliver, threads, strict)
        if own:
            runs.play_new(self.connection, matches, options)
        else:
            runs.await_new(self.connection, matches, run_seed, options)
        return sorted(results, key=lambda result: result.index)

    def evaluate(
        self,
        game: GameChoice,
        controllers: evaluation.Entrants,
        count: int = 100,
        *,
        seed: int | None = None,
        shared_deals: bool = False,
        settings: Mapping[str, Any] | None = None,
        world: WorldChoice = None,
        clock: Clock | str | None = None,
        concurrency: int | None = None,
        threads: int | None = None,
        strict: bool = False,
    ) -> Payoffs:
        """Plays `count` matches with each controller on each side against each, itself included.

        `controllers` is a list, or a dict by name, of entrants as for `play`. With `shared_deals`
        all seatings get the same deals, which a controller could then remember.
        """
        named = evaluation.by_name(controllers)
        count, run_seed = checks.whole("count", count, 1), _seed_or_fresh(seed)
        schema = self.game(game, settings, world)

        def play(entrants: list[Controller | str], run: int) -> list[Result]:
            return self.play(
                f"{schema.name}@{schema.version}",
                entrants,
                count,
                seed=run_seed,
                settings=settings,
                world=world,
                clock=clock,
                first_index=run * count,
                concurrency=concurrency,
                threads=threads,
                strict=strict,
            )

        return evaluation.evaluate(schema, named, play, shared_deals=shared_deals)

    def create_matches(
        self,
        game: GameChoice | Fork,
        seats: Sequence[Player | str | None] = (),
        count: int = 1,
        *,
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
        world: WorldChoice = None,
        clock: Clock | str | None = None,
        first_index: int = 0,
        watch_delay: Seconds = 0,
        keep: bool = False,
    ) -> list[CreatedMatch]:
        """Creates matches for others to play.

        A seat is a Player's, a server bot's, or with None open to whoever has its token. All are
        open unless given.
        """
        _check_list("seats", seats)
        planned = [_planned_seat(seat) for seat in seats]
        request = self._request(
            game, planned, count, seed, settings, world, clock, first_index, watch_delay, keep
        )
        request.request_id = new_request_id()
        created = self.connection.call(request).matches if request.count else []
        return [CreatedMatch(match.id, match.seat_tokens[:]) for match in created]

    def play_seats(
        self,
        seats: Mapping[str, Controller],
        *,
        seed: int | None = None,
        threads: int | None = None,
        strict: bool = False,
    ) -> list[Result]:
        """Takes seats by their tokens, and plays until their matches have ended."""
        if not isinstance(seats, Mapping) or not all(seats):
            raise InvalidArgumentError("give a dict of seat tokens, none empty, and controllers")
        run_seed = _seed_or_fresh(seed)
        claims = [
            Claim(checks.text("a seat token", token), check_controller(controller), run_seed)
            for token, controller in seats.items()
        ]
        results: list[Result] = []
        options = runs.RunOptions(results.append, _threads(threads), strict)
        runs.play_claims(self.connection, claims, options, None)
        return results

    def match(self, match: MatchChoice) -> Match:
        """A match, live or ended."""
        request = game_runner_pb2.GetMatchRequest(match_id=id_of(match))
        return Match.of(self.connection.call(request).match)

    def live_matches(self) -> Iterator[Match]:
        """Oldest first."""
        pages = self.connection.pages(game_runner_pb2.ListMatchesRequest())
        return (Match.of(match) for page in pages for match in page.matches)

    def abort(self, match: MatchChoice, reason: str = "") -> None:
        """For the admin, for the player who created it, and for whoever has its CreatedMatch."""
        request = game_runner_pb2.AbortMatchRequest(
            match_id=id_of(match),
            reason=checks.text("reason", reason),
            seat_tokens=match.seat_tokens if isinstance(match, CreatedMatch) else (),
        )
        self.connection.call(request)

    def watch(
        self,
        match: MatchChoice,
        seat: Viewer = "public",
        *,
        seat_token: str = "",
        delay: Seconds = 0,
    ) -> Iterator[watching.Update]:
        """Follows a live match to its end: as the public, a seat, the referee or a token's seat."""
        request = game_runner_pb2.WatchRequest(
            match_id=id_of(match),
            encoding=view_pb2.ENCODING_COMPACT,
            delay=duration("delay", delay),
        )
        if seat_token:
            request.seat_token = checks.text("seat_token", seat_token)
        elif not isinstance(seat, str):
            request.seat = checks.whole("seat", seat)
        elif _pick("viewer", seat, {"public": False, "referee": True}):
            request.referee = True
        return watching.watch(self.connection, request)

    def enter_tournament(self, name: str) -> None:
        """Enters the token's player in an open tournament. `odeon.run` then plays its games."""
        tournaments.enter(self.connection, name)

    def watch_tournament(self, name: str) -> Iterator[tournaments.Tournament]:
        """Its state now, and a few times a second while that changes, until it has finished."""
        return tournaments.watch(self.connection, name)

    def replays(
        self,
        game: str = "",
        *,
        player: str = "",
        end: str | None = None,
        outcome: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        newest_first: bool = False,
    ) -> Iterator[Match]:
        """The ended matches. `player` is a player or a label, and `outcome` is for that seat."""
        request = replays_pb2.ListReplaysRequest(newest_first=newest_first)
        wanted = request.filter
        wanted.game, wanted.player = checks.text("game", game), checks.text("player", player)
        if end is not None:
            wanted.end = _pick("end", end, {name: number for number, name in ENDS.items()})
        if outcome is not None:
            wanted.outcome = _pick("outcome", outcome, _OUTCOMES)
        for stamp, moment in ((wanted.since, since), (wanted.until, until)):
            if moment is not None:
                if not isinstance(moment, datetime):
                    raise InvalidArgumentError(f"since and until are datetimes, not {moment!r}")
                # A naive one is local time, as everywhere in Python.
                stamp.FromDatetime(moment.astimezone())
        pages = self.connection.pages(request)
        return (Match.of(match) for page in pages for match in page.matches)

    def replay(self, match: MatchChoice) -> Replay:
        return Replay(self.connection, id_of(match))

    def add_player(self, name: str) -> str:
        """Gives the player's token, which is shown only now. For the admin."""
        request = players_pb2.CreatePlayerRequest(name=checks.text("name", name))
        return str(self.connection.call_once(request).token)

    def revoke_player(self, name: str) -> None:
        """For the admin."""
        self.connection.call(players_pb2.RevokePlayerRequest(name=checks.text("name", name)))

    def _request(
        self,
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
            fields = choosing.game_fields(self.connection, game, 0, settings, world)
            request.MergeFrom(game_runner_pb2.CreateMatchesRequest(**fields))
        elif settings or world:
            raise InvalidArgumentError("a fork has the settings and the world of its match")
        else:
            request.ClearField("seed")  # It has that match's chance.
            request.fork.match_id = id_of(game.match_id)
            request.fork.step = checks.whole("step", game.step)
        return request


def connect(
    server: str | None = None,
    token: str | None = None,
    ca: str | os.PathLike[str] | None = None,
    *,
    tls: bool | None = None,
    patience: Seconds = 30,
    keepalive: Seconds = 5,
) -> Client:
    """Connects to HOST:PORT, or raises UnavailableError within seconds.

    `server`, `token` and `ca`, a file of trusted certificates, are ODEON_SERVER, ODEON_TOKEN and
    ODEON_CA unless given. With no server at all it starts a private one. TLS is used unless the
    server is on loopback. A server that is lost later is tried again for `patience`. A silent link
    is pinged after `keepalive`, and is lost if the answer takes twice as long.
    """
    connection = open_connection(server, token, ca, tls=tls, patience=patience, keepalive=keepalive)
    try:
        connection.call_once(game_runner_pb2.ListGamesRequest(page_size=1))
    except BaseException:
        connection.close()
        raise
    return Client(connection)


def run(
    controller: Controller,
    server: str | None = None,
    token: str | None = None,
    ca: str | os.PathLike[str] | None = None,
    *,
    tls: bool | None = None,
    patience: Seconds = 300,
    keepalive: Seconds = 5,
    threads: int | None = None,
    strict: bool = False,
    on_result: Callable[[Result], None] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Plays as an entrant. Its arguments are those of `connect` and of `Client.play`.

    With a player's token it plays every seat that the player has or is given, until `stop` is set
    or it is interrupted. With a seat's token it plays that one match.
    """
    check_controller(controller)
    options = runs.RunOptions(on_result, _threads(threads), strict)
    token = os.environ.get("ODEON_TOKEN") if token is None else token
    if not token:
        raise InvalidArgumentError(
            "give a token, or ODEON_TOKEN: a player's from `odeon player add`, "
            "or a seat's from `odeon live create`"
        )
    server = server or os.environ.get("ODEON_SERVER") or _DEFAULT_SERVER
    with connect(server, token, ca, tls=tls, patience=patience, keepalive=keepalive) as client:
        token = client.connection.token
        claim = Claim(token if token.startswith("seat_") else "", controller, _seed_or_fresh(None))
        runs.play_claims(client.connection, [claim], options, stop)


def _seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else checks.seed(seed)


def _threads(threads: int | None, default: int = 0) -> int:
    return default if threads is None else checks.whole("threads", threads, 0, _MAX_THREADS)


def _pick(what: str, name: str, known: Mapping[str, Any]) -> Any:
    if name not in known:
        raise InvalidArgumentError(checks.unknown_name(what, name, known))
    return known[name]


def _check_list(what: str, given: object) -> None:
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise InvalidArgumentError(
            f"{what} must be a list with one for each seat, not {reprlib.repr(given)}"
        )


def _controllers_of(entrants: Sequence[Controller | str]) -> list[Controller | None]:
    _check_list("entrants", entrants)
    if not entrants or "" in entrants:
        raise InvalidArgumentError("give a controller or a bot's name for each seat")
    return [
        None if isinstance(each, str) else check_controller(each, f"the entrant of seat {seat}")
        for seat, each in enumerate(entrants)
    ]


def _planned_seat(seat: Player | str | None) -> match_pb2.Seat:
    if isinstance(seat, Player):
        return match_pb2.Seat(player=checks.text("a player's name", seat.name))
    return match_pb2.Seat(bot="" if seat is None else checks.text("a bot", seat))
