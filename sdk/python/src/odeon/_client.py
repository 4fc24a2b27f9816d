"""A server, as a program uses it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from odeon import _checks as checks
from odeon import _choosing as choosing
from odeon import _evaluation as evaluation
from odeon import _tournaments as tournaments
from odeon import _watching as watching
from odeon._choosing import GameChoice, WorldChoice
from odeon._connection import Connection, open_connection
from odeon._controller import Controller, check_controller
from odeon._matches import Clock, CreatedMatch, Fork, Match, Player, Result, Seconds, id_of
from odeon._payoffs import Payoffs
from odeon._play import ordering, runs
from odeon._play.new_matches import NewMatches, new_request_id
from odeon._play.remote_seat import Claim
from odeon._replays import Replay, Viewer, find_replays
from odeon._schema import Schema
from odeon._worlds import Worlds
from odeon.errors import InvalidArgumentError
from odeon.v1 import game_runner_pb2, players_pb2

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
        seats = ordering.seats_of_entrants(entrants)
        controllers = [None if isinstance(each, str) else each for each in entrants]
        threads, concurrency = runs.pace(controllers, clock, threads, concurrency)
        terms = count, seed, settings, world, clock, first_index, watch_delay, keep
        request = ordering.matches_request(self.connection, game, seats, *terms)
        run_seed = checks.seed_or_fresh(seed)
        matches = NewMatches(self.connection, request, controllers, run_seed, concurrency)
        return runs.play_new(self.connection, matches, runs.RunOptions(on_result, threads, strict))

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
        count, run_seed = checks.whole("count", count, 1), checks.seed_or_fresh(seed)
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
        planned = ordering.seats_for_others(seats)
        terms = count, seed, settings, world, clock, first_index, watch_delay, keep
        request = ordering.matches_request(self.connection, game, planned, *terms)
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
        run_seed = checks.seed_or_fresh(seed)
        claims = [
            Claim(checks.text("a seat token", token), check_controller(controller), run_seed)
            for token, controller in seats.items()
        ]
        results: list[Result] = []
        options = runs.RunOptions(results.append, runs.thread_count(threads), strict)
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
        return watching.watch(self.connection, id_of(match), seat, seat_token, delay)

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
        return find_replays(self.connection, game, player, end, outcome, since, until, newest_first)

    def replay(self, match: MatchChoice) -> Replay:
        return Replay(self.connection, id_of(match))

    def add_player(self, name: str) -> str:
        """Gives the player's token, which is shown only now. For the admin."""
        request = players_pb2.AddPlayerRequest(name=checks.text("name", name))
        return str(self.connection.call_once(request).token)

    def revoke_player(self, name: str) -> None:
        """For the admin."""
        self.connection.call(players_pb2.RevokePlayerRequest(name=checks.text("name", name)))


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
    ODEON_TLS_CA unless given. With no server at all it starts a private one. TLS is used unless the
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
