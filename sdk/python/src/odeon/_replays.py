"""Ended matches: their steps as any viewer knew them, and their turns put to a controller again."""

import functools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from odeon import _checks as checks
from odeon._connection import Connection
from odeon._controller import Controller, answer_turns, check_controller, tell_end
from odeon._event import Event, read_events
from odeon._matches import ENDS, Fork, Match, Result
from odeon._moves import Move
from odeon._play.remote_seat import question_of
from odeon._schema import Schema
from odeon._seat import Seat
from odeon._turn import DECLINE, NoMove, Turn
from odeon._view import View
from odeon.errors import DataLossError, InvalidArgumentError
from odeon.v1 import play_pb2, replays_pb2, view_pb2

_STEPS_IN_PAGE = 1000
_OUTCOMES = {
    "win": replays_pb2.OUTCOME_WIN,
    "draw": replays_pb2.OUTCOME_DRAW,
    "loss": replays_pb2.OUTCOME_LOSS,
}

# A seat, from 0; the public; or the referee, who sees everything.
Viewer = int | Literal["public", "referee"]


@dataclass(frozen=True)
class PlayedMove:
    seat: int
    move: Move | None  # None where the seat declined.
    decision: int  # 0 where the seat was late, and for an opening's move.
    late: bool  # The move was played for the seat.
    seconds: float  # The time that it was charged.


@dataclass(frozen=True)
class Step:
    """One step, as one viewer knows it."""

    number: int  # 0 is the start.
    digest: str  # Of the state after the step.
    view: View  # After the step.
    events: list[Event]
    moves: list[PlayedMove]  # All for the referee, its own for a seat, and none for the public.
    notes: dict[tuple[int, str], str]  # What controllers wrote for it, by seat and key.
    turn: Turn | None  # For a seat that is newly prompted after it.


@dataclass(frozen=True)
class Difference:
    step: int  # The seat was prompted after this one.
    turn: Turn
    recorded: Move | NoMove
    now: Move | NoMove


@dataclass(frozen=True)
class Comparison:
    """How a controller's answers compare with a seat's recorded ones."""

    agreed: int  # The number of decisions before any difference.
    difference: Difference | None


def find_replays(
    connection: Connection,
    game: str,
    player: str,
    end: str | None,
    outcome: str | None,
    since: datetime | None,
    until: datetime | None,
    newest_first: bool,
) -> Iterator[Match]:
    request = replays_pb2.ListReplaysRequest(newest_first=newest_first)
    wanted = request.filter
    wanted.game, wanted.player = checks.text("game", game), checks.text("player", player)
    if end is not None:
        wanted.end = checks.pick("end", end, {name: number for number, name in ENDS.items()})
    if outcome is not None:
        wanted.outcome = checks.pick("outcome", outcome, _OUTCOMES)
    for stamp, moment in ((wanted.since, since), (wanted.until, until)):
        if moment is not None:
            if not isinstance(moment, datetime):
                raise InvalidArgumentError(f"since and until are datetimes, not {moment!r}")
            # A naive one is local time, as everywhere in Python.
            stamp.FromDatetime(moment.astimezone())
    pages = connection.pages(request)
    return (Match.of(match) for page in pages for match in page.matches)


class Replay:
    """An ended match. Steps are fetched as they are asked for."""

    def __init__(self, connection: Connection, match_id: str) -> None:
        self._connection = connection
        self.id = match_id
        first = self._page("public", 0, 1)
        self.match = Match.of(first.match)
        self.result = Result.of(first.match.result, self.id, first.match.game)
        self.schema = Schema(first.schema, connection)
        # Hexadecimal. The commitment is the SHA-256 hash of the salt's bytes and then the seed's.
        self.seed, self.salt = first.proof.seed, first.proof.salt
        self.commitment = first.proof.commitment

    def __repr__(self) -> str:
        return f"<Replay {self.id} of {self.match.game}, {self.result.steps} steps>"

    def steps(self, seat: Viewer = "referee", start: int = 0) -> Iterator[Step]:
        """From the step `start` to the last."""
        return self._steps(seat, checks.whole("start", start), self._seat(seat), _STEPS_IN_PAGE)

    def step(self, number: int | None = None, seat: Viewer = "referee") -> Step:
        """The last unless given."""
        return next(self._steps(seat, self._number(number), self._seat(seat), 1))

    def text(self, number: int | None = None, seat: Viewer = "referee") -> str:
        """The server's drawing of the view after a step."""
        request = self._request(seat, self._number(number), 1)
        request.encoding = view_pb2.ENCODING_PLAIN
        return str(self._connection.call(request).steps[0].view.text)

    def fork(self, step: int) -> Fork:
        """For `Client.play`, in place of a game."""
        return Fork(self.id, step)

    def verify(self) -> None:
        """Has the server play the log again. Raises DataLossError if it comes out otherwise."""
        response = self._connection.call(replays_pb2.VerifyReplaysRequest(match_ids=[self.id]))
        for failure in response.failures:
            raise DataLossError(f"match {self.id}: {failure.reason}")

    def export(self, file: str | os.PathLike[str]) -> None:
        """Writes a replay file, which `odeon replay` shows, verifies and imports."""
        pages = self._connection.pages(replays_pb2.ExportReplaysRequest(match_id=self.id))
        Path(file).write_bytes(b"".join(page.data for page in pages))

    def ask_again(
        self, controller: Controller, seat: int, *, seed: int | None = None, index: int = 0
    ) -> Comparison:
        """Gives the controller the seat's turns, until it answers otherwise than the seat did.

        It runs on this thread with no clock, and what it raises is passed on. For `turn.seed` and
        `turn.random` to be as they were, give the run's seed and the match's index.
        """
        check_controller(controller)
        seat = checks.whole("seat", seat, 0, self.schema.seats - 1)
        seed = checks.seed_or_fresh(seed)
        known = Seat(self.schema, seat, self.id, seed, checks.whole("index", index))
        known.seed_commitment = self.commitment
        shared_steps = self.match.fork.step if self.match.fork else 0
        agreed = 0
        # The latest turn, whose recorded answer comes with a later step.
        asked: tuple[int, Turn, Move | NoMove] | None = None
        for step in self._steps(seat, 0, known, _STEPS_IN_PAGE, shared_steps):
            for played in step.moves:
                if asked is not None and asked[1].decision == played.decision:
                    recorded = DECLINE if played.move is None else played.move
                    if recorded != asked[2]:
                        return Comparison(agreed, Difference(*asked[:2], recorded, asked[2]))
                    agreed += 1
            if step.turn is not None:
                (answer,) = answer_turns(controller, [step.turn], strict=True)
                asked = step.number, step.turn, answer
        ending = known.end(self.result.returns, self.result.end, self.result.reason)
        tell_end(controller, ending, strict=True)
        return Comparison(agreed, None)

    def _number(self, number: int | None) -> int:
        return self.result.steps if number is None else checks.whole("step", number)

    def _seat(self, viewer: Viewer) -> Seat | None:
        if viewer in ("public", "referee"):
            return None
        if isinstance(viewer, str):
            raise InvalidArgumentError(checks.unknown_name("viewer", viewer, ["public", "referee"]))
        return Seat(self.schema, checks.whole("seat", viewer, 0, self.schema.seats - 1), self.id)

    def _request(self, viewer: Viewer, step: int, count: int) -> replays_pb2.GetReplayRequest:
        request = replays_pb2.GetReplayRequest(
            match_id=self.id, step=step, count=count, encoding=view_pb2.ENCODING_COMPACT
        )
        if viewer == "public":
            request.public = True
        elif seat := self._seat(viewer):
            request.seat = seat.number
        return request

    def _page(self, viewer: Viewer, step: int, count: int) -> replays_pb2.GetReplayResponse:
        request = self._request(viewer, step, count)
        page: replays_pb2.GetReplayResponse = self._connection.call(request)
        return page

    def _messages(self, viewer: Viewer, start: int, count: int) -> Iterator[replays_pb2.ReplayStep]:
        # Pages, and not a stream, which a process that stands in a debugger would lose.
        while True:
            page = self._page(viewer, start, count)
            yield from page.steps
            start = page.steps[-1].step + 1
            if start > self.result.steps:
                return

    def _steps(
        self, viewer: Viewer, start: int, seat: Seat | None, count: int, first_turn: int = 0
    ) -> Iterator[Step]:
        view = empty = View(self.schema, seat.number if seat else None)
        decision = 0
        for step in self._messages(viewer, start, count):
            view = (empty if step.afresh else view).changed(step.change)
            moves = [self._played(move) for move in step.moves]
            turn = None
            if seat is not None:
                seat.view = view
                seat.hear_events(step.events)
                for played in moves:
                    if played.decision:
                        seat.last_answer = DECLINE if played.move is None else played.move
                if step.prompt.decision > decision:
                    ask = functools.partial(self._ask, seat.number, step.step)
                    turn = seat.turn(step.prompt, ask, arrived=None)
                    if step.step < first_turn:
                        turn = None  # It was another controller's.
                    else:
                        decision = step.prompt.decision
            notes = {(note.seat, note.key): note.value for note in step.notes}
            events = read_events(self.schema, step.events)
            yield Step(step.step, step.digest, view, events, moves, notes, turn)

    def _played(self, played: replays_pb2.PlayedMove) -> PlayedMove:
        move = self.schema.moves[played.index] if played.HasField("index") else None
        seconds = played.charged_micros / 1e6
        return PlayedMove(played.seat, move, played.decision, played.late, seconds)

    def _ask(
        self, seat: int, step: int, action: int, chosen: Sequence[int]
    ) -> play_pb2.ChoiceOptions:
        request = self._request(seat, step, 1)
        request.ask.CopyFrom(question_of(self.schema, action, chosen))
        options: play_pb2.ChoiceOptions = self._connection.call(request).options
        return options
