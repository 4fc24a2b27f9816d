"""Following a live match."""

from collections.abc import Iterator
from dataclasses import dataclass

from odeon import _checks as checks
from odeon._backoff import resumed
from odeon._connection import Connection
from odeon._event import Event, read_events
from odeon._matches import ENDS, Seconds, duration
from odeon._replays import Viewer
from odeon._schema import Schema
from odeon._view import View
from odeon.errors import FailedPreconditionError, UnavailableError
from odeon.v1 import game_runner_pb2, match_pb2, play_pb2, view_pb2


@dataclass(frozen=True)
class Update:
    """What a watcher has learned. The last has the end, and repeats the latest view."""

    view: View
    events: list[Event]
    end: str | None = None  # "finished", "truncated", "forfeit", "aborted" or "adjudicated"
    reason: str = ""
    returns: list[float] | None = None


def watch(
    connection: Connection, match_id: str, seat: Viewer, seat_token: str, delay: Seconds
) -> Iterator[Update]:
    request = game_runner_pb2.WatchRequest(
        match_id=match_id, encoding=view_pb2.ENCODING_COMPACT, delay=duration("delay", delay)
    )
    if seat_token:
        request.seat_token = checks.text("seat_token", seat_token)
    elif not isinstance(seat, str):
        request.seat = checks.whole("seat", seat)
    elif checks.pick("viewer", seat, {"public": False, "referee": True}):
        request.referee = True
    return _to_the_end(connection, request)


def _to_the_end(connection: Connection, request: game_runner_pb2.WatchRequest) -> Iterator[Update]:
    view: View | None = None
    try:
        for update in resumed(lambda: _follow(connection, request), connection.patience):
            view = update.view
            yield update
    except FailedPreconditionError:
        if view is None:
            raise
        # It has ended while the link was down.
        asked = game_runner_pb2.GetMatchRequest(match_id=request.match_id)
        yield _last(view, connection.call(asked).match.result)


def _follow(connection: Connection, request: game_runner_pb2.WatchRequest) -> Iterator[Update]:
    with connection.follow(request) as stream:
        notices = (notice for frame in stream for notice in frame.notices)
        for notice in notices:
            if notice.HasField("seated"):
                seated = notice.seated
                seat = seated.seat if seated.HasField("seat") else None
                view = View(Schema(seated.schema, connection), seat)
            elif notice.HasField("update"):
                view = view.changed(notice.update.change)
                yield Update(view, read_events(view.schema, notice.update.events))
            elif notice.HasField("ended"):
                yield _last(view, notice.ended)
                return
    raise UnavailableError(f"the server at {connection.address} ended the stream")


def _last(view: View, ended: play_pb2.Ended | match_pb2.Result) -> Update:
    return Update(view, [], ENDS.get(ended.end, "unknown"), ended.reason, ended.returns[:])
