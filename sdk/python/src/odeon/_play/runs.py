"""The loops that play matches to their ends, on the calling thread."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from odeon import _checks as checks
from odeon._connection import Connection
from odeon._controller import Controller, acts_in_batches
from odeon._matches import Clock, Result
from odeon._play.new_matches import NewMatches
from odeon._play.remote_seat import Claim
from odeon._play.results import GATHERING_SECONDS, ResultFeed
from odeon._play.seating import Departure
from odeon._play.session import Session
from odeon.errors import NotFoundError, OdeonError, UnavailableError
from odeon.v1 import game_runner_pb2, match_pb2, play_pb2

_DEFAULT_CONCURRENCY = 256
_MOST_THREADS = 4096
_FIRST_POLL_SECONDS = 0.001
_LONGEST_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class RunOptions:
    on_result: Callable[[Result], None] | None
    threads: int
    strict: bool


def thread_count(threads: int | None, default: int = 0) -> int:
    return default if threads is None else checks.whole("threads", threads, 0, _MOST_THREADS)


def pace(
    controllers: Sequence[Controller | None],
    clock: Clock | str | None,
    threads: int | None,
    concurrency: int | None,
) -> tuple[int, int]:
    """The threads and the concurrency of a run, where they are not given."""
    own = {id(each): each for each in controllers if each is not None}.values()
    # Under a clock, whatever a turn waits behind is charged to its seat.
    pressed = clock is not None and Clock.of(clock).presses
    threads = thread_count(threads, default=int(pressed and len(own) > 1))
    if concurrency is None:
        queues = pressed and not all(map(acts_in_batches, own))
        concurrency = max(1, threads) if queues else _DEFAULT_CONCURRENCY
    return threads, checks.whole("concurrency", concurrency, 1)


def play_new(connection: Connection, matches: NewMatches, options: RunOptions) -> list[Result]:
    """Gives the results by index."""
    results: list[Result] = []

    def deliver(result: Result) -> None:
        results.append(result)
        if options.on_result is not None:
            options.on_result(result)

    loop = _play_new if matches.has_controllers else _await_new
    loop(connection, matches, replace(options, on_result=deliver))
    return sorted(results, key=lambda result: result.index)


def _play_new(connection: Connection, matches: NewMatches, options: RunOptions) -> None:
    with _aborting(matches), _running(connection, options) as (session, results):
        while not matches.finished:
            claims = matches.create()
            session.take(claims)
            # There may be more to create at once, so wait only when there was nothing.
            for departure in _advance(connection, session, 0 if claims else GATHERING_SECONDS):
                del matches.under_way[departure.match_id]
                results.add(departure)
            results.deliver_if_due()


def _await_new(connection: Connection, matches: NewMatches, options: RunOptions) -> None:
    """For matches in which the server's bots have every seat."""
    results = ResultFeed(connection, options.on_result)
    with _aborting(matches):
        pause = _FIRST_POLL_SECONDS
        while not matches.finished:
            matches.create()
            for match_id, (index, _) in list(matches.under_way.items()):
                game, ended = _ask_after(connection.call, match_id)
                if ended is None:
                    time.sleep(pause)
                    pause = min(2 * pause, _LONGEST_POLL_SECONDS)
                    break
                pause = _FIRST_POLL_SECONDS
                del matches.under_way[match_id]
                results.add(Departure(match_id, game, matches.seed, index, (), ended))
            results.deliver_if_due()
    results.deliver()


def play_claims(
    connection: Connection,
    claims: Sequence[Claim],
    options: RunOptions,
    stop: threading.Event | None,
) -> None:
    """Until their matches have ended. A claim for a player's seats has no end."""
    endless = any(not claim.token for claim in claims)
    # Seats of a match that had ended before they were taken may leave one by one.
    reported: set[str] = set()
    with _running(connection, options) as (session, results):
        session.take(claims)
        while (endless or not session.empty) and not (stop and stop.is_set()):
            for departure in _advance(connection, session, GATHERING_SECONDS):
                if departure.match_id not in reported:
                    results.add(departure)
                if not endless:
                    reported.add(departure.match_id)
            results.deliver_if_due()


@contextlib.contextmanager
def _aborting(matches: NewMatches) -> Iterator[None]:
    try:
        yield
    except UnavailableError:
        raise
    except BaseException:
        matches.abort()
        raise


@contextlib.contextmanager
def _running(connection: Connection, options: RunOptions) -> Iterator[tuple[Session, ResultFeed]]:
    results = ResultFeed(connection, options.on_result)
    with contextlib.closing(Session(connection, options.threads, options.strict)) as session:
        try:
            yield session, results
        except OdeonError as error:
            # Matches that ended before a failure are still reported, if the server is there.
            if not isinstance(error, UnavailableError):
                with contextlib.suppress(OdeonError):
                    results.deliver()
            raise
    results.deliver()


def _advance(connection: Connection, session: Session, timeout: float) -> list[Departure]:
    session.work(timeout)
    with contextlib.suppress(UnavailableError):
        for match_id in session.missing_matches():
            if ended := _ask_after(connection.call_once, match_id)[1]:
                session.conclude(match_id, ended)
    return session.departures()


def _ask_after(
    call: Callable[[game_runner_pb2.GetMatchRequest], game_runner_pb2.GetMatchResponse],
    match_id: str,
) -> tuple[str, play_pb2.Ended | None]:
    """A match's game, and its end if it has come to one."""
    try:
        match = call(game_runner_pb2.GetMatchRequest(match_id=match_id)).match
    except NotFoundError:
        reason = "the match has been deleted, with its result"
        return "", play_pb2.Ended(end=match_pb2.END_ABORTED, reason=reason)
    if not match.HasField("result"):
        return match.game, None
    result = match.result
    return match.game, play_pb2.Ended(end=result.end, reason=result.reason, returns=result.returns)
