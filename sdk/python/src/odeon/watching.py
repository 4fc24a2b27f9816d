"""Following a live match."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from odeon.backoff import Backoff
from odeon.connection import Connection
from odeon.errors import FailedPreconditionError, ResourceExhaustedError, UnavailableError
from odeon.event import Event, read_events
from odeon.matches import ENDS
from odeon.schema import Schema
from odeon.v1 import game_runner_pb2, match_pb2, play_pb2
from odeon.view import View


@dataclass(frozen=True)
class Update:
    """What a watcher has learned. The last has the end, and repeats the latest view."""

    view: View
    events: list[Event]
    end: str | None = None  # "finished", "truncated", "forfeit", "aborted" or "adjudicated"
    reason: str = ""
    returns: list[float] | None = None


def watch(connection: Connection, request: game_runner_pb2.WatchRequest) -> Iterator[Update]:
    """Begins again, at the view of that moment, after a lost link or after falling behind."""
    backoff = Backoff(connection.patience)
    view: View | None = None
    while True:
        try:
            for update in _follow(connection, request):
                backoff.reset()
                view = update.view
                yield update
            return
        except (UnavailableError, ResourceExhaustedError):
            pause = None if view is None else backoff.next_pause()
            if pause is None:
                raise
            time.sleep(pause)
        except FailedPreconditionError:
            if view is None:
                raise
            asked = game_runner_pb2.GetMatchRequest(match_id=request.match_id)
            yield _last(view, connection.call(asked).match.result)
            return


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
    return Update(view, [], ENDS[ended.end], ended.reason, ended.returns[:])
