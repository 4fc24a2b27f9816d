"""The matches of `Client.play`, which are created as others end."""

import secrets
import time
from collections.abc import Sequence

from odeon._connection import Connection
from odeon._controller import Controller
from odeon._play.remote_seat import Claim
from odeon.errors import (
    FailedPreconditionError,
    NotFoundError,
    OdeonError,
    ResourceExhaustedError,
    UnavailableError,
)
from odeon.v1 import game_runner_pb2

# Half of what the protocol allows, so that play starts while the rest are being created.
_MOST_SEATS_IN_REQUEST = 8192
_SECONDS_TO_ABORT = 2.0


def new_request_id() -> str:
    return secrets.token_hex(16)


class NewMatches:
    """`request` is for all of them. `controllers` has None for each of the server's bots."""

    def __init__(
        self,
        connection: Connection,
        request: game_runner_pb2.CreateMatchesRequest,
        controllers: Sequence[Controller | None],
        seed: int,
        concurrency: int,
    ) -> None:
        self.under_way: dict[str, tuple[int, list[str]]] = {}  # The index and tokens of each id.
        self.seed = seed
        self.has_controllers = any(each is not None for each in controllers)
        self._connection = connection
        self._request = request
        self._controllers = controllers
        self._next_index = request.first_index
        self._left = request.count
        self._concurrency = concurrency
        self._room = concurrency

    @property
    def finished(self) -> bool:
        return not self._left and not self.under_way

    def create(self) -> list[Claim]:
        """Creates what there is room for, and gives the seats to take."""
        while self._prepare():
            # With matches under way, it is their stream that finds out whether the server is lost.
            call = self._connection.call_once if self.under_way else self._connection.call
            try:
                response = call(self._request)
            except UnavailableError:
                if not self.under_way:
                    raise
                break
            except OdeonError as error:
                self._request.request_id = ""
                self._room = len(self.under_way) + self._request.count // 2
                if not isinstance(error, ResourceExhaustedError) or not self._room:
                    raise
            else:
                self._room = min(self._room + 1, self._concurrency)
                return self._adopt(response)
        return []

    def abort(self) -> None:
        """Ends those under way, as far as it can in a few seconds."""
        deadline = time.monotonic() + _SECONDS_TO_ABORT
        try:
            if self._request.request_id:
                self._adopt(self._connection.call_once(self._request, _SECONDS_TO_ABORT))
            for match_id in self.under_way:
                if time.monotonic() > deadline:
                    return
                self._abort(match_id)
        except OdeonError:
            # The error that ended the run is the one to raise. The server abandons the rest.
            return

    def _abort(self, match_id: str) -> None:
        request = game_runner_pb2.AbortMatchRequest(
            match_id=match_id,
            reason="the run ended before the match did",
            seat_tokens=self.under_way[match_id][1],
        )
        try:
            self._connection.call_once(request, _SECONDS_TO_ABORT)
        except (FailedPreconditionError, NotFoundError):
            return  # It has ended.

    def _prepare(self) -> bool:
        if self._request.request_id:
            return True  # It got no answer, and may have been carried out.
        free = self._room - len(self.under_way)
        count = min(self._left, free, max(1, _MOST_SEATS_IN_REQUEST // len(self._controllers)))
        # A request costs as much as many moves, so room is left to gather.
        if count <= 0 or free < min(self._left, self._room // 8):
            return False
        self._request.count = count
        self._request.first_index = self._next_index
        self._request.request_id = new_request_id()
        return True

    def _adopt(self, response: game_runner_pb2.CreateMatchesResponse) -> list[Claim]:
        claims = []
        for index, match in enumerate(response.matches, self._next_index):
            tokens = match.seat_tokens[:]
            self.under_way[match.id] = index, tokens
            for token, controller in zip(tokens, self._controllers, strict=True):
                if controller is not None:
                    claims.append(Claim(token, controller, self.seed, index, match.id))
        self._request.request_id = ""
        self._next_index += len(response.matches)
        self._left -= len(response.matches)
        return claims
