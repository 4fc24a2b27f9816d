"""The results of a run's matches, which are fetched many at a time."""

import time
from collections.abc import Callable

from odeon._connection import Connection
from odeon._matches import Result
from odeon._play.seating import Departure
from odeon.errors import NotFoundError, PermissionDeniedError
from odeon.v1 import match_pb2, replays_pb2

_MOST_IN_BATCH = 1000
GATHERING_SECONDS = 0.05


class ResultFeed:
    def __init__(self, connection: Connection, deliver: Callable[[Result], None] | None) -> None:
        self._connection = connection
        self._deliver = deliver
        self._waiting: list[Departure] = []
        self._due = 0.0

    def add(self, match: Departure) -> None:
        if self._deliver is not None:
            self._waiting.append(match)

    def deliver_if_due(self) -> None:
        if self._waiting and time.monotonic() >= self._due:
            self.deliver()

    def deliver(self) -> None:
        while self._waiting and self._deliver is not None:
            batch = self._waiting[:_MOST_IN_BATCH]
            results = self._fetch(batch)
            del self._waiting[: len(batch)]
            for match, result in zip(batch, results, strict=True):
                self._deliver(
                    Result.of(
                        result, match.match_id, match.game, match.match_index, match.own_seats
                    )
                )
        self._due = time.monotonic() + GATHERING_SECONDS

    def _fetch(self, matches: list[Departure]) -> list[match_pb2.Result]:
        request = replays_pb2.BatchGetResultsRequest(
            match_ids=[match.match_id for match in matches],
            deals=[replays_pb2.Deal(seed=match.seed, index=match.match_index) for match in matches],
        )
        try:
            return list(self._connection.call(request).results)
        except (NotFoundError, PermissionDeniedError):
            # One has been deleted, or is not this token's to read.
            if half := len(matches) // 2:
                return self._fetch(matches[:half]) + self._fetch(matches[half:])
            told = matches[0].told
            return [match_pb2.Result(end=told.end, reason=told.reason, returns=told.returns)]
