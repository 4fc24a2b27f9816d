"""The keywords that the environments take. docs/training.md describes each."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, TypedDict

from odeon import _checks as checks
from odeon._choosing import WorldChoice
from odeon._controller import Controller
from odeon.errors import InvalidArgumentError
from odeon.tensors._history import MOST_HISTORY
from odeon.tensors._policy import MOST_FRAME_SKIP

Opponent = str | Controller
Pool = Mapping[Opponent, float] | Iterable[Opponent | tuple[Opponent, float]]


class BatchOptions(TypedDict, total=False):
    """For every kind of environment."""

    server: str | None
    token: str | None
    ca: str | PathLike[str] | None
    version: int
    settings: Mapping[str, object] | None
    world: WorldChoice
    window: int
    illegal: Literal["forfeit", "raise"]


class EpisodeOptions(BatchOptions, total=False):
    """For those that play whole episodes."""

    history: int
    frame_skip: int
    record: float


class LearnerOptions(EpisodeOptions, total=False):
    """For those that have one learner."""

    opponent: Opponent | Pool | None
    seat: int | None


def episode_fields(options: EpisodeOptions) -> dict[str, Any]:
    """The fields of the message Open that these options set."""
    record = options.get("record", 0.0)
    if not isinstance(record, int | float) or not 0 <= record <= 1:
        raise InvalidArgumentError(f"record must be a share from 0 to 1, not {record!r}")
    frame_skip = checks.whole(
        "frame_skip", options.get("frame_skip", 1), least=1, most=MOST_FRAME_SKIP
    )
    return {"record": float(record), "frame_skip": frame_skip}


def history_of(options: EpisodeOptions) -> int:
    return checks.whole("history", options.get("history", 0), most=MOST_HISTORY)
