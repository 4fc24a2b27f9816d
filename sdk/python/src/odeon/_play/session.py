"""A run's stream, and the threads on which its controllers think."""

import collections
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence

from odeon._backoff import Backoff
from odeon._connection import Connection, Stream
from odeon._controller import Controller, acts_in_batches, answer_turn, answer_turns, tell_end
from odeon._play.outbox import Outbox
from odeon._play.remote_seat import Claim, RemoteSeat
from odeon._play.seating import Departure, Seating
from odeon.errors import (
    AbortedError,
    FailedPreconditionError,
    OdeonError,
    ResourceExhaustedError,
    UnavailableError,
)
from odeon.v1 import game_runner_pb2, play_pb2

_log = logging.getLogger("odeon")

# A limit that ends so many streams will end the next too.
_MAX_EXHAUSTIONS = 6
# A player's seats come back with no sign that they are all there.
_SECONDS_TO_COME_BACK = 0.5
# For so long the calling thread runs controllers, before it sees to new matches and results.
_STINT_SECONDS = 0.02
# On Windows only a wait that ends by itself lets Ctrl-C through.
_LONGEST_WAIT_SECONDS = 0.1


class _Lane:
    """The seats that wait for one controller."""

    def __init__(self, controller: Controller, lock: threading.Lock) -> None:
        self.controller = controller
        self.batches = acts_in_batches(controller)
        self.ready: collections.deque[RemoteSeat] = collections.deque()
        self.filled = threading.Condition(lock)


class Session:
    """Carries any number of seats on one stream, which a thread of its own reads and renews.

    With `threads` of 0, controllers run inside `work`. Else each gets that many threads.
    """

    def __init__(self, connection: Connection, threads: int, strict: bool) -> None:
        self._connection = connection
        self._threads = threads
        self._strict = strict
        self._lock = threading.Lock()
        self._news = threading.Condition(self._lock)
        self._seating = Seating(connection, self._ask)
        self._lanes: dict[int, _Lane] = {}
        self._outbox = Outbox(self._lock)
        self._stream: Stream | None = None
        self._failure: BaseException | None = None
        self._over = threading.Event()
        self._up_since: float | None = None
        self._may_miss_matches = False
        self._exhaustions = 0
        # A take on a stream that was given up may yet arrive, and win the seat for nobody.
        self._takes_in_doubt = False
        self._reader = self._start(self._keep_link)

    def close(self) -> None:
        """Does not wait for controllers on other threads. Their turns are cancelled."""
        self._fail(AbortedError("the run is over"))
        self._reader.join()

    @property
    def empty(self) -> bool:
        with self._lock:
            return not self._seating.by_tag and not self._seating.departures

    def take(self, claims: Iterable[Claim]) -> None:
        with self._lock:
            for claim in claims:
                if id(claim.controller) not in self._lanes:
                    self._add_lane(claim.controller)
                self._seating.take(claim, self._outbox)

    def work(self, timeout: float) -> None:
        """Waits for news or runs controllers, for a short while. Raises what ended the run."""
        lanes = [] if self._threads else list(self._lanes.values())
        with self._lock:
            idle = not self._seating.departures and not any(lane.ready for lane in lanes)
            if idle and self._failure is None:
                self._news.wait(min(timeout, _LONGEST_WAIT_SECONDS))
        until = time.monotonic() + _STINT_SECONDS
        while self._failure is None and (due := [lane for lane in lanes if lane.ready]):
            for lane in due:
                self._serve(lane)
            if time.monotonic() > until:
                break
        if self._failure is not None:
            raise self._failure

    def departures(self) -> list[Departure]:
        with self._lock:
            departures, self._seating.departures = self._seating.departures, []
            if departures:
                self._exhaustions = 0
            return departures

    def missing_matches(self) -> set[str]:
        """Those whose seats have not come back, since they ended while the link was down."""
        with self._lock:
            since = self._up_since
            if not self._may_miss_matches or since is None or self._seating.unanswered_takes:
                return set()
            if time.monotonic() < since + _SECONDS_TO_COME_BACK:
                return set()
            missing = {seat.match_id for seat in self._seating.adrift()}
            self._may_miss_matches = bool(missing)
            return missing

    def conclude(self, match_id: str, ended: play_pb2.Ended) -> None:
        with self._lock:
            for seat in self._seating.by_match.get(match_id, ()):
                if seat.adrift:
                    seat.hear_ended(ended)
                    self._enlist(seat)

    def _start(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except BaseException as error:
                self._fail(error)

        # A daemon, so that a controller which never returns does not keep the program alive.
        thread = threading.Thread(target=run, name="odeon", daemon=True)
        thread.start()
        return thread

    def _fail(self, cause: BaseException) -> None:
        with self._lock:
            if self._failure is not None:
                return
            self._failure = cause
            self._over.set()
            for seat in self._seating.by_tag.values():
                seat.cancel()
            for lane in self._lanes.values():
                lane.filled.notify_all()
            self._news.notify_all()
            stream = self._stream
        if stream is not None:
            stream.close()

    def _add_lane(self, controller: Controller) -> None:
        lane = self._lanes[id(controller)] = _Lane(controller, self._lock)

        def serve_for_ever() -> None:
            while self._failure is None:
                self._serve(lane)
                with self._lock:
                    lane.filled.wait_for(lambda: lane.ready or self._failure is not None)

        for _ in range(self._threads):
            self._start(serve_for_ever)

    def _enlist(self, seat: RemoteSeat) -> None:
        if seat.busy or not seat.has_work:
            return
        seat.busy = True
        lane = self._lanes[id(seat.claim.controller)]
        lane.ready.append(seat)
        if self._threads:
            lane.filled.notify()

    def _serve(self, lane: _Lane) -> None:
        """Calls the controller for its next seat, or if it acts in batches for all that wait."""
        seats, turns, ended = [], [], []
        with self._lock:
            while lane.ready:
                seat = lane.ready.popleft()
                if (turn := seat.begin()) is not None:
                    seats.append(seat)
                    turns.append(turn)
                elif seat.told is not None:
                    ended.append(seat)
                else:
                    seat.busy = False
                if not lane.batches:
                    break
        if turns:
            if lane.batches:
                answers = answer_turns(lane.controller, turns, strict=self._strict)
            else:
                answers = [answer_turn(lane.controller, turns[0], self._strict)]
            with self._lock:
                for seat, answer in zip(seats, answers, strict=True):
                    seat.finish(answer, self._outbox)
                    seat.busy = False
                    self._enlist(seat)
        for seat in ended:
            if (ending := seat.ending()) is not None:
                tell_end(lane.controller, ending, strict=self._strict)
            with self._lock:
                self._seating.dismiss(seat)
                if self._threads:
                    self._news.notify_all()

    def _ask(self, tag: int, action: int, chosen: Sequence[int]) -> play_pb2.ChoiceOptions:
        with self._lock:
            seat = self._seating.by_tag.get(tag)
            if seat is None or self._failure is not None:
                return play_pb2.ChoiceOptions()
            reply = seat.ask(action, chosen, self._outbox)
        while True:
            try:
                return reply.get(timeout=_LONGEST_WAIT_SECONDS)
            except queue.Empty:
                continue

    def _keep_link(self) -> None:
        backoff = Backoff(self._connection.patience)
        while True:
            cause = self._follow_stream()
            if self._over.is_set():
                return
            if isinstance(cause, ResourceExhaustedError):
                self._exhaustions += 1
            elif not isinstance(cause, UnavailableError):
                raise cause
            if self._up_since is not None:
                backoff.reset()
                _log.warning("lost the link, and will try again: %s", cause)
            pause = backoff.next_pause()
            if pause is None or self._exhaustions > _MAX_EXHAUSTIONS:
                raise cause
            with self._lock:
                self._takes_in_doubt = not isinstance(cause, _SnatchedError) and (
                    self._takes_in_doubt or self._seating.unanswered_takes > 0
                )
                self._up_since, self._may_miss_matches = None, True
                self._outbox = Outbox(self._lock)
                self._seating.retake(self._outbox)
            if self._over.wait(pause):
                return

    def _follow_stream(self) -> OdeonError:
        """Opens a stream, and hears it to its end. Gives the cause of that."""
        outbox = self._outbox
        try:
            with self._connection.stream(game_runner_pb2.PlayRequest, outbox) as stream:
                with self._lock:
                    self._stream = stream
                while not self._over.is_set() and (frame := stream.receive()) is not None:
                    arrived = time.monotonic()
                    with self._lock:
                        if self._up_since is None:
                            self._up_since = arrived
                        self._hear(frame, arrived)
                        self._news.notify_all()
        except OdeonError as error:
            return error
        finally:
            outbox.close()
        return UnavailableError(f"the server at {self._connection.address} ended the stream")

    def _hear(self, frame: game_runner_pb2.PlayResponse, arrived: float) -> None:
        seating, outbox = self._seating, self._outbox
        for notice in frame.notices[:]:
            kind = notice.WhichOneof("notice")
            if kind == "receipt":
                receipt = notice.receipt
                if receipt.tag:
                    seating.hear_about_take(receipt)
                elif receipt.verdict != play_pb2.VERDICT_ACCEPTED:
                    self._hear_refusal(notice.handle, receipt)
            elif kind == "seated":
                seating.hear_seated(notice.handle, notice.seated, outbox)
            elif kind == "unseated":
                if self._takes_in_doubt:
                    raise _SnatchedError("a stream that had been given up has taken a seat")
                raise seating.unseated(notice.handle, notice.unseated.reason)
            elif (seat := seating.by_handle.get(notice.handle)) is None:
                continue
            elif kind == "prompt":
                seat.hear_prompt(notice.prompt, arrived, outbox)
                self._enlist(seat)
            elif kind == "update":
                seat.hear_update(notice.update)
            elif kind == "options":
                seat.hear_options(notice.options)
            elif kind == "ended":
                del seating.by_handle[notice.handle]
                seat.hear_ended(notice.ended)
                self._enlist(seat)

    def _hear_refusal(self, handle: int, receipt: play_pb2.Receipt) -> None:
        if not handle:
            raise FailedPreconditionError(f"the server refused a frame: {receipt.message}")
        if seat := self._seating.by_handle.get(handle):
            seat.hear_refusal(receipt, self._outbox, self._strict)


class _SnatchedError(UnavailableError):
    """The seats are to be taken once more, on a new stream."""
