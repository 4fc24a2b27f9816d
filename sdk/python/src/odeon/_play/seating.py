"""Which seats a run holds, and which of them each notice is about."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from odeon._connection import Connection
from odeon._play.outbox import Outbox
from odeon._play.remote_seat import Claim, RemoteSeat
from odeon._schema import Schema
from odeon.errors import AbortedError, FailedPreconditionError, OdeonError, UnauthenticatedError
from odeon.v1 import play_pb2, view_pb2

_PLAYER_TAG = 1


class Departure(NamedTuple):
    """A match in which all the run's seats have been told of the end."""

    match_id: str
    game: str
    seed: int
    match_index: int
    own_seats: tuple[int, ...]
    told: play_pb2.Ended


class Seating:
    """Every method is called under the session's lock."""

    def __init__(
        self,
        connection: Connection,
        ask: Callable[[int, int, Sequence[int]], play_pb2.ChoiceOptions],
    ) -> None:
        self.by_tag: dict[int, RemoteSeat] = {}
        self.by_handle: dict[int, RemoteSeat] = {}
        self.by_match: dict[str, list[RemoteSeat]] = {}
        self.departures: list[Departure] = []
        self.unanswered_takes = 0
        self._connection = connection
        self._ask = ask
        self._schemas: dict[int, Schema] = {}
        self._player: Claim | None = None
        self._matches_given = 0
        self._last_tag = _PLAYER_TAG

    def take(self, claim: Claim, outbox: Outbox) -> None:
        if claim.token:
            self._send_take(self._new_seat(claim).tag, claim.token, outbox)
        else:
            self._player = claim
            self._send_take(_PLAYER_TAG, "", outbox)

    def retake(self, outbox: Outbox) -> None:
        """For a new stream, once the last one has ended."""
        self.by_handle.clear()
        self.unanswered_takes = 0
        if self._player is not None:
            self._send_take(_PLAYER_TAG, "", outbox)
        for seat in self.by_tag.values():
            seat.handle = 0
            if seat.adrift and seat.claim.token:
                self._send_take(seat.tag, seat.claim.token, outbox)

    def adrift(self) -> Iterable[RemoteSeat]:
        return (seat for seat in self.by_tag.values() if seat.adrift and seat.match_id)

    def hear_seated(self, handle: int, seated: play_pb2.Seated, outbox: Outbox) -> None:
        if seated.tag == _PLAYER_TAG:
            seat = self._given_seat(seated)
        else:
            self.unanswered_takes -= 1
            if seated.tag not in self.by_tag:
                return
            seat = self.by_tag[seated.tag]
        if seated.schema_key not in self._schemas and seated.HasField("schema"):
            self._schemas[seated.schema_key] = Schema(seated.schema, self._connection)
        if not seat.match_id:
            self.by_match.setdefault(seated.match_id, []).append(seat)
        seat.hear_seated(handle, seated, self._schemas.get(seated.schema_key), outbox)
        self.by_handle[handle] = seat

    def hear_about_take(self, receipt: play_pb2.Receipt) -> None:
        self.unanswered_takes -= 1
        if receipt.verdict == play_pb2.VERDICT_ACCEPTED:
            return
        seat = self.by_tag.get(receipt.tag)
        # One whose match has been deleted stays adrift, and is asked after.
        if receipt.verdict == play_pb2.VERDICT_MATCH_OVER and (seat is None or seat.match_id):
            return
        bad_token = receipt.verdict == play_pb2.VERDICT_BAD_TOKEN
        error = UnauthenticatedError if bad_token else FailedPreconditionError
        raise error(f"cannot take a seat: {receipt.message}")

    def unseated(self, handle: int, reason: str) -> OdeonError:
        seat = self.by_handle.get(handle)
        return seat.lost(reason) if seat else AbortedError(reason)

    def dismiss(self, seat: RemoteSeat) -> None:
        seat.done = True
        del self.by_tag[seat.tag]
        seats = self.by_match[seat.match_id]
        if all(each.done for each in seats):
            assert seat.told is not None
            del self.by_match[seat.match_id]
            own = tuple(sorted(each.number for each in seats))
            claim = seat.claim
            self.departures.append(
                Departure(seat.match_id, seat.game, claim.seed, claim.match_index, own, seat.told)
            )

    def _new_seat(self, claim: Claim) -> RemoteSeat:
        self._last_tag += 1
        seat = RemoteSeat(self._last_tag, claim, functools.partial(self._ask, self._last_tag))
        self.by_tag[seat.tag] = seat
        if claim.match_id:
            self.by_match.setdefault(claim.match_id, []).append(seat)
        return seat

    def _given_seat(self, seated: play_pb2.Seated) -> RemoteSeat:
        assert self._player is not None
        seats = self.by_match.get(seated.match_id, [])
        for seat in seats:
            if seat.number == seated.seat:
                return seat
        if seats:
            return self._new_seat(seats[0].claim)
        self._matches_given += 1
        index, match_id = self._matches_given - 1, seated.match_id
        return self._new_seat(
            dataclasses.replace(self._player, match_index=index, match_id=match_id)
        )

    def _send_take(self, tag: int, token: str, outbox: Outbox) -> None:
        take = outbox.add(0, len(token)).take
        if token:
            take.seat_token = token
        else:
            take.player_seats = True
        take.encoding = view_pb2.ENCODING_COMPACT
        take.brief = True
        take.tag = tag
        self.unanswered_takes += 1
