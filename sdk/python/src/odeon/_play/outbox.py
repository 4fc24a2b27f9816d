"""The commands that wait to be written to one Play stream."""

import collections
import queue
import threading
from collections.abc import Iterator

from odeon.v1 import game_runner_pb2, play_pb2

# Small frames let the server work while the rest are thought over, and fit any limit on messages.
_COMMANDS_IN_FRAME = 512
_TEXT_BYTES_IN_FRAME = 32 * 1024


class Outbox:
    """Commands are added under the session's lock, and gRPC's writer takes all that have gathered.

    So a lone answer leaves at once, and under load many share a frame.
    """

    def __init__(self, lock: threading.Lock) -> None:
        self._lock = lock
        self._frames: collections.deque[game_runner_pb2.PlayRequest] = collections.deque()
        # Holds True for each frame, and then False.
        self._signals: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._room = 0
        self._text_bytes = 0

    def add(self, handle: int, text_bytes: int = 0) -> play_pb2.Command:
        self._text_bytes += text_bytes
        if not self._frames or not self._room or self._text_bytes > _TEXT_BYTES_IN_FRAME:
            self._frames.append(game_runner_pb2.PlayRequest())
            self._room, self._text_bytes = _COMMANDS_IN_FRAME, text_bytes
            self._signals.put(True)
        self._room -= 1
        command: play_pb2.Command = self._frames[-1].commands.add()
        command.handle = handle
        return command

    def close(self) -> None:
        self._signals.put(False)

    def __iter__(self) -> Iterator[game_runner_pb2.PlayRequest]:
        while self._signals.get():
            with self._lock:
                frame = self._frames.popleft()
            yield frame
