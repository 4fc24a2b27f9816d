"""The gRPC channels of one connection, each from its making to its closing."""

import contextlib
import os
import queue
import threading
from typing import Any

import grpc

from odeon._endpoint import Endpoint
from odeon.errors import FailedPreconditionError

# Channels and calls that came through a fork. To close or collect one could hang this process, or
# end its parent's work.
inherited: list[object] = []

# Those of connections that were dropped unclosed, each with its process.
_dropped: queue.SimpleQueue[tuple[int, grpc.Channel]] = queue.SimpleQueue()


def _close_dropped() -> None:
    with contextlib.suppress(queue.Empty):
        while True:
            pid, channel = _dropped.get_nowait()
            if pid == os.getpid():
                channel.close()
            else:
                inherited.append(channel)


class Channels:
    """Lends each call the current channel, which is made at its first use in each process.

    One that has been retired is closed after its last call. It could not be left to the collector:
    with fork support gRPC keeps every open channel, and that goes on connecting.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self.closed = False
        self._endpoint = endpoint
        self._begin()

    def _begin(self) -> None:
        self._pid = os.getpid()
        # Reentrant, since the collector may end a stream at any time.
        self._lock = threading.RLock()
        self._current: grpc.Channel | None = None
        self._loans: dict[grpc.Channel, int] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Channels, (self._endpoint,), {"closed": self.closed}

    def __del__(self) -> None:
        # Left to the next call of any connection: the collector may run under one of gRPC's locks.
        if _dropped is not None:
            for channel in self._loans:
                _dropped.put((self._pid, channel))

    def lend(self) -> grpc.Channel:
        """`take_back` must follow, once."""
        if not _dropped.empty():
            _close_dropped()
        self._notice_fork()
        with self._lock:
            self.check_open()
            if self._current is None:
                self._current = self._endpoint.new_channel()
            self._loans[self._current] = self._loans.get(self._current, 0) + 1
            return self._current

    def take_back(self, channel: grpc.Channel, *, retire: bool = False) -> None:
        with self._lock:
            if channel not in self._loans:
                return  # All have been closed meanwhile.
            if retire and channel is self._current:
                self._current = None
            self._loans[channel] -= 1
            if self._loans[channel] or channel is self._current:
                return
            del self._loans[channel]
        channel.close()

    def close(self) -> None:
        """Cancels all calls."""
        self._notice_fork()
        with self._lock:
            channels, self._loans, self._current, self.closed = self._loans, {}, None, True
        for channel in channels:
            channel.close()

    def check_open(self) -> None:
        if self.closed:
            raise FailedPreconditionError(
                f"the connection to {self._endpoint.address} has been closed"
            ) from None

    def _notice_fork(self) -> None:
        if self._pid != os.getpid():
            inherited.append(self._loans)
            self._begin()
