"""One seat of a hosted match, across any number of streams."""

import logging
import queue
from collections.abc import Sequence
from dataclasses import dataclass

from odeon._controller import Controller, label_of
from odeon._matches import ENDS
from odeon._moves import Move
from odeon._play.outbox import Outbox
from odeon._schema import Schema
from odeon._seat import Seat
from odeon._turn import DECLINE, RESIGN, Asker, Ending, NoMove, Turn
from odeon.errors import AbortedError, IllegalMoveError
from odeon.v1 import play_pb2

_log = logging.getLogger("odeon")

# These refuse what was right when it was sent, and lost a race with another seat or the end.
_LATE = {
    play_pb2.VERDICT_STALE,
    play_pb2.VERDICT_MATCH_OVER,
    play_pb2.VERDICT_UNKNOWN_HANDLE,
    play_pb2.VERDICT_SUPERSEDED,
    play_pb2.VERDICT_ALREADY_ANSWERED,
}


@dataclass(frozen=True)
class Claim:
    """A seat to take, and what plays it. Without a token it is all of the player's."""

    token: str
    controller: Controller
    seed: int
    match_index: int = 0
    match_id: str = ""  # If it is known beforehand.


def question_of(schema: Schema, action: int, chosen: Sequence[int]) -> play_pb2.Choices:
    found = schema.actions[action]
    made = zip(found.choices, chosen, strict=False)
    values = {name: domain.text(raw) for (name, domain), raw in made}
    return play_pb2.Choices(action=found.name, values=values)


class RemoteSeat:
    """Every method is called under the session's lock. The controller runs between `begin` and
    `finish`, without it, on a turn that later notices do not change."""

    def __init__(self, tag: int, claim: Claim, ask: Asker) -> None:
        self.tag = tag
        self.claim = claim
        self.match_id = claim.match_id
        self.game = ""
        self.number = -1
        self.handle = 0  # While it is on no stream.
        self.told: play_pb2.Ended | None = None
        self.busy = False  # It waits for its controller, or that is running.
        self.done = False
        self.resigned = False
        self._ask = ask
        self._known: Seat | None = None  # None too if the match had ended before it was taken.
        self._real_time = False
        self._view_is_stale = False
        self._events_heard = 0
        self._next_event = 0
        self._prompt: play_pb2.Prompt | None = None  # Open, and not yet given to the controller.
        self._arrived = 0.0
        self._thinking: Turn | None = None
        self._answered: Turn | None = None
        self._answer: Move | NoMove = RESIGN
        self._question: tuple[play_pb2.Ask, queue.SimpleQueue[play_pb2.ChoiceOptions]] | None = None

    @property
    def has_work(self) -> bool:
        return self._prompt is not None or self.told is not None

    @property
    def adrift(self) -> bool:
        return not self.handle and self.told is None

    def hear_seated(
        self, handle: int, seated: play_pb2.Seated, schema: Schema | None, outbox: Outbox
    ) -> None:
        self.handle = handle
        self.match_id, self.game, self.number = seated.match_id, seated.game, seated.seat
        if self._known is None and schema is not None:
            claim = self.claim
            self._known = Seat(schema, seated.seat, seated.match_id, claim.seed, claim.match_index)
            self._known.seed_commitment = seated.seed_commitment
            if seated.HasField("clock"):
                self._known.increment = seated.clock.increment.ToMicroseconds() / 1e6
                self._real_time = seated.clock.HasField("tick")
        else:
            self._view_is_stale = True
        self._next_event = seated.earlier_events
        self._prompt = None
        if self.resigned:
            self._send(outbox)
        elif self._question is not None:
            outbox.add(handle).ask.CopyFrom(self._question[0])

    def hear_update(self, update: play_pb2.Update) -> None:
        # A seat that has come back is prompted at once, if its prompt is still open.
        lapsed = update.closes_prompt or self._view_is_stale
        self._learn(update)
        if lapsed:
            self._prompt = None
            if not self._real_time:
                self.cancel()

    def hear_prompt(self, prompt: play_pb2.Prompt, arrived: float, outbox: Outbox) -> None:
        self._learn(prompt)
        if self.resigned:
            return
        if self._answered is not None and self._answered.decision == prompt.decision:
            # A prompt comes twice only if its answer was lost.
            self._send(outbox)
        elif self._thinking is None or self._thinking.decision != prompt.decision:
            self._prompt, self._arrived = prompt, arrived
            # In real time an answer that misses its tick is good for the next.
            if self._thinking is not None and not self._real_time:
                self.cancel()

    def hear_options(self, options: play_pb2.ChoiceOptions) -> None:
        if self._question is not None:
            self._question[1].put(options)
            self._question = None

    def hear_refusal(self, receipt: play_pb2.Receipt, outbox: Outbox, strict: bool) -> None:
        late = receipt.verdict in _LATE
        if self._question is not None and receipt.decision == self._question[0].decision:
            if late:
                self.cancel()
            self.hear_options(play_pb2.ChoiceOptions())
        elif late or (self._real_time and receipt.verdict == play_pb2.VERDICT_ILLEGAL):
            return
        elif not receipt.decision:
            _log.warning("the metadata of %s was refused: %s", self, receipt.message)
        elif strict:
            raise IllegalMoveError(f"{self} was refused {self._answer}: {receipt.message}")
        elif not self.resigned:
            _log.error("%s was refused %s, and resigns: %s", self, self._answer, receipt.message)
            self.resigned, self._prompt, self._answered = True, None, None
            self._send(outbox)

    def hear_ended(self, ended: play_pb2.Ended) -> None:
        self.told, self._prompt, self.handle = ended, None, 0
        self.cancel()

    def lost(self, reason: str) -> AbortedError:
        return AbortedError(f"{self} has lost its seat: {reason}")

    def cancel(self) -> None:
        if self._thinking is not None:
            self._thinking.cancelled = True
            self.hear_options(play_pb2.ChoiceOptions())

    def begin(self) -> Turn | None:
        """The turn to think over, unless its prompt has lapsed."""
        prompt, self._prompt = self._prompt, None
        if prompt is None or self._known is None:
            return None
        self._thinking = self._known.turn(prompt, self._ask, self._arrived)
        return self._thinking

    def finish(self, answer: Move | NoMove, outbox: Outbox) -> None:
        turn, self._thinking = self._thinking, None
        if turn is None or self.resigned or (turn.cancelled and answer is not RESIGN):
            return
        self._answered, self._answer = turn, answer
        if answer is RESIGN:
            self.resigned, self._prompt = True, None
        # A seat that has just been taken again sends it when the prompt is repeated.
        if self.handle and (self.resigned or not self._view_is_stale):
            self._send(outbox)

    def ending(self) -> Ending | None:
        if self._known is None or self.told is None:
            return None
        return self._known.end(
            self.told.returns, ENDS.get(self.told.end, "unknown"), self.told.reason
        )

    def ask(
        self, action: int, chosen: Sequence[int], outbox: Outbox
    ) -> "queue.SimpleQueue[play_pb2.ChoiceOptions]":
        """Gives where the options will come. They are none once the turn is over."""
        reply: queue.SimpleQueue[play_pb2.ChoiceOptions] = queue.SimpleQueue()
        turn = self._thinking
        if turn is None or turn.cancelled:
            reply.put(play_pb2.ChoiceOptions())
            return reply
        ask = play_pb2.Ask(decision=turn.decision, choices=question_of(turn.schema, action, chosen))
        self._question = ask, reply
        if self.handle:
            outbox.add(self.handle).ask.CopyFrom(ask)
        return reply

    def __str__(self) -> str:
        return f"{label_of(self.claim.controller)} in seat {self.number} of match {self.match_id}"

    def _learn(self, notice: play_pb2.Update | play_pb2.Prompt) -> None:
        known = self._known
        assert known is not None
        if self._view_is_stale:
            self._view_is_stale = False
            known.clear_view()
        events = notice.events[:]
        if events:
            heard_before = max(0, self._events_heard - self._next_event)
            self._next_event += len(events)
            self._events_heard = max(self._events_heard, self._next_event)
            events = events[heard_before:]
        known.update(notice.change, events)

    def _send(self, outbox: Outbox) -> None:
        turn = self._answered
        for written in turn.annotations if turn else ():
            outbox.add(self.handle, written.ByteSize()).annotate.CopyFrom(written)
        if self.resigned or turn is None:
            outbox.add(self.handle).resign.SetInParent()
            return
        act = outbox.add(self.handle).act
        act.decision = turn.decision
        if isinstance(self._answer, int):
            act.index = self._answer
        else:
            act.decline = self._answer is DECLINE
