"""Trying a lost server again, with pauses."""

import random
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from odeon.errors import ResourceExhaustedError, UnavailableError

_News = TypeVar("_News")

_FIRST_PAUSE_SECONDS = 0.02
_LONGEST_PAUSE_SECONDS = 2.0
# Not the module's own generator, which is the program's to seed.
_jitter = random.SystemRandom()


class Backoff:
    """Pauses that double, until `patience` seconds have passed since the first failure."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._give_up_at: float | None = None
        self._pause = _FIRST_PAUSE_SECONDS

    def reset(self) -> None:
        self._give_up_at = None
        self._pause = _FIRST_PAUSE_SECONDS

    def next_pause(self) -> float | None:
        """The seconds to wait after a failure, or None if it is time to give up."""
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = now + self._patience
        if now >= self._give_up_at:
            return None
        pause = self._pause * _jitter.uniform(0.5, 1)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        return min(pause, self._give_up_at - now)


def resumed(follow: Callable[[], Iterator[_News]], patience: float) -> Iterator[_News]:
    """All that `follow` gives, which begins again after a lost link or after falling behind."""
    backoff = Backoff(patience)
    begun = False
    while True:
        try:
            for news in follow():
                begun = True
                backoff.reset()
                yield news
            return
        except (UnavailableError, ResourceExhaustedError) as error:
            refused = isinstance(error, ResourceExhaustedError) and not begun
            pause = None if refused else backoff.next_pause()
            if pause is None:
                raise
            time.sleep(pause)
